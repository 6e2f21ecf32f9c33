"""The response that a search has found, and what it wins from hands that the search never met."""

from collections.abc import Callable

import numpy as np

from prial._analysis.arrays import Bools, Floats, Ints
from prial._engine.actions import Action
from prial._engine.legal import LegalActions
from prial._solver.response.asking import Sample
from prial._solver.response.searching import LONGEST, Node, calling_down, nets_at
from prial._solver.tree.exploring import Line, played

_SLIGHT = 0.05  # a smaller reach is either dropped or raised to this, which is fair on average


class Response:
    """One seat's play. It keeps the choices of a search, and none of its working."""

    def __init__(self, root: Node, levels: Ints) -> None:
        self._strong: Bools = levels > np.quantile(levels, 0.9)
        self._choices: dict[Line, dict[Action, Bools]] = {}
        self._goes_on: dict[Line, Bools] = {}
        waiting = [(root, np.ones(len(levels), bool))]
        while waiting:
            node, mine = waiting.pop()
            if node.goes_on is not None:
                self._goes_on[node.line] = node.goes_on
            for at, (action, after) in enumerate(node.onward.items()):
                takes = node.best == at if node.is_own else mine
                if (mine & takes).any():
                    waiting.append((after, mine & takes))
                    if node.is_own:
                        self._choices.setdefault(node.line, {})[action] = mine & takes

    def choices(self, line: Line, legal: LegalActions) -> dict[Action, Bools]:
        """The classes of hand that take each action, of those that come here."""
        if line in self._choices:
            return self._choices[line]
        earlier = (self._goes_on.get(line[:end]) for end in range(len(line), -1, -1))
        goes_on = next((it for it in earlier if it is not None), self._strong)
        goes_on = goes_on & (len(line) < LONGEST)
        staying, leaving = calling_down(legal, True), calling_down(legal, False)
        if staying == leaving or (staying.verb == "look" and len(line) < LONGEST):
            return {staying: np.ones_like(goes_on)}
        return {staying: goes_on, leaving: ~goes_on}

    def winnings(self, sample: Sample, seat: int, progress: Callable[[], object]) -> float:
        """From the sample's hands, and over all its own."""
        subject, won = sample.subject, 0.0
        waiting: list[tuple[Line, Floats, Floats]]
        waiting = [((), subject.classes.shares, np.ones(len(sample.hands)))]
        while waiting:
            line, mine, theirs = waiting.pop()
            game = played(subject.rules, subject.stacks, line)
            if game.is_over:
                won += float(mine @ sample.worth(theirs, nets_at(sample, line, game, seat)))
            elif game.to_act[0] == seat:
                for action, takes in self.choices(line, game.legal_actions(seat)).items():
                    if mine @ takes:
                        waiting.append(((*line, (seat, action)), mine * takes, theirs))
            else:
                after = sample.split(1 - seat, line, theirs, game.table.blind[1 - seat])
                progress()
                for action, reach in after.items():
                    if (reach := _thinned(reach, subject.rng.random())).any():
                        waiting.append(((*line, (1 - seat, action)), mine, reach))
        return won


def _thinned(reach: Floats, die: float) -> Floats:
    return np.where(reach >= _SLIGHT, reach, _SLIGHT * (reach > _SLIGHT * die))
