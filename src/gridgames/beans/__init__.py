"""beans: beans move down and round a cylinder, and none may return to a dish."""

from gridgames._lazy import lazy_attributes

__all__ = [
    "Game",
    "alice_wins",
    "alice_wins_batch",
    "from_masks",
    "generate",
    "generate_chunks",
    "grundy",
    "nim_sum",
    "read",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridgames.beans._api import alice_wins, alice_wins_batch, from_masks, grundy, nim_sum, read
    from gridgames.beans._families import generate, generate_chunks
    from gridgames.beans._game import Game
else:
    __getattr__, __dir__ = lazy_attributes(
        globals(),
        **dict.fromkeys(__all__, "_api")
        | {"Game": "_game", "generate": "_families", "generate_chunks": "_families"},
    )
