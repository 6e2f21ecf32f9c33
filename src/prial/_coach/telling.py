"""Reads a hand as it is told: "K K 4, p1 blind 1, p2 open 2"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from prial._cards import Card, Cards, plain
from prial._catalogue import GAMES
from prial._coach.sights import OWN, SHOWING
from prial._coach.suits import are_said, read_said, with_suits
from prial._engine.actions import SYNONYMS, VERBS
from prial._engine.events import CUT, SHARED
from prial._engine.rules import Rules
from prial._engine.setup import Setup
from prial._errors import PrialError
from prial._steps.betting import Bet
from prial._words import spelt

LONGEST = 4000
NEXT_ROUND = "/"  # among actions: the rest of a betting round was checks and calls
BY_SIZE = {7: "seven-card-brag", 9: "nine-card-brag", 13: "crash"}
SUBJECT = r"p[0-9]{1,2}|me|i|you|dealer|eldest"

_PLAYER = re.compile(r"\b(?:player|seat) ?([0-9]{1,2})\b")
_COUNTS = {spelt(number): number for number in range(2, 14)}
_PLAYERS = re.compile(
    rf"\b(?:for )?(?:([0-9]{{1,2}}|{'|'.join(_COUNTS)})[ -](?:players|handed)|heads[ -]up)\b"
)
# Each of these stands alone between commas, and so "bet 20 chips" is none of them.
_ALONE = r"(?:^|[,;] ?)(?:{})(?= ?(?:[,;.]|$))"
_POT = re.compile(_ALONE.format(r"pot (?:is |of )?([0-9]{1,12})|([0-9]{1,12}) in the pot"))
_CHIPS = re.compile(_ALONE.format(r"([0-9]{1,12}) chips(?: each)?"))
_SEAT = re.compile(_ALONE.format(r"(?:i['\u2019]?m|i am|as) (?:the )?(dealer|eldest|p[0-9]{1,2})"))
_WILD = re.compile(_ALONE.format(r"([^,;]{1,60}?)(?: is| are)? wild"))
# A stroke ends a round, unless it stands between the cards of one action.
_ROUND_ENDS = re.compile(r"/(?!\s*(?:10|[2-9tjqka])[cdhs]|\s*jk)")
_BREAKS = re.compile(r"[;\n]|\.(?:\s|$)|\b(?:and )?then\b|(?=\b(?:p[0-9]{1,2}|me)\b)")
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")
_WHOLE_CARD = re.compile(r"(?:10|[2-9tjqka])[cdhs]")
_PLACES = dict.fromkeys(("shared", "board", "flop", "turn", "river"), SHARED)
_PLACES |= {"cut": CUT, "showing": SHOWING} | dict.fromkeys(("me", "i", "you", "my"), OWN)
_PLACED = re.compile(
    rf"({'|'.join(_PLACES)}|p[0-9]{{1,2}})\b:?( (?:have|has|had|hold|hand|shows|up|is)\b)?(.+)"
)
_OPENS = re.compile(rf"(?:{'|'.join([SUBJECT, 'open', *VERBS, *SYNONYMS])})(?:e?[sd])?\b|/")
_LONGEST_NAME = 5  # words


@dataclass(frozen=True)
class Story:
    """`cards` has those of each place: the player's own in the order received, each seat's that
    were dealt face up or rolled, the shared, the cut, and as SHOWING all others that were seen."""

    setup: Setup
    cards: dict[str, Cards]
    actions: tuple[str, ...] = ()
    step: str | None = None  # a later kind of decision, reached by everyone playing quietly
    assumed: tuple[str, ...] = ()


@dataclass
class Telling:
    """What was typed, sorted but not yet checked."""

    game: str | None = None
    players: int | None = None
    seat: str | None = None
    chips: int | None = None
    pot: int | None = None
    wild: str | None = None
    cards: dict[str, str] = field(default_factory=dict)  # by place
    actions: list[str | int] = field(default_factory=list)  # a number: so many were shared by then

    def add_cards(self, place: str, text: str) -> None:
        if text.strip():
            self.cards[place] = f"{self.cards.get(place, '')} {text}".strip()

    def add_actions(self, text: str) -> None:
        for part in _parts(_tidy(text)):
            self._add(part)

    def add_all(self, text: str) -> None:
        """It may start with a game's name, and then with the player's cards."""
        self.game, text = _game_in(self._without_the_table(_tidy(text)).strip(" ,;"))
        for number, part in enumerate(_parts(text)):
            if number or _OPENS.match(part) or _PLACED.match(part):
                self._add(part)
            else:
                self.add_cards(OWN, part)

    def _without_the_table(self, text: str) -> str:
        """Takes out what it says of the players, the chips and the wild cards."""

        def take(phrase: re.Pattern[str]) -> str | None:
            nonlocal text
            if not (found := phrase.search(text)):
                return None
            text = text[: found.start()] + text[found.end() :]
            return found[found.lastindex] if found.lastindex else "2"  # which is heads up

        players, chips, pot, self.seat = map(take, (_PLAYERS, _CHIPS, _POT, _SEAT))
        self.players, self.chips, self.pot = (
            None if it is None else _COUNTS.get(it) or int(it) for it in (players, chips, pot)
        )
        self.wild = take(_WILD)
        return text

    def _add(self, part: str) -> None:
        placed = _PLACED.fullmatch(part)
        place, text = (_PLACES.get(placed[1], placed[1]), placed[3]) if placed else ("", "")
        # After a player comes an action, unless it is plainly cards.
        is_a_bet = text.strip().isdigit() and not (placed and placed[2])
        if place not in (SHARED, CUT, SHOWING) and (is_a_bet or not are_said(text)):
            self.actions.append(part)
            return
        self.add_cards(place, text)
        if place == SHARED:
            self.actions.append(len(read_said(self.cards[SHARED]).cards))

    def game_by_size(self) -> tuple[str, str] | None:
        """The game that so many cards must mean, and a sentence that says so."""
        size = len(read_said(self.cards.get(OWN, "")).cards)
        if size not in BY_SIZE:
            return None
        game = GAMES[BY_SIZE[size]]
        return game.id, f"With {spelt(size)} cards, the game is taken to be {game.name}."

    def story(self, setup: Setup, step: str | None = None) -> Story:
        rules, said = setup.rules, {place: read_said(it) for place, it in self.cards.items()}
        if not rules.rankings and OWN in said and SHOWING not in said:  # nobody has a hand
            said[SHOWING] = said.pop(OWN)
        texts = " ".join(it for it in self.actions if isinstance(it, str))
        cards, assumed = with_suits(rules, said, map(Card, _WHOLE_CARD.findall(texts)))
        actions: list[str] = []
        for it in self.actions:
            if isinstance(it, str):
                actions.append(it)
            else:
                actions += [NEXT_ROUND] * (_rounds_before(rules, it) - actions.count(NEXT_ROUND))
        return Story(setup, cards, tuple(actions), step, (assumed,) * bool(assumed))


def _tidy(text: str) -> str:
    if len(text) > LONGEST:
        raise PrialError(f"A hand may be told in at most {LONGEST:,} characters.")
    return _PLAYER.sub(r"p\1", re.sub(r"[^\S\n]+", " ", _THOUSANDS.sub("", plain(text))))


def _parts(text: str) -> Iterator[str]:
    """A comma parts actions, unless cards follow it."""
    for stretch in _BREAKS.split(_ROUND_ENDS.sub(f";{NEXT_ROUND};", text)):
        parts: list[str] = []
        for part in filter(None, (it.strip() for it in stretch.split(","))):
            if parts and are_said(part):
                parts[-1] += f", {part}"
            else:
                parts.append(part.removeprefix("and ").removesuffix(" and"))
        yield from parts


def _game_in(text: str) -> tuple[str | None, str]:
    """The game that it starts by naming, and the rest."""
    words = [*re.finditer(r"[^\s,:;]+", text[:200])][:_LONGEST_NAME]
    for word in reversed(words):
        name, rest = text[: word.end()], text[word.end() :]
        if name in GAMES and not _OPENS.fullmatch(name) and not _is_a_hand(name, rest):
            return GAMES[name].id, rest.lstrip(" ,:;")
    return None, text


def _is_a_hand(name: str, rest: str) -> bool:
    """999 is three nines, but "999, K 4 2" is a hand in the game of that name."""
    is_one_by_one = "," in name or min(map(len, name.split())) == 1
    after = next(_parts(rest[1:]), "") if rest.startswith((",", ":", ";")) else ""
    return are_said(name) and (is_one_by_one or not are_said(after))


def _rounds_before(rules: Rules, shared: int) -> int:
    """The betting rounds that are over, once so many shared cards have come."""
    rounds = 0
    for step in rules.plan:
        if (shared := shared - step.shared) <= 0:
            break
        rounds += isinstance(step, Bet)
    return rounds
