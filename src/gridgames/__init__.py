"""Exact, fast solvers for two no-repeat grid games: `gridgames.chase` and `gridgames.beans`."""

from gridgames._errors import InputError, LimitError
from gridgames._lazy import lazy_attributes

__version__ = "0.1.0"
__all__ = ["Grids", "InputError", "LimitError", "Move", "Player", "beans", "chase"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridgames import beans, chase
    from gridgames._grids import Grids
    from gridgames._moves import Move, Player
else:
    __getattr__, __dir__ = lazy_attributes(
        globals(), Grids="_grids", Move="_moves", Player="_moves", beans="beans", chase="chase"
    )
