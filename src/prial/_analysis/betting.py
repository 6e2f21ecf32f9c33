"""A poker betting round. Each choice is met by calls, folds and one raise, and then a showdown."""

from collections.abc import Collection

import numpy as np

from prial._analysis import drawing
from prial._analysis import opponents as model
from prial._analysis.arrays import Bools, Floats, Ints, resample, share_below
from prial._analysis.endings import Ending
from prial._analysis.holdings import contests
from prial._analysis.imagining import deals_from, rows_for
from prial._analysis.opponents import Rival, believe, likelihood
from prial._analysis.reading import Reading
from prial._analysis.spot import A_BLUFF, Spot, Verdict, Worth, certain, percent
from prial._analysis.wagers import Wagers
from prial._engine.actions import Action
from prial._steps.betting import Bet
from prial._steps.dealing import Outward

_ANY_STRENGTH = np.linspace(0.02, 0.98, 25)


def _own_cards(spot: Spot, wagers: Wagers, count: int) -> tuple[Ending, list[Rival]]:
    """Everyone sees their own hand."""
    draw = drawing.plain_draw(spot.rules)
    if draw is None:
        imagined = Reading(spot, spot.rivals(), wagers).imagine()
        return imagined.ending(), [*imagined.rivals()]
    rivals = drawing.imagine_drawers(spot, draw, wagers, count)
    if draw in spot.known.position.to_come:
        return _ending(spot, drawing.my_final_values(spot, draw, rivals, count), rivals), rivals
    return _ending(spot, spot.values(np.array([spot.view.hand])), rivals), rivals


def _ending(spot: Spot, mine: Ints, rivals: list[Rival]) -> Ending:
    """For plain hands, of which the worst may take half of the pot."""

    def each_way(found: Ints) -> Ints:
        return np.array([found, (2**31 - 1) - found][: len(contests(spot.rules))])

    return Ending(each_way(mine), np.array([each_way(rival.value) for rival in rivals]))


def _facing(spot: Spot, best: Ints, rivals: Ints | int) -> Floats:
    """The strength of a card that cannot be seen, against the best of that many that can."""
    ordered = np.sort(spot.values(np.array(spot.known.unseen)[:, None]))
    return np.power(1 - share_below(ordered, best), 1 / rivals)


def _cards_outward(spot: Spot, wagers: Wagers, count: int) -> tuple[Ending, list[Rival]]:
    """The others see this seat's card, so their betting is about it."""
    players, seats = spot.view.players, spot.rivals()
    mine = spot.values(np.array(spot.known.unseen)[:, None])
    everyone = spot.rivals("playing", "folded")
    showing = {it: int(spot.values(spot.filled(players[it].cards, 1))[0]) for it in everyone}

    def strength(facing: Collection[int]) -> Floats:
        best = max([showing[seat] for seat in facing if seat != spot.seat], default=0)
        return _facing(spot, np.maximum(mine, best), len(facing))

    strengths = {seat: strength({spot.seat, *seats} - {seat}) for seat in seats}
    chances = {seat: np.ones((len(model.KINDS), len(mine))) for seat in everyone}
    for seat in everyone:
        for wager in wagers.by_seat[seat][-12:]:  # each was made against those who were in then
            chances[seat] *= likelihood([wager], strength(wager.rivals)) ** spot.skill.reading
    prior = model.PRIOR[model.KINDS]
    weights = {seat: prior * chance for seat, chance in chances.items()}
    apart = (1 - model.ALIKE) * np.prod([it.sum(axis=0) for it in weights.values()], axis=0)
    alike = model.ALIKE * prior * np.prod([*chances.values()], axis=0)
    tempers, picks = np.divmod(
        resample(spot.rng, np.vstack([alike, apart]).ravel(), count), len(mine)
    )
    rivals = []
    for seat in seats:
        ends = weights[seat][:, picks].cumsum(axis=0)
        own = (ends[:-1] < spot.rng.random(count) * ends[-1]).sum(axis=0)
        kinds = np.where(tempers < len(prior), tempers, own)
        rivals.append(Rival(seat, kinds, strengths[seat][picks], np.full(count, showing[seat])))
    return _ending(spot, mine[picks], rivals), rivals


