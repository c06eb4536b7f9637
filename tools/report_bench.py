"""Turns the results of several runs of `./dev bench` into the plot of docs/performance.md, and prints its table.

Usage: `/usr/bin/python3 -m tools.report_bench RUN.json...`. It takes medians over the runs, and needs Matplotlib.
"""

import json
import sys
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

ROOT = Path(__file__).resolve().parent.parent
SPRITES = {"skirmish": 1000, "sprites-3k": 3000, "battle": 10_000, "sprites-30k": 30_000, "swarm": 100_000}
PEERS = {"sdl2": ("SDL 2, software", "#8a8a8a"), "pixman": ("pixman", "#d08a1e"), "blend2d": ("Blend2D", "#3a9a5c")}


class Row(NamedTuple):
    case: str
    peer: str
    ours_ms: float
    peer_ms: float
    ratios: list[float]

    @staticmethod
    def of(runs: tuple[dict[str, Any], ...]) -> "Row":
        return Row(runs[0]["case"], runs[0]["peer"], median(run["ours_ms"] for run in runs),
                   median(run["peer_ms"] for run in runs), sorted(run["peer_ms"] / run["ours_ms"] for run in runs))


def plot(rows: list[Row], path: Path) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    lines = {PEERS[peer]: {SPRITES[row.case]: row.peer_ms for row in rows if row.case in SPRITES and row.peer == peer}
             for peer in PEERS}
    lines["Tierline", "#2060d0"] = {SPRITES[row.case]: row.ours_ms for row in rows if row.case in SPRITES}
    for (name, color), times in lines.items():
        if times:
            axes.loglog(*zip(*sorted(times.items())), "o-", color=color, markersize=4)
            axes.annotate(name, max(times.items()), (6, 0), textcoords="offset points", va="center", color=color)
    axes.set(xlim=(800, 350_000), xlabel="sprites", ylabel="milliseconds a frame",
             title="1920×1080 on one thread, over a map and under 500 blasts")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.grid(alpha=0.3)
    figure.savefig(path, dpi=110)


def table(rows: list[Row]) -> str:
    lines = ["| Case | Ours, ms | Against the fastest peer | Range | Against the others |", "|---|---:|---|---|---|"]
    for case, ours_ms in {row.case: row.ours_ms for row in rows}.items():
        peers = sorted((row for row in rows if row.case == case), key=lambda row: median(row.ratios))
        fastest, *others = (f"{median(row.ratios):.2f}× {row.peer}" for row in peers)
        spread = f"{peers[0].ratios[0]:.2f} to {peers[0].ratios[-1]:.2f}"
        lines.append(f"| `{case}` | {ours_ms:.2f} | {fastest} | {spread} | {', '.join(others)} |")
    return "\n".join(lines)


def main() -> None:
    runs = [json.loads(Path(name).read_text(encoding="utf-8")) for name in sys.argv[1:]]
    rows = [Row.of(entries) for entries in zip(*runs, strict=True)]
    plot(rows, ROOT / "docs/images/frame-time.png")
    print(table(rows))


if __name__ == "__main__":
    main()
