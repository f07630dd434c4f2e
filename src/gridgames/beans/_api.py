"""The public names of `gridgames.beans`."""

from gridgames.beans._game import Game as Game
from gridgames.beans._generate import generate as generate, generate_chunks as generate_chunks
from gridgames.beans._io import from_masks as from_masks, read as read, write as write
from gridgames.beans._solve import (
    alice_wins as alice_wins,
    alice_wins_batch as alice_wins_batch,
    grundy as grundy,
    grundy_batch as grundy_batch,
    move_map as move_map,
    move_map_batch as move_map_batch,
    nim_sum as nim_sum,
    nim_sum_batch as nim_sum_batch,
)
