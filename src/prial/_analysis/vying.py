"""Brag's betting. Each choice is followed by several plans, played out in imagined deals."""

from dataclasses import dataclass
from itertools import chain, product

import numpy as np

from prial._analysis import opponents as model
from prial._analysis.arrays import Bools, Floats, Ints, pot_share
from prial._analysis.opponents import Rival, imagine_holders
from prial._analysis.spot import Spot, Verdict, Worth, certain, percent
from prial._analysis.wagers import Wagers
from prial._engine.actions import Action
from prial._steps.vying import Vying

ROUNDS, NEVER = 5, 99
# After this turn: the turn on which to fold, the first on which to see, what each bet multiplies
# the price by, and whether to fold to a raise.
PLANS = (
    (1, NEVER, 1, False),
    (3, 1, 1, True),
    (3, 1, 1, False),
    (NEVER, 1, 1, False),
    (NEVER, 3, 2, False),
    (NEVER, NEVER, 4, False),
)
# A blind player who looks will choose a plan by which of these bands the hand falls in.
BANDS = 0.45, 0.65, 0.78, 0.88, 0.96


@dataclass(frozen=True)
class Line:
    """A first action, with a plan for the turns after it."""

    action: Action
    cost: float
    price: float  # the full price that it leaves for the next player
    blind_turns: int
    plan: tuple[int, int, int, bool]


def _imagine(spot: Spot, step: Vying, wagers: Wagers, count: int) -> tuple[Ints, list[Rival]]:
    seats = spot.rivals("playing", "covered")
    return imagine_holders(spot, seats, wagers.by_seat, count, step.chosen_from)


