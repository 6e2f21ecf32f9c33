"""What to do with which hand, at one decision: the numbers, and the same in words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, islice, pairwise

import numpy as np

from prial._analysis.arrays import Floats
from prial._engine.actions import Action
from prial._errors import PrialError, quote
from prial._html import Html, table, tag
from prial._solver.cfr.sweeps import chances
from prial._solver.solution import DECLARATIONS, Solution
from prial._solver.tree.nodes import Decision, End
from prial._words import capital, either, mix_in_words

SEATS = ("eldest", "dealer")
RARE = 0.005
_MOST_ROWS, _COMMONEST = 9, 6


@dataclass(frozen=True)
class Chart:
    """The arrays have a column for each strength of hand, from the weakest."""

    title: str
    actions: tuple[str, ...]
    chances: Floats  # a row for each action
    dealt: Floats  # the share of all hands
    arriving: Floats  # the chance that the player's own choices bring such a hand here
    names: Sequence[str]
    kinds: Sequence[str]
    whose: str  # the hand that the player can see
    blind: bool = False

    @property
    def held(self) -> Floats:
        """The player's range here. If the strategy never comes here, it is any hand."""
        held = self.dealt * (self.arriving + 1e-12)
        return held / held.sum()


@dataclass(frozen=True)
class _Visit:
    decision: Decision
    line: tuple[tuple[int, str], ...]
    reach: tuple[Floats, Floats]  # each seat's, by piece


class Charter:
    def __init__(self, solution: Solution) -> None:
        self.solution, self.classes = solution, solution.classes
        classes, ranking = self.classes, solution.rules.ranking
        self.levels, self.columns, self.shares = solution.pieces
        firsts = np.unique(classes.levels, return_index=True)[1][:: -1 if classes.outward else 1]
        scores = [ranking.score(classes.example(at)) for at in firsts]
        self.names, self.kinds = [*map(ranking.name, scores)], [*map(ranking.kind, scores)]

    def charts(self, lines: Sequence[str]) -> list[Chart]:
        """Of the decisions after these lines of play, or else of the commonest."""
        tree = self.solution.tree
        if tree is None:
            if any(map(_actions, lines)):
                raise PrialError("In this game everyone decides at once, after no action.")
            mix = chances(self.solution.weights.seen[:, self.columns])
            return [self._chart("Any player, in the first deal", DECLARATIONS, mix, np.ones(1))]
        if not tree.positions:
            return []
        start = _Visit(tree.root, (), (np.ones(1), np.ones(1)))
        visits = [self._follow(start, _actions(line)) for line in lines]
        commonest = islice(self._by_frequency(start), 0 if lines else _COMMONEST)
        return [*map(self._chart_of, visits or sorted(commonest, key=lambda it: len(it.line)))]

    def _mix(self, decision: Decision) -> Floats:
        weights = self.solution.weights[decision.position.is_blind][decision.rows]
        return chances(weights if decision.position.is_blind else weights[:, self.columns])

    def _onward(self, visit: _Visit) -> dict[str, _Visit]:
        assert self.solution.tree
        position, mix, onward = visit.decision.position, self._mix(visit.decision), {}
        targets = self.solution.tree.following(visit.decision)
        for action, chance, target in zip(position.actions, mix, targets, strict=True):
            if not isinstance(target, End):
                eldest, dealer = visit.reach
                reach = (eldest, dealer * chance) if position.seat else (eldest * chance, dealer)
                onward[action] = _Visit(target, (*visit.line, (position.seat, action)), reach)
        return onward

    def _follow(self, visit: _Visit, line: list[str]) -> _Visit:
        for action in line:
            actions, onward = visit.decision.position.actions, self._onward(visit)
            if action not in onward:
                rare = ", or the line is too rare to be kept" * bool(self.solution.model)
                ends = f"it ends the game{rare}"
                why = ends if action in actions else f"there is {either(actions)}"
                raise PrialError(f"No decision follows {quote(action)} {_when(visit)}: {why}.")
            visit = onward[action]
        return visit

    def _by_frequency(self, start: _Visit) -> Iterator[_Visit]:
        queue, order = [(-1.0, 0, start)], count(1)
        while queue:
            yield (visit := heappop(queue)[2])
            for after in self._onward(visit).values():
                eldest, dealer = (float((it * self.shares).sum()) for it in after.reach)
                heappush(queue, (-eldest * dealer, next(order), after))

    def _chart_of(self, visit: _Visit) -> Chart:
        position = visit.decision.position
        title = f"{capital(SEATS[position.seat])}{', blind,' * position.is_blind} {_when(visit)}"
        mix, reach = self._mix(visit.decision), visit.reach[position.seat]
        return self._chart(title, position.actions, mix, reach, position.is_blind)

    def _chart(
        self, title: str, actions: tuple[str, ...], mix: Floats, reach: Floats, blind: bool = False
    ) -> Chart:
        def by_level(numbers: Floats) -> Floats:
            return np.bincount(self.levels, numbers * self.shares).astype(float)

        dealt, reach = by_level(np.ones(1)), reach + 1e-30
        mixes = np.array([by_level(it * reach) for it in mix]) / by_level(reach)
        whose = "The opponent's card" if self.classes.outward else "Hand"
        arriving = by_level(reach) / dealt
        return Chart(title, actions, mixes, dealt, arriving, self.names, self.kinds, whose, blind)


