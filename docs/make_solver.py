"""Redraws the charts of docs/solver.md, and prints the figures that it quotes.

Run it with `.venv/bin/python docs/make_solver.py`, or name some of: brag, brag-2, brag-4,
blind, guts, pack.
With `--kept FOLDER` it uses the strategies that `benchmarks/solver.py --keep FOLDER` saved.
"""

import argparse
import io
from itertools import product
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

import prial
from prial._analysis.arrays import deal
from prial._engine.rules import rules_for
from prial._solver.cfr.sweeps import chances
from prial._solver.charts import Charter, as_text
from prial._solver.goals import Goal
from prial._solver.solving import TreeSolver
from prial._solver.tree.nodes import Tree
from prial._solver.tree.sizing import sized_tree

FOLDER = Path(__file__).parent / "pictures"


def save(figure, name):
    """With a palette, which makes the file a third of the size."""
    figure.savefig(drawn := io.BytesIO(), format="png", dpi=96)
    picture = Image.open(drawn).convert("RGB").quantize(64, Image.Quantize.FASTOCTREE)
    picture.save(FOLDER / f"{name}.png", optimize=True)


def seeing_and_bluffing(chart):
    """A bluff is a bet on a hand weaker than nearly all those that see."""
    played = dict(zip(chart.actions, chart.chances * chart.held, strict=True))
    shares = ", ".join(f"{action} {it.sum():.1%}" for action, it in played.items())
    if chart.blind or "see" not in played or played["see"].sum() < 0.01:
        return shares
    low, high = (played["see"].cumsum() / played["see"].sum()).searchsorted([0.05, 0.95])
    bets = sum(it for action, it in played.items() if action.startswith("bet"))
    bluffs = f"bluffs are {np.sum(bets[:low]) / np.sum(bets):.0%} of bets"
    return f"{shares}; sees from {chart.names[low]} to {chart.names[high]}; {bluffs}"


def solved(name, kept, **settings):
    if kept:
        return prial.Strategy.load(kept / f"{name}.strategy")
    return prial.solve("three-card-brag", **settings)


def tell(strategy, lines):
    print(f"{strategy}: {strategy.value:+.3f}")
    for chart in Charter(strategy._solution).charts(lines):
        print(f"{as_text(chart)}\n  In all: {seeing_and_bluffing(chart)}\n")


def short_brag(limit, lines, drawn, kept):
    tell(strategy := solved(name := f"brag-{limit}", kept, chips=20, limit=limit), lines)
    save(strategy.plot(*[lines[at] for at in drawn]), name)


def default_brag(kept):
    strategy, answered = solved("brag", kept), "bet 1, look, bet 2"
    seen = ["bet 1, look", *war(f"{answered}, look", "bet 2", 4)]
    raised = war(f"{answered}, look, bet 2, bet 2, bet 10", "bet 10", 3)
    blind = war(answered, "bet 1, bet 2", 7)
    late = [f"{it}, look" for it in blind[1:4:2]]
    facing = [f"{it}, bet 1" for it in blind[:3]]
    others = ["look, bet 1, look", "bet 1, bet 1", "bet 1, look, bet 10, look"]
    tell(strategy, ["", "bet 1", *seen, *raised, *blind, *late, *facing, *others])
    save(strategy.plot(*seen[:4], raised[0]), "brag")
    staying_blind(Charter(strategy._solution).charts(blind))


def staying_blind(charts):
    looks = np.array([it.chances[it.actions.index("look"), 0] for it in charts])
    still, turns = np.cumprod([1, *(1 - looks)]), np.arange(1, len(looks) + 2)
    figure = Figure((7, 2.8), layout="constrained")
    axes = figure.subplots()
    bars = axes.bar(turns, still, color="#de5921")
    axes.bar_label(bars, [f"{it:.0%}" if it >= 0.01 else f"{it:.1%}" for it in still], fontsize=9)
    axes.set(xlabel="Eldest's turn", xticks=turns, yticks=[], ylim=(0, 1.12))
    axes.set_title("How often eldest bets blind, if the dealer keeps betting 2", fontsize=10)
    axes.spines[["top", "right", "left"]].set_visible(False)
    save(figure, "brag-blind")