class _Playout:
    """Every line in every imagined deal at once: a row for each line, a column for each deal."""

    def __init__(
        self,
        spot: Spot,
        step: Vying,
        wagers: Wagers,
        rivals: list[Rival],
        mine: Ints,
        lines: list[Line],
    ) -> None:
        players = spot.view.players
        self.spot, self.step, self.rivals, self.mine, self.lines = spot, step, rivals, mine, lines
        shape = len(lines), len(mine)

        def each(numbers: list[float] | float) -> Floats:
            return np.zeros(shape, np.float32) + np.array(numbers, np.float32).reshape(-1, 1)

        self.spent = each([line.cost for line in lines])
        self.price = self.my_price = each([line.price for line in lines])
        self.pot = self.spent + spot.view.pot
        self.blind_turns = np.array([[line.blind_turns] for line in lines])
        self.quits, self.sees, self.growth, self.timid = np.array([it.plan for it in lines]).T[
            ..., None
        ]
        self.bets = each([float(not line.blind_turns) for line in lines]) + wagers.made_by(
            spot.seat
        )
        self.am_blind = self.blind_turns > 0
        self.going, self.staying = np.ones(shape, bool), np.ones(shape, bool)
        self.holding = [np.ones(shape, bool) for _ in rivals]
        self.betting = [np.full(shape, players[it.seat].status == "playing") for it in rivals]
        self.blind = [np.full(len(mine), players[it.seat].blind) for it in rivals]
        self.stacks = [each(players[it.seat].stack) for it in rivals]
        self.their_bets = [np.full(len(mine), wagers.made_by(it.seat), np.float32) for it in rivals]
        self.top = step.top_price or max(spot.me.stack, float(self.price.max()))

    def outcomes(self) -> Floats:
        self._open()
        for turn in range(1, ROUNDS + 1):
            for at in range(len(self.rivals)):
                self._their_turn(at)
            self._my_turn(turn)
            if not self.going.any():
                break
        else:
            self._war()
        found = [
            np.where(held, it.value, 0) for it, held in zip(self.rivals, self.holding, strict=True)
        ]
        return pot_share(self.mine, np.array(found)) * self.staying * self.pot - self.spent

    def _open(self) -> None:
        for row, line in enumerate(self.lines):
            if line.action.verb == "sideshow":
                at = max(at for at, betting in enumerate(self.betting) if betting.any())
                asked = self.rivals[at]
                accepts = ~model.THINKING[asked.kind] | (asked.strength > 0.65)
                self.holding[at][row] = self.betting[at][row] = ~accepts | (
                    asked.value >= self.mine
                )
                self.going[row] = self.staying[row] = ~accepts | (asked.value < self.mine)
            elif line.action.verb != "bet":
                self.going[row] = False

    def _bettors(self) -> Floats:
        """Besides this seat."""
        return np.sum(self.betting, axis=0, dtype=np.float32)

    def _their_turn(self, at: int) -> None:
        rival, acting = self.rivals[at], self.going & self.betting[at]
        if not acting.any():
            return
        kind, strength, others = rival.kind, rival.strength, self._bettors()
        look, stay, see, bump, size = self.spot.rng.random((5, len(kind)), np.float32)
        blind = self.blind[at] = self.blind[at] & (look > model.LOOKS[kind])
        share = np.where(blind, np.float32(0.5), np.float32(1))
        against = self.bets + sum(
            bets * self.betting[other] for other, bets in enumerate(self.their_bets) if other != at
        )
        hope, cost = model.hopes(strength, others, against), self.price * share
        staying = model.stays(kind, strength, hope, 2 * cost / (self.pot + 2 * cost))
        folds = acting & (stay > np.where(blind, model.STAYS_BLIND[kind], staying))
        acting &= ~folds
        seeing = acting & (others == 1) & ~self.am_blind & ~blind
        seeing &= see < model.sees(kind, strength, hope)
        raising = np.where(blind, model.RAISES[kind], model.raises(kind, strength, hope, False))
        big = self.step.jumps & (size < model.to_the_limit(kind, strength))
        jump = np.where(big, np.float32(1e9), np.float32(2))
        raised = np.maximum(self.price, np.minimum(self.price * jump, self.top))
        self.price = np.where(acting & ~seeing & (bump < raising), raised, self.price)
        wanted = self.price * share * np.where(seeing, np.float32(self.step.seeing_costs), 1)
        paid = np.minimum(wanted, self.stacks[at]) * acting
        self.betting[at] = self.betting[at] & ~folds & ~(acting & (self.stacks[at] < cost))
        self.holding[at] = self.holding[at] & ~folds
        self.stacks[at] -= paid
        self.pot += paid
        self.their_bets[at] += ~blind
        self.going &= ~seeing & (self._bettors() > 0)

    def _my_turn(self, turn: int) -> None:
        self.am_blind = self.blind_turns > turn
        raised = (self.timid > 0) & (self.price > self.my_price)
        folds = self.going & ((turn >= self.quits) | raised)
        self.staying &= ~folds
        self.going &= ~folds
        blind_rival = np.any(
            [b & it for b, it in zip(self.betting, self.blind, strict=True)], axis=0
        )
        seeing = self.going & (turn >= self.sees) & (self._bettors() == 1) & ~blind_rival
        growth = self.growth if self.step.jumps else np.minimum(self.growth, 2)
        higher = np.maximum(
            self.price, np.minimum(self.price * growth.astype(np.float32), self.top)
        )
        share = np.where(self.am_blind, np.float32(0.5), np.float32(1))
        wanted = np.where(seeing, self.price * self.step.seeing_costs, higher) * share
        left = self.spot.me.stack - self.spent
        paid = np.minimum(wanted, left) * self.going
        self.price = self.my_price = higher
        self.spent += paid
        self.pot += paid
        self.bets += ~self.am_blind
        self.going &= ~seeing & (left >= wanted)

    def _war(self) -> None:
        """Against players who never fold and cannot be seen, it goes on until the chips run out."""
        stubborn = [
            b & model.STUBBORN[it.kind] for b, it in zip(self.betting, self.rivals, strict=True)
        ]
        costs = [self.price * np.where(blind, np.float32(0.5), 1) for blind in self.blind]
        lasting = np.max(
            [s * k / c for s, k, c in zip(stubborn, self.stacks, costs, strict=True)], axis=0
        )
        unseen = np.any(
            [it & blind for it, blind in zip(stubborn, self.blind, strict=True)], axis=0
        )
        endless = unseen | (np.sum(stubborn, axis=0) > 1)
        mine = self.price * np.where(self.am_blind, np.float32(0.5), 1)
        left = self.spot.me.stack - self.spent
        turns = np.minimum(np.where(endless, np.minimum(lasting, 100), 2), left / mine) * self.going
        self.spent += turns * mine
        self.pot += turns * mine
        for betting, stack, cost in zip(self.betting, self.stacks, costs, strict=True):
            self.pot += np.minimum(stack, np.where(endless, turns, turns / 2) * cost) * betting


def _lines(spot: Spot, step: Vying) -> dict[Action, list[Line]]:
    """The lines that each legal choice can start. Looking opens those of a seen player."""
    view, stack, legal = spot.view, spot.me.stack, spot.legal

    def full_price(stake: int) -> int:
        return step.prices(stake, False, stack)[0]

    def betting(amount: int, blind: bool, turns: tuple[int, ...]) -> list[Line]:
        price = full_price(step.stake_after(amount, blind))
        return [Line(Action("bet", amount), amount, price, *it) for it in product(turns, PLANS)]

    def settling(verb: str, cost: int) -> list[Line]:
        plans = PLANS if verb == "sideshow" else PLANS[:1]
        return [Line(Action(verb), cost, full_price(view.stake), 0, plan) for plan in plans]

    price, most = step.prices(view.stake, spot.me.blind, stack)
    sizes = [price] if spot.me.blind else [price, 2 * price, min(most, 4 * price + 2 * view.pot)]
    lines = {
        Action("bet", it): betting(it, spot.me.blind, (1, NEVER) if spot.me.blind else (0,))
        for it in spot.with_own("bet", sizes)
    }
    for verb in legal.verbs:
        if verb not in ("look", "fold", "bet"):
            lines[Action(verb)] = settling(verb, legal.cost(verb))
    if spot.me.blind:
        price, most = step.prices(view.stake, False, stack)
        sizes = sorted({price, min(most, 3 * price)}) if price <= stack else []
        seen = [line for it in sizes for line in betting(it, False, (0,))] or settling(
            "cover", stack
        )
        if step.seeing in legal.verbs and price * step.seeing_costs <= stack:
            seen += settling(step.seeing, price * step.seeing_costs)
        lines[Action("look")] = seen
    return lines


