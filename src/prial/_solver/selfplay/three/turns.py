"""The turns of Brag for three, as the referee deals them."""

from dataclasses import dataclass, field

from prial._engine.actions import Action
from prial._engine.rules import Rules
from prial._solver.selfplay.reading import COMPARE, LEAVE, MOST, STAY
from prial._solver.selfplay.scenes import Scene, scene_of
from prial._solver.tree.exploring import Line, played
from prial._solver.vying.turns import NOBODY, Play
from prial._steps.vying import Vying

PLAYS = {LEAVE: Play.FOLD, COMPARE: Play.SEE, STAY: Play.LEAST, MOST: Play.MOST}


@dataclass(frozen=True)
class Turn:
    scene: Scene
    line: Line = field(compare=False)  # one of those that lead here

    @property
    def seat(self) -> int:
        return self.scene.seat

    @property
    def facts(self) -> tuple[int, ...]:
        """Each seat's stack, and then its claim on the kitty if all who are in show now."""
        scene = self.scene
        claims = [int(min(it, scene.stakes.pot)) for it in scene.claims]
        return scene.seat, scene.blind[scene.seat], *scene.stacks, *claims


class Turns:
    def __init__(self, rules: Rules, stacks: tuple[int, ...]) -> None:
        step = rules.step_of(Vying)
        assert step
        self._rules, self._step, self._stacks = rules, step, stacks
        self.first = Turn(scene_of(step, played(rules, stacks, ()).table, 0), ())

    def plays(self, turn: Turn) -> dict[Play, Action]:
        actions = turn.scene.actions
        return {play: actions[slot] for slot, play in PLAYS.items() if slot in actions}

    def after(self, turn: Turn, action: Action) -> Turn:
        scene, line = turn.scene, (*turn.line, (turn.seat, action))
        game = played(self._rules, self._stacks, line)
        if not game.is_over:
            return Turn(scene_of(self._step, game.table, game.to_act[0]), line)
        # The referee has paid out by now, on cards that are not the point.
        cost, stacks, claims = scene.legal.cost(action), [*scene.stacks], [*scene.claims]
        stacks[turn.seat] -= cost
        claims[turn.seat] *= action.verb != "fold"
        stakes = scene.stakes._replace(pot=scene.stakes.pot + cost)
        return Turn(Scene(NOBODY, scene.legal, stakes, (*stacks,), scene.blind, (*claims,)), line)
