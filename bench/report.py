"""Turns a run's results into the tables and the plot of docs/performance.md."""

import os
import platform
import re
import subprocess
from pathlib import Path

import cpuinfo
import matplotlib.pyplot as plt

from gridgames._native.cpu import VECTOR_PATH

DOCS = Path(__file__).parents[1] / "docs"
HEADINGS = {
    "chase": ("Workload", "Boards", "Baseline", "gridgames", "Ratio", "Target"),
    "beans": ("Workload", "Baseline", "gridgames", "Ratio", "Target"),
    "large": ("Workload", "Boards", "Time per board", "Peak memory", "Target"),
    "hard": ("Board", "Baseline", "gridgames", "Ratio", "Target"),
    "scipy": ("Workload", "Boards", "Building the graph", "SciPy's matching", "gridgames", "Ratio"),
    "interfaces": ("8×8 grids given as", "chase", "beans"),
    "targets": ("What", "Measured", "Target"),
}
COLOURS = {"gridgames": "#0072b2", "baseline": "#d55e00", "SciPy": "#009e73"}


def duration(seconds):
    unit, scale = next(
        (unit, scale)
        for unit, scale in [("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)]
        if seconds >= 0.9995 * scale or unit == "ns"
    )
    return f"{seconds / scale:.3g} {unit}"


def times(ratio):
    return f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.3g}×"


def markdown(table, rows):
    rule = ("---", *["---:"] * (len(HEADINGS[table]) - 1))
    return "\n".join(f"| {' | '.join(row)} |" for row in [HEADINGS[table], rule, *rows])


def _machine(seed):
    compiler = subprocess.check_output([os.environ.get("CXX", "c++"), "--version"], text=True)
    return (
        f"{cpuinfo.get_cpu_info()['brand_raw']}, {os.cpu_count()} cores, {platform.system()}; "
        f"{compiler.splitlines()[0]}; Python {platform.python_version()}; "
        f"vector path {VECTOR_PATH}; seed {seed}."
    )


def _plot(points):
    figure, panels = plt.subplots(1, 2, figsize=(9, 3.6), layout="constrained")
    for panel, game in zip(panels, ("chase", "beans"), strict=True):
        for (solver, colour), marker in zip(COLOURS.items(), "os^", strict=True):
            if line := sorted(point[2:] for point in points if point[:2] == (game, solver)):
                panel.loglog(*zip(*line, strict=True), color=colour, marker=marker, label=solver)
        panel.set(title=f"{game}, 20% walls", xlabel="side of the grid", ylabel="seconds per grid")
        panel.grid(alpha=0.3)
        panel.legend()
    figure.savefig(DOCS / "performance.png", dpi=110, metadata={"Software": None})


def _plot_beans_sweep(points):
    titles = {"squares": "Batches of square grids", "tall": "One grid of 100,000 rows"}
    figure, panels = plt.subplots(1, 2, figsize=(9, 3.6), layout="constrained", sharey=True)
    for panel, (sweep, title) in zip(panels, titles.items(), strict=True):
        line = sorted(point[1:] for point in points if point[0] == sweep)
        panel.plot([x for x, _, _ in line], [y for _, y, _ in line], color=COLOURS["gridgames"])
        goal = [(x, target) for x, _, target in line if target]
        panel.plot(*zip(*goal, strict=True), color="grey", linestyle="dashed")
        for x, target in goal[-1:]:
            panel.annotate("target", (x, target - 0.5), color="dimgrey", ha="right", va="top")
        panel.set(title=title, xlabel="side" if sweep == "squares" else "columns")
        panel.grid(alpha=0.3)
    panels[0].set(xscale="log", ylabel="the baseline's time over gridgames'", ylim=(0, None))
    panels[0].set_xticks(ticks := [2**power for power in range(11)], map(str, ticks))
    panels[0].minorticks_off()
    figure.savefig(DOCS / "beans-sweep.png", dpi=110, metadata={"Software": None})


def write_docs(results, seed):
    page = DOCS / "performance.md"
    text = page.read_text(encoding="utf-8")
    parts = {table: markdown(table, results[table]) for table in HEADINGS if table in results}
    for name, part in {**parts, "machine": _machine(seed)}.items():
        text = re.sub(rf"(?s)(<!-- {name} -->\n).*?(<!-- end -->)", rf"\g<1>{part}\n\2", text)
    page.write_text(text, encoding="utf-8")
    if "plot" in results:
        _plot(results["plot"])
    if "beans sweep" in results:
        _plot_beans_sweep(results["beans sweep"])
