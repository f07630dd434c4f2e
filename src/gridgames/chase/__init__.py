"""chase: two pieces slide on a board, no position may repeat, and a capture wins."""

from gridgames._lazy import lazy_attributes

__all__ = [
    "Game",
    "alice_wins",
    "alice_wins_batch",
    "from_masks",
    "generate",
    "generate_chunks",
    "read",
    "win_map",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridgames.chase._api import alice_wins, alice_wins_batch, from_masks, read, win_map
    from gridgames.chase._families import generate, generate_chunks
    from gridgames.chase._game import Game
else:
    __getattr__, __dir__ = lazy_attributes(
        globals(),
        **dict.fromkeys(__all__, "_api")
        | {"Game": "_game", "generate": "_families", "generate_chunks": "_families"},
    )
