"""What one best response wins from two `hard` bots at Brag, in chips a game.

The responder has real hands, and bets the least or the limit. It reads all of `hard`'s play at
once. Its own cards are out of each opponent's pack, but theirs are not out of each other's.
docs/self-play.md gives the method and the figures.
"""

import argparse
import time

import numpy as np

from prial import Action
from prial._engine.rules import rules_for
from prial._solver.hands import classes_of
from prial._solver.selfplay.advising import worths_of
from prial._solver.selfplay.following import Decision, at_first
from prial._solver.selfplay.handing import course_from, is_for_two
from prial._solver.selfplay.reading import BETTING
from prial._solver.selfplay.scenes import scene_of
from prial._solver.tree.exploring import played
from prial._solver.vying.bands import SHARES, spread
from prial._solver.vying.turns import NOBODY
from prial._steps.vying import Vying


class Responder:
    def __init__(self, rules, stacks, seat, rarest):
        self.rules, self.stacks, self.seat, self.rarest = rules, stacks, seat, rarest
        self.step, self.classes = rules.step_of(Vying), classes_of(rules.ranking, rules.pack)
        levels, meets = self.classes.levels, self.classes.meetings()
        self.bands = spread(rules.ranking, rules.pack, 3, self.classes.examples)
        bands = self.bands / SHARES
        lead = levels[:, None] - levels
        self.outcomes = np.array([(meets * it) @ bands for it in (lead > 0, lead >= 0, 1)], "f")
        self.turns = 0

    def wins(self):
        players = len(self.stacks)
        rivals = {it: self.rival(SHARES) for it in range(players) if it != self.seat}
        game = played(self.rules, self.stacks, ())
        scene = scene_of(self.step, game.table, 0)
        worth = self.worth((), scene, at_first(scene), rivals)
        return float(worth @ self.classes.shares) - self.rules.ante

    def rival(self, reach):
        """Its reach, and how much of that each class beats, does not lose to, and can meet."""
        return reach, self.outcomes @ reach.astype(np.float32)

    def is_rare(self, rivals):
        return np.prod([reach.sum() for reach, _ in rivals.values()]) < self.rarest

    def worth(self, line, scene, beliefs, rivals):
        """What each class of the responder's hands wins from here on."""
        self.turns += 1
        seat, legal, met = scene.seat, scene.legal, Decision(beliefs, scene)
        if is_for_two(met) and scene.claims[self.seat] and not self.is_rare(rivals):
            return self.for_two(met, rivals)
        if seat != self.seat:
            reach = rivals[seat][0]
            return sum(
                self.after(line, scene, met, action, rivals | {seat: self.rival(reach * chances)})
                for action, chances in met.mix.items()
                if reach @ chances
            )
        sizes = [*legal.amounts("bet")]
        actions = [it for it in met.actions.values() if not it.amount and it.verb != "fold"]
        actions += [Action("bet", it) for it in sorted({*sizes[:1], *sizes[-1:]})]
        comes = np.prod([it[2] for _, it in rivals.values()], axis=0)
        if self.is_rare(rivals):
            worths = np.array([self.bands @ worths_of(met, it) * comes for it in actions])
        else:
            worths = np.array([self.after(line, scene, met, it, rivals) for it in actions])
            worths -= np.outer([*map(legal.cost, actions)], comes)
        if scene.blind[seat]:
            return worths[(worths @ self.classes.shares).argmax()]
        return np.maximum(worths.max(axis=0), 0)

    def for_two(self, met, rivals):
        """From where `hard` hands over to the solver for two."""
        (rival,), (folded,) = (
            [it for it in rivals if bool(met.deal.claims[it]) == is_in] for is_in in (True, False)
        )
        course = course_from(met, self.step, int(rival != met.deal.seat), ())
        # It may have come here with other hands than it takes itself to have.
        truth = rivals[rival][0] / course.reach
        worth = self.heads_up(course, truth, rivals[folded][0].sum(), False)
        return (worth + course.turn.paid[1 - course.seat] * rivals[rival][1][2]) * rivals[folded][
            1
        ][2]

    def heads_up(self, course, truth, share, acted_last):
        turn, reach = course.turn, course.reach * truth
        self.turns += 1
        if turn.seat == NOBODY or share * reach.sum() < self.rarest / 10:
            better, worse = turn.nets if course.seat else (-turn.nets[1], -turn.nets[0])
            outcomes = self.rival(reach)[1]
            return worse * outcomes[2] + (better - worse) * outcomes[1 - acted_last]
        if turn.seat == course.seat:
            taken = [it for it, chances in course.chances.items() if chances @ course.reach]
            return sum(self.heads_up(course.after(it), truth, share, False) for it in taken)
        actions = course.turns.plays(turn).values()
        return np.max([self.heads_up(course.after(it), truth, share, True) for it in actions], 0)

    def after(self, line, scene, met, action, rivals):
        seat, claims, pot = scene.seat, [*scene.claims], scene.stakes.pot + scene.legal.cost(action)
        is_last = claims.count(BETTING) == 2 and action.verb in ("fold", "see", "cover")
        is_out = claims[self.seat] != BETTING
        if is_last or (is_out and self.is_rare(rivals)):
            claims[seat] *= action.verb != "fold"
            return self.shown(pot, claims, rivals, loses_ties=seat == self.seat)
        table = played(self.rules, self.stacks, line := (*line, (seat, action))).table
        order = table.starting_with(seat)[action.verb != "look" :]
        following = scene_of(
            self.step, table, next(it for it in order if table.status[it] == "playing")
        )
        return self.worth(line, following, met.after(action), rivals)

    def shown(self, pot, claims, rivals, loses_ties):
        """What each class takes if all who are in show now."""
        taken, lower = 0, 0
        for upper in sorted({min(it, pot) for it in claims if it <= claims[self.seat]}):
            beaten = [
                it[1 - loses_ties if claims[at] >= upper else 2] for at, (_, it) in rivals.items()
            ]
            taken, lower = taken + (upper - lower) * np.prod(beaten, axis=0), upper
        return taken


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--chips", type=int, default=20)
    parser.add_argument("--rarest", type=float, default=1e-4, help="the judge values rarer lines")
    given, wins = parser.parse_args(), []
    for seat in range(3):
        responder = Responder(rules_for("brag", {}), (given.chips,) * 3, seat, given.rarest)
        start = time.process_time()
        wins.append(responder.wins())
        took = time.process_time() - start
        print(f"p{seat + 1}: {wins[-1]:+.3f} ({responder.turns:,} turns, {took:.0f} s)", flush=True)
    print(f"Mean {np.mean(wins):.3f}")


if __name__ == "__main__":
    main()