def _best_plans(outcomes: Floats, bands: Ints) -> Floats:
    """The outcomes of the best row for each band. It is picked in one half of the deals and
    judged in the other, so that a lucky plan is not taken for a good one."""
    groups = 2 * bands + np.arange(len(bands)) % 2
    members: Bools = groups[:, None] == np.arange(2 * len(BANDS) + 2)
    picks = np.einsum("pd,dg->pg", outcomes, members.astype(outcomes.dtype)).argmax(axis=0)
    return outcomes[picks[groups ^ 1], np.arange(len(bands))]


def _outcomes(action: Action, lines: list[Line], outcomes: Floats, bands: Ints) -> Floats:
    unbanded = np.zeros_like(bands)
    if action.verb == "look":  # after which folding is a choice too
        return _best_plans(np.vstack([np.zeros_like(outcomes[:1]), outcomes]), bands)
    to_the_end = np.array([line.blind_turns == NEVER for line in lines])
    if not to_the_end.any():
        return _best_plans(outcomes, unbanded)
    looking_next = _best_plans(outcomes[~to_the_end], bands)
    return _best_plans(np.vstack([looking_next, outcomes[to_the_end]]), unbanded)


def _reason(spot: Spot, action: Action, chance: float, taken: float) -> str:
    best = f"your hand is best {percent(chance)} of the time"
    if action.verb == "look":
        return "looking is free, and lets you fold a poor hand before you pay"
    if action.verb == "fold":
        return f"it costs nothing more, and {best}"
    cost = spot.legal.cost(action)
    if action.verb in ("see", "show", "cover"):
        return f"{best}, and the price needs {percent(cost / (spot.view.pot + cost))}"
    if action.verb == "sideshow":
        return f"{best}, and it may settle one rival for the price of a bet"
    if spot.me.blind:
        return "you pay half price, and cannot be seen"
    return f"{best}, and all fold to it {percent(taken)} of the time"


def weigh_vying(spot: Spot, step: Vying) -> Verdict:
    if spot.legal.step == "sideshow":
        return _weigh_sideshow(spot, step)
    count, wagers = spot.count(900 if spot.me.blind else 600, crowd=6), Wagers(spot.known)
    (mine, rivals), lines = _imagine(spot, step, wagers, count), _lines(spot, step)
    bands = np.searchsorted(BANDS, spot.strength(mine, len(spot.me.cards)))
    playout = _Playout(spot, step, wagers, rivals, mine, [*chain(*lines.values())])
    outcomes, row = playout.outcomes(), 0
    chance = float(pot_share(mine, np.array([rival.value for rival in rivals])).mean())
    worths = [Worth(Action("fold"), certain(0), _reason(spot, Action("fold"), chance, 0))]
    for action, its_lines in lines.items():
        # The first plan gives up at once, so it wins unshown only if all fold to this bet.
        taken = 1 - float(np.any([held[row] for held in playout.holding], axis=0).mean())
        found = _outcomes(action, its_lines, outcomes[row : row + len(its_lines)], bands)
        bluff = action.verb == "bet" and chance * (len(rivals) + 1) < 0.8
        worths.append(Worth(action, found, _reason(spot, action, chance, taken), bluff=bluff))
        # In a long war the size of a bet matters little, and the largest ends it soonest.
        if len(wagers.by_seat[spot.seat]) > 6:
            worths[-1].nudge = 0.02 * min(action.amount or 0, spot.view.pot)
        row += len(its_lines)
    return Verdict(worths, "chips", model.ASSUMPTION, 0.02 * spot.view.pot)


def _weigh_sideshow(spot: Spot, step: Vying) -> Verdict:
    """Either way the betting is taken to last two more turns."""
    view = spot.view
    mine, rivals = _imagine(spot, step, Wagers(spot.known), spot.count(1500))
    asker = next(it for it in rivals if view.players[it.seat].status == "playing")
    wins, survives = pot_share(mine, np.array([it.value for it in rivals])), mine >= asker.value
    cost = 2 * step.prices(view.stake, False, spot.me.stack)[0]
    accepting = wins * (view.pot + len(rivals) * cost) - survives * cost
    refusing = wins * (view.pot + (len(rivals) + 1) * cost) - cost
    beats = f"you beat the asker {percent(float(survives.mean()))} of the time"
    worths = [
        Worth(Action("accept"), accepting, f"{beats}, and learn which for nothing"),
        Worth(Action("refuse"), refusing * (refusing.mean() > 0), f"{beats}, who must keep paying"),
    ]
    return Verdict(worths, "chips", model.ASSUMPTION, 0.02 * view.pot)
