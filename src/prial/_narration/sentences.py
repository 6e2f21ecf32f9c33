"""An event as a sentence, for one reader. The words that are particular to a game are its own."""

from collections.abc import Sequence
from functools import cache

from prial._cards import rank_plural
from prial._engine.events import Event, known
from prial._narration.cards import CardSentences, turns_up
from prial._narration.hands import made_of, score_by
from prial._narration.phrases import says, spaced
from prial._narration.voice import Line
from prial._steps.blinds import BLINDS
from prial._steps.high_low import HighOrLow
from prial._steps.showdown import SIDE_POT
from prial._words import capital, count

__all__ = ["Line", "Sentences", "method_for"]


class Sentences(CardSentences):
    def line(self, event: Event) -> Line:
        """Empty if it goes without saying."""
        self.named.clear()
        line: Line = getattr(self, method_for(event.kind))(event)
        return line

    def together(self, events: Sequence[Event]) -> str:
        """One sentence for events of one kind that came one after another."""
        first, seats = events[0], [*dict.fromkeys(it.seat or 0 for it in events)]
        if turns_up(self._at, first):
            return self.turned_up_briefly()
        if first.kind == "act" and isinstance(self._at.current, HighOrLow):
            return self._who_said_what(events)
        if first.kind == "act":
            return self._who_is_in([it.seat or 0 for it in events if it.what == "in"])
        if first.kind == "show" and first.seen_by is None:
            return f"The {spaced(first.what) if self._at.current.sets else 'hand'}s are shown."
        phrase = self._shared_phrase(events)
        if len(seats) == 1:
            return self.says(seats[0], phrase)
        return f"{self._few(seats)} {'each ' * (first.kind in ('pay', 'mark'))}{phrase}"

    def _shared_phrase(self, events: Sequence[Event]) -> str:
        first = events[0]
        if first.kind == "show":
            return "compare hands in private."
        if first.kind == "win":
            total = sum(it.amount for it in events)
            return f"divide {total:,} from the {self._rules.pot_word(first.what)}."
        if first.kind == "pay":
            payees = [*dict.fromkeys(seat for it in events for seat in it.seats)]
            to = f"{self._few(payees, subject=False)} " if payees else ""
            return f"pay {to}{first.amount:,}{' each' * (len(payees) > 1)}{self._phrase(first)}."
        return self._outcome(first)

    def _who_is_in(self, seats: Sequence[int]) -> str:
        if len(seats) > 1:
            return f"{self._few(seats)} are in."
        return self.says(seats[0], "are in alone.") if seats else "Nobody is in."

    def _who_said_what(self, events: Sequence[Event]) -> str:
        told = []
        for verb, words in self._at.current.verbs.items():
            if len(seats := [it.seat or 0 for it in events if it.what == verb]) > 1:
                told.append(f"{self._few(seats)} {words.told}.")
            elif seats:
                told.append(self.says(seats[0], f"{words.told}."))
        return " ".join(told)

    def _new_deal(self, event: Event) -> Line:
        number = f"Deal {event.amount}. " * (event.amount > 1)
        return [f"{number}{self.says(event.seat, 'deal')}."]

    def _ante(self, event: Event) -> Line:
        phrase = self._phrase(event, "ante {chips}").format(chips=f"{event.amount:,}") + "."
        alone = len(event.seats) == 1
        return [self.says(event.seats[0], phrase) if alone else says("Everyone", phrase)]

    def _compare(self, event: Event) -> Line:
        verdict, winners = self._phrase(event, f"the best {spaced(event.what)}"), event.winners
        if len(winners) > 1:
            opening = f"{self.several(winners)} tie for {verdict}"
        else:
            opening = self.says(winners[0], f"have {verdict}")
        if None in event.cards:
            return [f"{opening}, of those compared."]
        ranking = self._at.ranking(event.what)
        scores = {
            seat: score_by(ranking, held) or ()
            for seat, held in zip(event.seats, event.groups, strict=True)
        }
        best = scores[winners[0]]
        if len(winners) > 1:
            return [f"{opening}, with {ranking.name(best)}."]
        second = max((seat for seat in scores if seat not in winners), key=scores.__getitem__)
        if scores[second] != best:
            return [f"{opening}: {ranking.why(best, scores[second])}."]
        if why := self._words.get(("tie", event.what)):
            return [f"{opening}: {why}."]
        return [f"The hands tie. {self.says(second, 'lose')}, as the challenger does on a tie."]

    def winning_cards(self, event: Event) -> list[Line]:
        ranking, hands = (
            self._at.ranking(event.what),
            dict(zip(event.seats, event.groups, strict=True)),
        )
        made = {seat: made_of(ranking, known(hands[seat])) for seat in event.winners}
        return [[self.says(seat, "use "), *line] for seat, line in made.items() if line]

    def _pay(self, event: Event) -> Line:
        at, seat, chips = self._at, event.seat or 0, f"{event.amount:,}"
        if event.what != "bet":
            payee = f"{self.name(event.seats[0])} " if event.seats else ""
            all_in = ", all in" * (event.what in BLINDS and not at.stacks[seat])
            return [self.says(seat, f"pay {payee}{chips}{self._phrase(event)}{all_in}.")]
        phrase = self._action().format(
            chips=chips if event.amount else "nothing", to=f"{at.act.amount:,}"
        )
        blind = ", blind" * (at.blind[seat] and "blind" not in phrase)
        return [self.says(seat, f"{phrase}{blind}{', all in' * (not at.stacks[seat])}.")]

    def _win(self, event: Event) -> Line:
        at, seat, uncalled = self._at, event.seat or 0, 0
        if event.what == SIDE_POT and not at.open_pot():  # the last holds any that nobody matched
            others = max(paid for other, paid in enumerate(at.paid) if other != seat)
            uncalled = min(event.amount, max(0, at.paid[seat] - others))
        told = [self.says(seat, f"take back {uncalled:,} that nobody called.")] * bool(uncalled)
        if won := event.amount - uncalled:
            pot = self._rules.pot_word(event.what)
            told.append(self.says(seat, f"win {won:,} from the {pot}."))
        return [" ".join(told)] if told else []

    def _outcome(self, event: Event) -> str:
        """The phrase for a mark, a status or an announcement."""
        if event.kind == "mark":
            score, size = self._rules.score, abs(event.amount)
            assert score
            marks = f"a {score.one}" if size == 1 else f"{size:,} {score.many}"
            return f"{'mark' if event.amount > 0 else 'lose'} {marks}."
        if event.kind == "status":
            return self._phrase(event, f"are {spaced(event.what)}") + "."
        return self._phrase(event, capital(spaced(event.what)) + ".").format(
            chips=f"{event.amount:,}",
            rounds=count(event.amount, "round"),
            deals=count(event.amount, "deal"),
            rank=rank_plural(event.amount % 15).capitalize(),
        )

    def _announce(self, event: Event) -> Line:
        phrase = self._outcome(event)
        return [phrase if event.seat is None else self.says(event.seat, phrase)]

    _status = _announce

    def _mark(self, event: Event) -> Line:
        phrase, score = self._outcome(event), self._rules.score
        if score and event.amount > 0 and self._at.scores[event.seat or 0] == score.end > 1:
            phrase = f"{phrase.removesuffix('.')}, which makes {score.end}."
        return [self.says(event.seat, phrase)]


@cache
def method_for(kind: str) -> str:
    return "_" + kind.replace("-", "_")