def _actions(line: object) -> list[str]:
    if not isinstance(line, str):
        raise PrialError(f"A line of play is text such as 'look, bet 1', not {quote(line)}.")
    words = re.findall(r"[a-zA-Z]+[^a-zA-Z,;]*(?:to [0-9]+)?|[^\s,;]+", line)
    return [str(Action.parse(action)) for action in words]


def _when(visit: _Visit) -> str:
    told, last = [], None
    for seat, action in visit.line:
        told.append(f", {action}" if seat == last else f"; {SEATS[seat]} {action}")
        last = seat
    return f"after{''.join(told)[1:]}" if told else "at the start"


def stretches(chart: Chart) -> list[slice]:
    """Joins neighbouring hands that are played alike, until there are few enough to read."""
    edges = [*range(len(chart.dealt) + 1)]
    # The rare strong hands matter more than their number says.
    held = chart.held * (1.002 - chart.dealt.cumsum()) ** -0.5
    weights, sums = (np.insert(it.cumsum(-1), 0, 0, -1) for it in (held, held * chart.chances))
    while len(edges) > 2:
        weight = np.diff(weights[edges]) + 1e-15
        gaps = (np.diff(np.diff(sums[:, edges]) / weight) ** 2).sum(axis=0)
        losses = gaps * weight[1:] * weight[:-1] / (weight[1:] + weight[:-1])
        if len(edges) <= _MOST_ROWS + 1 and losses.min() > 0.002 * held.sum():
            break
        del edges[losses.argmin() + 1]
    return [slice(*span) for span in pairwise(edges)]


def _heading(chart: Chart) -> str:
    never = ", where this strategy hardly ever comes" * bool(chart.dealt @ chart.arriving < 1e-4)
    return chart.title + never


def _stretches_played(chart: Chart) -> Iterator[tuple[str, str, list[float]]]:
    """The best hand of each, its share of the range, and its chances."""
    held = chart.held
    for span in [slice(0, len(held))] if chart.blind else stretches(chart):
        share = held[span].sum()
        mix = chart.chances[:, span] @ held[span] / share
        yield "any" if chart.blind else chart.names[span.stop - 1], f"{share:.1%}", [*mix]


def as_text(chart: Chart) -> str:
    rows = [(*it, mix_in_words(chart.actions, mix)) for *it, mix in _stretches_played(chart)]
    if chart.blind:
        return f"{_heading(chart)}: {rows[0][2]}"
    rows.insert(0, (f"{chart.whose}, up to", "Range", "Play"))
    width = max(len(row[0]) for row in rows)
    lines = [f"  {name:<{width}}  {share:>6}  {mix}" for name, share, mix in rows]
    return "\n".join([f"{_heading(chart)}:", *lines])


def as_html(chart: Chart) -> Html:
    """Each action that is ever likely has a column, with a bar as long as its chance."""
    played = [*_stretches_played(chart)]
    likely = [at for at in range(len(chart.actions)) if any(it[2][at] >= RARE for it in played)]
    head = f"{chart.whose}, up to", "Range", *[chart.actions[at] for at in likely]
    rows = [(name, share, *[_bar(mix[at]) for at in likely]) for name, share, mix in played]
    return tag("div", tag("p", _heading(chart)), table(head, rows, "<>" + "<" * len(likely)))


def _bar(chance: float) -> Html:
    fill = f"background:linear-gradient(to right,#3f9d6b88 {chance:.0%},transparent 0)"
    return tag("div", f"{chance:.0%}" * bool(chance >= RARE), style=f"width:4.5em;{fill}")


def as_rows(chart: Chart) -> list[dict[str, object]]:
    """A hand's strength is the share of all hands that are weaker."""
    weaker = (chart.dealt.cumsum() - chart.dealt).tolist()
    chances = chart.chances.T.astype(float).round(9).tolist()
    hands = zip(chart.names, chart.kinds, weaker, chart.held.tolist(), strict=True)
    return [
        {"decision": chart.title, "hand": name, "kind": kind, "strength": strength}
        | {"range": held, "action": action, "probability": chance}
        for (name, kind, strength, held), mix in zip(hands, chances, strict=True)
        for action, chance in zip(chart.actions, mix, strict=True)
    ]


def as_data(chart: Chart) -> dict[str, object]:
    columns = zip(chart.names, chart.held.tolist(), chart.chances.T.tolist(), strict=True)
    hands = [{"hand": name, "range": held, "probabilities": mix} for name, held, mix in columns]
    return {"title": chart.title, "blind": chart.blind, "actions": chart.actions, "hands": hands}
