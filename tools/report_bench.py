"""Turns build/bench.json into the plot of docs/performance.md, and prints its rows as a Markdown table.

Run it as `/usr/bin/python3 -m tools.report_bench` after `./dev bench`. It needs Matplotlib.
"""

import json
from pathlib import Path
from typing import NamedTuple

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
    axes.set(xlim=(800, 300_000), xlabel="sprites", ylabel="milliseconds a frame",
             title="1920×1080 on one thread, over a map and under 500 blasts")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.grid(alpha=0.3)
    figure.savefig(path, dpi=110)


def table(rows: list[Row]) -> str:
    lines = ["| Case | Ours, ms | The peer's time over ours |", "|---|---:|---|"]
    for case, ours_ms in {row.case: row.ours_ms for row in rows}.items():
        peers = sorted((row.peer_ms / row.ours_ms, row.peer) for row in rows if row.case == case)
        lines.append(f"| `{case}` | {ours_ms:.2f} | {', '.join(f'{peer} {ratio:.2f}×' for ratio, peer in peers)} |")
    return "\n".join(lines)


def main() -> None:
    rows = [Row(**entry) for entry in json.loads((ROOT / "build/bench.json").read_text(encoding="utf-8"))]
    plot(rows, ROOT / "docs/images/frame-time.png")
    print(table(rows))


if __name__ == "__main__":
    main()
