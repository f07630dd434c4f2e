"""Who imports whom, read from the source: Python's imports wherever they stand, and Cython's."""

import ast
import graphlib
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "src"
FILES = [path for kind in ("py", "pyx", "pxd") for path in SOURCE.rglob(f"*.{kind}")]
CYTHON_IMPORT = re.compile(
    r"^ *(?:from +([\w.]+) +(c?)import +(\([^)]*\)|.*)|(c?)import +([\w.]+))", re.MULTILINE
)

SHARED = ["_errors", "_lazy", "_native", "_spec", "_formats", "_batch", "_play", "_testdata"]
GAMES = {"chase", "beans"}
# Each may use only those before it. The empty name is the package's own `__init__`.
LAYERS = [*({name} for name in SHARED), GAMES, {"_api"}, {""}, {"cli"}, {"__main__"}]

pytestmark = pytest.mark.skipif(not FILES, reason="needs the source")


def module_of(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_of(path) for path in FILES}
IMPORTABLE = {module_of(path) for path in FILES if path.suffix != ".pxd"}


@cache
def tree_of(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def python_nodes(folder=""):
    for path in (SOURCE / "gridgames" / folder).rglob("*.py"):
        yield from ((path, node) for node in ast.walk(tree_of(path)))


def statements(path):
    """Each import as (module, the names taken from it, whether it is a cimport)."""
    if path.suffix != ".py":
        text = path.read_text(encoding="utf-8")
        for module, c, names, plain_c, plain in CYTHON_IMPORT.findall(text):
            yield module or plain, re.findall(r"\w+", names), bool(c or plain_c)
        return
    for node in ast.walk(tree_of(path)):
        if isinstance(node, ast.Import):
            yield from ((alias.name, [], False) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield node.module, [alias.name for alias in node.names], False


def import_graph(files, cimports=True):
    graph = defaultdict(set)
    for path in files:
        for module, names, is_cimport in statements(path):
            if cimports or not is_cimport:
                whole = [f"{module}.{name}" for name in names] or [module]
                known = MODULES if is_cimport else IMPORTABLE
                graph[module_of(path)] |= {name if name in known else module for name in whole}
    return graph


@cache
def inner_imports():
    graph = import_graph(FILES)
    return [(user, used) for user in graph for used in graph[user] & MODULES if user != used]


def part(module):
    """The file or folder at the package's root that holds a module."""
    return f"{module}.".split(".")[1]


def test_there_is_no_import_cycle():
    order = graphlib.TopologicalSorter()
    for user, used in inner_imports():
        order.add(user, used)
    modules = list(order.static_order())
    assert modules.index("gridgames._native.meter") < modules.index("gridgames.__main__")


def test_each_layer_uses_only_those_below():
    height = {name: level for level, layer in enumerate(LAYERS) for name in layer}
    for user, used in inner_imports():
        assert part(user) == part(used) or height[part(user)] > height[part(used)], (user, used)


def test_kernels_know_nothing_of_files_or_batches():
    for user, used in inner_imports():
        if "._kernel" in user:
            assert "._kernel" in used or part(used) in ("_native", "_errors"), (user, used)


def test_only_one_file_outside_the_games_names_them():
    naming = {user for user, used in inner_imports() if part(used) in GAMES - {part(user)}}
    assert naming == {"gridgames._api", "gridgames.cli._games"}


def test_nothing_asks_which_game_it_has():
    for path, node in python_nodes():
        if isinstance(node, ast.Compare | ast.MatchValue | ast.Subscript):
            constants = {leaf.value for leaf in ast.walk(node) if isinstance(leaf, ast.Constant)}
            assert not constants & GAMES, (path, node.lineno)


def test_the_command_uses_no_private_member_but_its_own():
    for path, node in python_nodes("cli"):
        if isinstance(node, ast.Attribute) and re.match("_(?!_)", node.attr):
            assert ast.unparse(node.value) == "self", (path, node.lineno)


def test_the_root_is_small():
    files = [path for path in (SOURCE / "gridgames").iterdir() if path.is_file()]
    assert len(files) <= 7


def test_tools_that_read_only_python_find_every_import():
    """PyInstaller, for one, cannot see what an extension imports."""
    python = import_graph([path for path in FILES if path.suffix == ".py"])
    visible, fresh = set(), {"gridgames"}
    while fresh:
        visible |= fresh
        fresh = {used for user in fresh for used in python[user]}
        fresh = (fresh | {name.rpartition(".")[0] for name in fresh}) - visible
    visible |= {used for user in python if part(user) == "cli" for used in python[user] & MODULES}
    cython = import_graph([path for path in FILES if path.suffix != ".py"], cimports=False)
    extensions = {module_of(path) for path in FILES if path.suffix == ".pyx"}
    extensions.remove("gridgames.chase._kernel.probe")  # which only the tests import
    assert extensions.union(*cython.values()) - visible == set()
