"""chase: two pieces slide on a board, no position may repeat, and a capture wins."""

from gridgames._lazy import export_on_first_use

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridgames.chase._api import *  # noqa: F403
else:

    def _import_api():
        from gridgames.chase import _api

        return _api

    export_on_first_use(globals(), _import_api)
