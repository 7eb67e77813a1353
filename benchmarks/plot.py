"""Draws the races against other programs in docs/benchmarks.md. The figures stay in the page."""

import re
from pathlib import Path

import matplotlib.pyplot as plt

PAGE = Path(__file__).parent.parent / "docs/benchmarks.md"
PEERS = r"igraph|LadybugDB|NumPy|faiss|networkx|recursive SQL|`add_observations`|`search_nodes`"
_TIME = r"([\d.]+) (ms|s)"
_RACE = re.compile(rf"^\| ([^|]+) \| {_TIME} \| ({PEERS})[^|]*? {_TIME} \|(.*)\|$", re.MULTILINE)
_SECONDS = {"ms": 0.001, "s": 1}
_MET, _MISSED, _INK = "#2a7f9e", "#d9822b", "#333333"


def races():
    """What was raced, how many times faster we are, and whether a target was missed."""
    for what, ours, our_unit, peer, theirs, unit, verdict in _RACE.findall(PAGE.read_text("utf-8")):
        speed = float(theirs) * _SECONDS[unit] / (float(ours) * _SECONDS[our_unit])
        yield f"{what}  ·  {peer}".replace("`", ""), speed, "missed" in verdict.lower()


def draw(path):
    labels, speeds, misses = zip(*sorted(races(), key=lambda race: race[1]), strict=True)
    plt.rcParams.update({"font.size": 8, "svg.fonttype": "none", "svg.hashsalt": "ripplegraph"})
    figure, axes = plt.subplots(figsize=(9, 0.21 * len(labels) + 0.7), layout="constrained")
    places = range(len(labels))
    colours = [_MISSED if each else _MET for each in misses]
    bars = axes.barh(places, [each - 1 for each in speeds], left=1, color=colours)
    ratios = [
        f"{float(f'{each:.2g}'):g}x" if each >= 1 else f"{1 / each:.2g}x slower" for each in speeds
    ]
    axes.bar_label(bars, ratios, padding=3, color=_INK)
    axes.axvline(1, color=_INK, linewidth=0.8)
    axes.set(xscale="log", xlim=(min(speeds) / 8, max(speeds) * 3), ylim=(-0.7, len(labels) - 0.3))
    axes.set_xlabel("Times faster than the peer. Orange misses its target.")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_yticks(places, labels)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None, "Creator": None} if path.suffix == ".svg" else {})


if __name__ == "__main__":
    draw(PAGE.with_suffix(".svg"))