def blind():
    """The value when some seats must look at once."""
    rules, stacks = rules_for("three-card-brag", {"limit": 2}), (20, 20)
    tree = sized_tree(rules, stacks, 3)
    for seats in (0,), (1,), (0, 1):
        positions = [
            it._replace(actions=it.actions[:1], leads_to=it.leads_to[:1])
            if it.is_blind and it.seat in seats
            else it
            for it in tree.positions
        ]
        solution = TreeSolver(rules, stacks, Tree(positions), Goal(0.001)).solve()
        print(f"If seats {seats} must look: {solution.value:+.3f}", flush=True)


def guts():
    figure, players = Figure((7, 3.4), layout="constrained"), np.arange(2, 11)
    axes, rows = figure.subplots(), {count: [str(count)] for count in players}
    for all_out, power, colour in ("weenie", 1 / 3, "#2e7d5b"), ("redeal", 1 / 2, "#de5921"):
        axes.plot(players, 1 - power ** (1 / (players - 1)), color=colour, linewidth=0.8)
        for ghost in False, True:
            found = [
                prial.solve("guts", players=it, all_out=all_out, ghost=ghost).to_dict()["threshold"]
                for it in players
            ]
            label, marker = all_out + ", with the ghost" * ghost, "x" if ghost else "o"
            axes.plot(players, [1 - it["quantile"] for it in found], marker, c=colour, label=label)
            for count, it in zip(players, found, strict=True):
                hand = it["hand"].removeprefix("high card (").rstrip(")")
                rows[count].append(f"{hand} ({it['quantile']:.3f})")
    axes.set(xlabel="Players", ylabel="Hands worth playing", ylim=(0, 0.7))
    axes.set_title("Guts with two cards. The lines are for a continuous pack", fontsize=10)
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    save(figure, "guts")
    print("\n".join(f"| {' | '.join(row)} |" for row in rows.values()))


def real_pack(deals=400_000):
    """What the model's independent hands leave to a best reply, when one pack deals them all."""
    rng = np.random.default_rng(1)
    for players, all_out in (3, "redeal"), (6, "weenie"), (10, "weenie"), (10, "redeal"):
        solution = prial.solve("guts", players=players, all_out=all_out)._solution
        hands = np.sort(deal(rng, range(52), deals, 2 * players).reshape(deals, players, 2))
        held = solution.columns[hands[..., 0] + hands[..., 1] * (hands[..., 1] - 1) // 2]
        going_in, levels = chances(solution.weights.seen)[0], solution.classes.levels[held]
        are_in, gains = rng.random(held.shape) < going_in[held], np.zeros(held.shape)
        for seat, sign in product(range(players), (1, -1)):
            playing = np.where(np.arange(players) == seat, sign > 0, are_in)
            best = playing & (levels == np.where(playing, levels, -1).max(axis=1, keepdims=True))
            net = best / np.maximum(1, best.sum(axis=1, keepdims=True)) - (playing & ~best)
            if all_out == "weenie":
                top = levels == levels.max(axis=1, keepdims=True)
                net -= top & ~playing.any(axis=1, keepdims=True)
            gains[:, seat] += sign * players * (net[:, seat] - net.mean(axis=1))
        gain, played = (np.bincount(levels.ravel(), it.ravel()) for it in (gains, gains * are_in))
        lost = (np.maximum(gain, 0) - played).sum() / held.size
        print(f"{players} players, {all_out}: a best reply gains {lost:.4f} in the first deal")


def war(opening, bet, turns):
    return [", ".join([opening, *[bet] * turn]) for turn in range(turns)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "parts", nargs="*", default=["brag", "brag-2", "brag-4", "blind", "guts", "pack"]
    )
    parser.add_argument("--kept", type=Path, metavar="FOLDER")
    asked = parser.parse_args()
    opening = ["", "bet 1", "bet 1, look", "bet 1, look, bet 2"]
    parts = {
        "brag": lambda: default_brag(asked.kept),
        "brag-2": lambda: short_brag(
            2, [*opening, *war("bet 1, look, bet 2, look", "bet 2", 6)], (2, 4, 5, 7), asked.kept
        ),
        "brag-4": lambda: short_brag(
            4, [*opening, *war("bet 1, look, bet 2, look", "bet 2", 3)], (4, 5, 6), asked.kept
        ),
        "blind": blind,
        "guts": guts,
        "pack": real_pack,
    }
    for part in asked.parts:
        parts[part]()


if __name__ == "__main__":
    main()
