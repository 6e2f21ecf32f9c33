"""Charts as pictures: hands from the weakest to the best, and each action's share of them."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import fill
from typing import Any

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._extras import need
from prial._solver.charts import RARE, Chart

_BARS = 110
# Giving up is grey, paying to compare is blue, and bets are warmer as they grow.
_COLOURS = {"fold": "#d0d0d0", "out": "#d0d0d0", "look": "#8cc7b5", "in": "#2e7d5b"}
_COLOURS |= {"check": "#a9cbe3", "cover": "#7b5ea7"}
_COMPARING = "#2f6ca3"
_BETS = np.array([[0.99, 0.75, 0.40], [0.87, 0.35, 0.13], [0.45, 0.04, 0.10]])


def draw(title: str, charts: Sequence[Chart]) -> Any:
    # A bare Figure needs no display, unlike pyplot.
    heights = [0.28 if chart.blind else 1 for chart in charts] or [1]
    size = 9, 0.4 + 0.62 * len(heights) + 1.5 * sum(heights)
    figure = need("matplotlib.figure", "plot", "A plot").Figure(size, 110, layout="constrained")
    figure.suptitle(fill(title, 90), fontweight="bold")
    panels = figure.subplots(len(heights), squeeze=False, height_ratios=heights)[:, 0]
    amounts = sorted({_amount(action) for chart in charts for action in chart.actions} - {0})
    for axes, chart in zip(panels, charts, strict=False):
        colours = [_colour(action, amounts) for action in chart.actions]
        (_blind if chart.blind else _seen)(axes, chart, colours)
        axes.set_title(fill(chart.title, 100), loc="left", fontsize=10)
        axes.spines[:].set_visible(False)
        axes.tick_params(labelsize=8)
    return figure


def _amount(action: str) -> int:
    return int(action.partition(" ")[2]) if action.partition(" ")[2].isdigit() else 0


def _colour(action: str, amounts: list[int]) -> Any:
    if not _amount(action):
        return _COLOURS.get(action, _COMPARING)
    heat = amounts.index(_amount(action)) / max(1, len(amounts) - 1) * (1 + (len(amounts) > 2))
    return tuple(np.interp(heat, range(3), channel) for channel in _BETS.T)


def _blind(axes: Any, chart: Chart, colours: list[Any]) -> None:
    left = 0.0
    for action, share, colour in zip(chart.actions, chart.chances[:, 0], colours, strict=True):
        if share >= RARE:
            axes.barh(0, share, left=left, color=colour, label=f"{action}: {share:.0%}")
        left += share
    axes.set(xlim=(0, 1), xticks=[], yticks=[])
    _legend(axes, 2)


def _legend(axes: Any, rows: int) -> None:
    entries = len(axes.get_legend_handles_labels()[0])
    place = {"loc": "center left", "bbox_to_anchor": (1, 0.5), "ncols": 1 + (entries - 1) // rows}
    axes.legend(frameon=False, fontsize=8, reverse=rows > 2, columnspacing=0.6, **place)


def _edges(chart: Chart) -> tuple[Floats, list[Ints]]:
    """Where each hand starts along the axis, and the hands of each kind. Rare kinds get room."""
    kinds = [np.array([*it]) for _, it in groupby(range(len(chart.kinds)), chart.kinds.__getitem__)]
    shares = [chart.dealt[kind] for kind in kinds]
    widths = np.concatenate([it / it.sum() * (it.sum() ** 0.8 + 0.12) for it in shares])
    return np.insert(widths.cumsum(), 0, 0) / widths.sum(), kinds


def _seen(axes: Any, chart: Chart, colours: list[Any]) -> None:
    edges, kinds = _edges(chart)
    firsts = [kind[0] for kind in kinds]
    starts = np.union1d(np.unique((edges[:-1] * _BARS).astype(int), return_index=True)[1], firsts)
    held, dealt = (np.add.reduceat(it, starts) for it in (chart.held, chart.dealt))
    heights = np.add.reduceat(chart.chances * chart.held, starts, axis=1) / dealt
    heights /= (held / dealt).max()
    steps, top = edges[[*starts, -1]], np.zeros(len(starts))
    for action, height, colour in zip(chart.actions, heights, colours, strict=True):
        share = height @ dealt / (heights.sum(axis=0) @ dealt)
        label = f"{action}: {share:.0%}" if share >= RARE else f"{action}: <1%"
        if height.max() > 0.03:
            axes.stairs(top + height, steps, baseline=top, fill=True, color=colour, label=label)
        top = top + height
    axes.set(xlim=(0, 1), ylim=(0, 1), yticks=[0, 0.5, 1], yticklabels=["0", "50%", "100%"])
    _label_hands(axes, chart, edges, kinds)
    _legend(axes, 8)


def _label_hands(axes: Any, chart: Chart, edges: Floats, kinds: list[Ints]) -> None:
    if len(chart.names) <= 13:
        axes.set_xticks((edges[1:] + edges[:-1]) / 2, chart.names)
        axes.set_xlabel(chart.whose, fontsize=8)
        return
    spans = [(edges[kind[0]], edges[kind[-1] + 1]) for kind in kinds]
    places = [np.linspace(a, b, 2 * max(1, int((b - a) * 19)) + 1)[1::2] for a, b in spans]
    ticks = np.unique(edges.searchsorted(np.concatenate(places)) - 1)
    axes.set_xticks(
        (edges[ticks] + edges[ticks + 1]) / 2, [_short(chart.names[it]) for it in ticks]
    )
    middles = [sum(span) / 2 for span in spans]
    names = [chart.kinds[kind[0]].replace("running", "r.") for kind in kinds]
    below = axes.secondary_xaxis("bottom")
    below.set_xticks(middles, names, fontsize=8, fontstyle="italic")
    below.tick_params(length=0, pad=17)
    below.spines[:].set_visible(False)
    for kind in kinds[1:]:
        axes.axvline(edges[kind[0]], -0.12, color="0.25", linewidth=0.7, clip_on=False)


def _short(name: str) -> str:
    """ "K-K-2" of "pair of kings (K-K-2)", and "nines" of "prial of nines"."""
    ranks = name.partition("(")[2].partition(")")[0]
    return ranks or name.partition(",")[0].rpartition(" ")[2]
