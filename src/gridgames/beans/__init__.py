"""beans: beans move down and round a cylinder, and none may return to a dish."""

from gridgames._lazy import export_on_first_use

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridgames.beans._api import *  # noqa: F403
else:

    def _import_api():
        from gridgames.beans import _api

        return _api

    export_on_first_use(globals(), _import_api)
