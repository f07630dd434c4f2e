"""`pytest bench` runs everything here; with `--write-docs` it also rewrites the figures."""

from collections import defaultdict

import pytest
import report

RESULTS = pytest.StashKey[dict]()


def pytest_addoption(parser):
    parser.addoption("--seed", type=int, default=2027, help="for the generated workloads")
    parser.addoption("--write-docs", action="store_true", help="rewrite docs/performance.md")


def pytest_configure(config):
    config.stash[RESULTS] = defaultdict(list)


@pytest.fixture
def seed(pytestconfig):
    return pytestconfig.getoption("--seed")


@pytest.fixture
def record(pytestconfig):
    """Add a row to a table of the report, then fail if it misses its target."""

    def record(table, *cells, met=True):
        pytestconfig.stash[RESULTS][table].append(
            cells if met else (*cells[:-1], f"{cells[-1]}: **missed**")
        )
        assert met, " | ".join(cells)

    return record


def pytest_terminal_summary(terminalreporter, config):
    results = config.stash[RESULTS]
    for table in report.HEADINGS:
        if table in results:
            terminalreporter.write(f"\n{report.markdown(table, results[table])}\n")
    if config.getoption("--write-docs"):
        report.write_docs(results, config.getoption("--seed"))
