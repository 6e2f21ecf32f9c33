"""A match as a picture: each bot's mean and interval, as the deals mount up."""

from pathlib import Path

from prial._engine.rules import find_game
from prial._extras import need
from prial._matches.intervals import mean_and_margin
from prial._matches.result import MatchResult
from prial._pictures import as_picture

_POINTS = 100


def as_plot(result: MatchResult, file: Path) -> bytes:
    # A bare Figure needs no display, unlike pyplot.
    figure = need("matplotlib.figure", "plot", "A plot").Figure((8, 4.8), 150, layout="constrained")
    axes = figure.subplots()
    # The first few deals have intervals so wide that they would flatten the rest.
    first = min(max(5, result.deals // 20), max(2, result.deals - 1))
    counts = sorted({first + (result.deals - first) * at // _POINTS for at in range(_POINTS + 1)})
    lines, labels = [], []
    for name, values in result.by_deal.items():
        points = [mean_and_margin(values[:count]) for count in counts]
        (line,) = axes.plot(counts, [mean for mean, _ in points], marker="o", markevery=[-1])
        low, high = ([mean + sign * margin for mean, margin in points] for sign in (-1, 1))
        axes.fill_between(counts, low, high, color=line.get_color(), alpha=0.18, linewidth=0)
        lines.append(line)
        labels.append(f"{name[:40]}: {result.means[name]:+,.2f} ± {result.margins[name]:,.2f}")
    axes.axhline(0, color="0.3", linewidth=0.8)
    game = find_game(result.recipe or result.game).name
    axes.set_title(f"{game}, {len(result.bots)} players, seed {result.seed}")
    axes.set(xlabel="Duplicate deals", ylabel="Chips a game, with 95% interval")
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.spines[["top", "right"]].set_visible(False)
    legend = figure.legend(lines, labels, loc="outside lower center", ncols=2, frameon=False)
    for label in axes.title, *legend.get_texts():
        label.set_parse_math(False)  # a name is not a formula
    return as_picture(figure, file)
