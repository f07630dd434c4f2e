"""Runs the examples in the README, the manual and the public docstrings."""

import doctest
import inspect
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import COMMAND, posix_only

import gridgames

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SLOW_PAGES = {"dask.md"}  # it starts a cluster


def blocks(language):
    """For each page that has any, the text of its code blocks in one language."""
    found = {
        page.name: re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))
        for page in PAGES
    }
    return [
        pytest.param("\n".join(texts), id=name, marks=[pytest.mark.long] * (name in SLOW_PAGES))
        for name, texts in found.items()
        if texts
    ]


def anchors(page):
    """What GitHub makes of the page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def public_objects():
    """Each public function and class, by its name."""
    for module in (gridgames, gridgames.chase, gridgames.beans):
        for name in module.__all__:
            if callable(item := getattr(module, name)):
                yield f"{module.__name__}.{name}", item


def public_members():
    """Each public method and property that the package defines, inherited ones too."""
    for owner, item in public_objects():
        for base in getattr(item, "__mro__", ()):
            for name, member in vars(base).items() if "gridgames" in base.__module__ else ():
                is_code = inspect.isroutine(member) or isinstance(member, property)
                if is_code and not name.startswith("_"):
                    yield f"{owner}.{name}", getattr(item, name)


DOCSTRINGS = {name: inspect.getdoc(item) for name, item in [*public_objects(), *public_members()]}


def run_session(text, name):
    session = doctest.DocTestParser().get_doctest(text, {}, name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0


@pytest.fixture(autouse=True)
def _in_a_scratch_clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("text", blocks("pycon"))
def test_python_sessions(text):
    run_session(text, "page")


@pytest.mark.parametrize("name", [name for name, text in DOCSTRINGS.items() if ">>>" in str(text)])
def test_docstring_examples(name):
    run_session(DOCSTRINGS[name], name)


@posix_only
@pytest.mark.parametrize("text", blocks("console"))
def test_shell_sessions(text):
    define = f'gridgames() {{ {shlex.join(COMMAND)} "$@"; }}\n'
    for command, expected in re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", text):
        done = subprocess.run(
            ["sh", "-c", f"exec 2>&1; {define}{command}"],
            capture_output=True,
            text=True,
            env={**os.environ, "COLUMNS": "80"},
        )
        assert done.stdout.split() == expected.split(), command


@pytest.mark.parametrize("text", blocks("python"))
def test_scripts(text):
    if "dask" in text:
        pytest.importorskip("distributed")
    Path("script.py").write_text(text, encoding="utf-8")
    assert subprocess.run([sys.executable, "script.py"], timeout=300).returncode == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?(.*?)\)", page.read_text("utf-8")):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_everything_public_has_a_docstring():
    assert [name for name, text in DOCSTRINGS.items() if not text] == []


def test_every_public_function_class_and_method_has_an_example():
    heading = "\nExamples\n--------\n"
    names = [name for name, item in [*public_objects(), *public_members()] if callable(item)]
    examples = {name: DOCSTRINGS[name].partition(heading)[2] for name in names}
    assert [name for name, text in examples.items() if ">>>" not in text] == []