def _cards_unseen(spot: Spot, wagers: Wagers, count: int) -> tuple[Ending, list[Rival]]:
    """Where betting is not known to follow hidden cards, it tells what kind of player each is."""
    seats, players = [spot.seat, *spot.rivals()], spot.view.players
    count = min(count, spot.count(2 * rows_for(spot.rules, len(seats)), least=6))
    in_turn = [seat for seat in spot.known.position.order if seat in seats]
    deals = deals_from(spot.known, spot.rng, {it: players[it].cards for it in in_turn}, count)
    found = np.array([deals.final(seat) for seat in seats])
    hopes = (found == found.max(axis=0)).mean(axis=(1, 2))
    chances = [np.ones((len(model.KINDS), 1)) for _ in seats[1:]]
    for seat, chance in zip(seats[1:], chances, strict=True):
        for wager in wagers.by_seat[seat][-12:]:  # each was made on different cards
            chance *= likelihood([wager], _ANY_STRENGTH).mean(axis=1, keepdims=True)
    return Ending(found[0], found[1:]), [
        Rival(seats[at], kinds, np.full(count, hopes[at] ** (1 / len(chances))), found[at, 0])
        for at, (kinds, _) in enumerate(believe(spot, chances, count), 1)
    ]


def _is_one_card_outward(spot: Spot) -> bool:
    deals = [step for step in spot.rules.plan if step.dealt or step.shared]
    return len(deals) == 1 and isinstance(deals[0], Outward) and deals[0].dealt == 1


class _Round:
    def __init__(self, spot: Spot, step: Bet) -> None:
        view, known, count = spot.view, spot.known, spot.count(1500)
        self.spot, self.step, self.wagers = spot, step, Wagers(known)
        self.secrets = any(event.seen_by for event in known.this_deal if event.kind == "deal")
        imagine = _own_cards if self.secrets and None not in spot.me.cards else _cards_unseen
        self.outward = _is_one_card_outward(spot)
        self.ending, self.rivals = (_cards_outward if self.outward else imagine)(
            spot, self.wagers, count
        )
        self.dice = spot.rng.random((3, len(self.rivals), len(self.rivals[0].kind)))
        self.pot = view.pots[0].chips
        self.chance = float(self.ending.share().mean())
        self.sure = self.ending.is_sure
        # A hand with more betting ahead of it wins less than its chance if poor, and more if good.
        self.later = any(isinstance(it, Bet) for it in known.position.to_come)
        fair = self.chance * (len(self.rivals) + 1)
        self.realised = min(1.05, max(0.65 + 0.3 * fair, self.sure)) if self.later else 1

    def _showdown(self, staying: Bools, bet: Floats | int) -> Floats:
        """The result if all who stay match this bet, as far as their chips allow."""
        me, players = self.spot.me, self.spot.view.players
        put = np.minimum(bet - me.bet, me.stack)
        # Chips beyond what this seat has paid are a side pot that it cannot win.
        pot = self.pot + put - sum(np.maximum(0, it.paid - me.paid - put) for it in players)
        for rival, stays in zip(self.rivals, staying, strict=True):
            player = players[rival.seat]
            pot = pot + stays * np.clip(me.bet + put - player.bet, 0, max(0, player.stack))
        share = self.ending.share(staying)
        return np.where(staying.any(axis=0), share * self.realised, share) * pot - put

    def _strength(self, at: int, staying: Bools) -> Floats:
        """As a rival judges it. With cards held outward, that changes as the others fold."""
        if not self.outward:
            return self.rivals[at].strength
        others = [it.value * staying[n] for n, it in enumerate(self.rivals) if n != at]
        return _facing(
            self.spot, np.max([self.ending.values[0, 0], *others], axis=0), staying.sum(axis=0)
        )

    def _yet_to_act(self) -> set[int]:
        """Those who will answer even if this seat only checks or calls."""
        at = self.spot.known.position
        acted = {seat for seat, _, _ in at.acts[at.opened_at :] if at.bets[seat] == at.stake}
        return {rival.seat for rival in self.rivals} - acted

    def play(self, bet: int) -> tuple[Floats, Bools]:
        """The outcomes of making the round's bet this much, and who stays in against it."""
        view, rules, wagers = self.spot.view, self.step, self.wagers
        raising, pot = bet > view.stake, self.pot + bet - self.spot.me.bet
        may_raise = self.spot.known.position.wagers + raising <= rules.max_raises
        waiting = self._yet_to_act()
        staying = np.ones(self.dice.shape[1:], bool)
        step: Floats = np.zeros(self.dice.shape[2])
        for at, rival in enumerate(self.rivals):
            player, (stay, bump, size) = view.players[rival.seat], self.dice[:, at]
            against = (wagers.against(rival.seat) + raising) * self.secrets
            if player.stack <= 0 or not (raising or rival.seat in waiting):
                continue
            strength = self._strength(at, staying)
            hope = model.hopes(strength, staying.sum(axis=0, dtype=float), against)
            if price := min(bet - player.bet, player.stack):
                staying[at] = stay < model.stays(rival.kind, strength, hope, price / (pot + price))
            if may_raise and player.stack > price:
                most = min(rules.limit or 3 * pot, player.stack - price)
                big = size < model.to_the_limit(rival.kind, hope)
                amount = np.where(big, most, min(most, pot / 2))
                bumps = bump < model.raises(rival.kind, strength, hope, not bet)
                step = np.maximum(step, amount * (staying[at] & bumps))
        return self._answer_raises(staying, bet, step), staying

    def _answer_raises(self, staying: Bools, bet: int, step: Floats) -> Floats:
        outcomes, me = self._showdown(staying, bet + step), self.spot.me
        if bet - me.bet < me.stack and step.any():
            largest = step == step.max()
            for raised in largest, (step > 0) & ~largest:
                if raised.any() and outcomes[raised].mean() < me.bet - bet:
                    outcomes[raised] = me.bet - bet
        return outcomes


