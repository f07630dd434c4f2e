"""The public names of `gridgames.chase`."""

from gridgames.chase._game import Game as Game
from gridgames.chase._generate import generate as generate, generate_chunks as generate_chunks
from gridgames.chase._io import from_masks as from_masks, read as read, write as write
from gridgames.chase._proof import check_strategy as check_strategy
from gridgames.chase._solve import (
    alice_wins as alice_wins,
    alice_wins_batch as alice_wins_batch,
    move_map as move_map,
    move_map_batch as move_map_batch,
    strategy as strategy,
    win_map as win_map,
    win_table as win_table,
)
