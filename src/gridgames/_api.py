"""The names at the top of the package."""

import gridgames.beans as beans  # noqa: F401
import gridgames.chase as chase  # noqa: F401
from gridgames._errors import InputError as InputError, LimitError as LimitError
from gridgames._formats.grids import Grids as Grids
from gridgames._play.explanation import Explanation as Explanation
from gridgames._play.moves import Move as Move, Player as Player
