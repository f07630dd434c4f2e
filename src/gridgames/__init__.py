"""Exact, fast solvers for two no-repeat grid games: `gridgames.chase` and `gridgames.beans`."""

from gridgames._lazy import export_on_first_use

__version__ = "0.2.0"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridgames._api import *  # noqa: F403
else:

    def _import_api():
        from gridgames import _api

        return _api

    export_on_first_use(globals(), _import_api)