def weigh_betting(spot: Spot, step: Bet) -> Verdict:
    this, stake = _Round(spot, step), spot.view.stake
    best = this.ending.in_words(second := [*contests(spot.rules)][-1])
    if "call" in spot.legal.verbs:
        price, (outcomes, staying) = spot.legal.cost("call"), this.play(stake)
        odds = f"the price needs {percent(price / (this.pot + price))}"
        if staying.all():
            odds = f"{best}, and {odds}"
        else:
            odds = (
                f"against those who stay, {this.ending.in_words(second, staying)}, and {odds}, or"
                " less if others call too"
            )
        worths = [
            Worth(Action("fold"), certain(0), odds),
            Worth(Action("call"), outcomes, odds),
        ]
    else:
        worths = [Worth(Action("check"), this.play(stake)[0], f"it is free, and {best}")]
    verb, pot = "raise" if stake else "bet", this.pot + stake
    bluff = this.chance * (len(this.rivals) + 1) < (0.9 if this.secrets else 1)
    sizes = [pot // 4, pot // 2, pot, 2 * pot, 4 * pot]
    if not step.limit:  # only better hands would call much more
        sizes = sizes[: 3 if this.later else 4]
    if not this.secrets:  # all can see who is ahead, so a bluff fools nobody
        sizes = [0] * (not stake) if bluff else [*sizes, 10 * pot]
    for amount in spot.with_own(verb, [stake + size for size in sizes]):
        outcomes, staying = this.play(amount)
        taken = 1 - float(staying.any(axis=0).mean())
        reason = f"{best}, and all fold to it {percent(taken)} of the time"
        worths.append(Worth(Action(verb, amount), outcomes, A_BLUFF * bluff + reason, bluff=bluff))
    barred = Action("fold") if this.sure else None
    reads = this.ending.reads(spot, [rival.seat for rival in this.rivals])
    return Verdict(worths, "chips", model.ASSUMPTION, 0.02 * this.pot, barred, reads)
