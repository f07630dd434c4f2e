"""The games by name. Each part is imported only when asked for, and only this file names them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridgames._play.game import BaseGame
    from gridgames._spec import Spec
    from gridgames._testdata.cases import DrawGroups
    from gridgames._testdata.sampling import Family


class _Chase:
    def spec(self) -> Spec:
        from gridgames.chase._spec import SPEC

        return SPEC

    def start(self, grid: str, memory: int) -> BaseGame[Any]:
        from gridgames.chase._game import Game

        return Game(grid, memory=memory)

    def families(self) -> dict[str, Family]:
        from gridgames.chase._families import FAMILIES

        return FAMILIES

    def cases(self) -> DrawGroups:
        from gridgames.chase._cases import draw_groups

        return draw_groups


class _Beans:
    def spec(self) -> Spec:
        from gridgames.beans._spec import SPEC

        return SPEC

    def start(self, grid: str, memory: int) -> BaseGame[Any]:
        from gridgames.beans._game import Game

        return Game(grid)

    def families(self) -> dict[str, Family]:
        from gridgames.beans._families import FAMILIES

        return FAMILIES

    def cases(self) -> DrawGroups:
        from gridgames.beans._cases import draw_groups

        return draw_groups


GAMES: dict[str, _Chase | _Beans] = {"chase": _Chase(), "beans": _Beans()}
