"""Runs the examples in the README and the manual."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import COMMAND, posix_only

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    """For each page that has any, the text of its code blocks in one language."""
    found = {
        page.name: re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))
        for page in PAGES
    }
    return [pytest.param("\n".join(texts), id=name) for name, texts in found.items() if texts]


@pytest.fixture(autouse=True)
def _in_a_scratch_clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("text", blocks("pycon"))
def test_python_sessions(text):
    session = doctest.DocTestParser().get_doctest(text, {}, "page", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0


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
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target
