"""Which cards are wild: reading the terms as people say them, and working them out at a table."""

import re
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache

from prial._cards import (
    ACE,
    JOKER,
    PACK,
    PIPS,
    RANK_NAMES,
    RANKS,
    SUIT_NAMES,
    Card,
    Cards,
    card_name,
    of_ranks,
    pips_of,
    plain,
    rank_plural,
)
from prial._errors import PrialError, nearest, quote
from prial._rankings.base import Board
from prial._words import all_of, capital

LONGEST = 1200
QUEEN = 12

_NAMED = {"deuces": of_ranks("2"), "ak47": of_ranks("AK47"), "joker": frozenset({JOKER})}
_FIXED = _NAMED | {it: of_ranks(it) for it in RANKS} | {str(it): frozenset({it}) for it in PACK}
CHANGING = {
    "cut": "the rank of any card that is cut",
    "beside-cut": "the ranks on either side of any card that is cut",
    "last-shared": "the rank of the last shared card",
    "after-queen": "the rank dealt face up next after the latest queen",
    "lowest": "the lowest rank in your hand",
    "highest": "the highest rank in your hand",
    "lowest-down": "the rank of your lowest face-down card",
}
PERSONAL = frozenset({"lowest", "highest", "lowest-down"})
OWN_CARDS = frozenset({"lowest", "highest"})  # the terms that ask nothing of the table

_RANK_WORDS = {"10": "T", "deuce": "2", "trey": "3"} | {rank.lower(): rank for rank in RANKS}
_RANK_WORDS |= dict(zip(RANK_NAMES, RANKS, strict=True))
_PHRASES = {
    "beside (?:the )?cut": "beside-cut",
    "last shared": "last-shared",
    "after (?:the )?queen": "after-queen",
    "lowest (?:face )?down|low(?:est)? hole": "lowest-down",
    "ak ?47": "ak47",
    "jokers?|jk": "joker",
    "one eyed jacks?": "Jh,Js",
    "suicide kings?": "Kh",
} | {term: term for term in ("deuces", "cut", "lowest", "highest")}
_RANK = "|".join(sorted(_RANK_WORDS, key=len, reverse=True))
_TERM = re.compile(
    rf"(?:(?P<phrase>{'|'.join(_PHRASES)})"
    r"|(?P<cards>(?:(?:10|[2-9tjqka])[cdhs])+)"
    rf"|(?:(?P<colour>red|black) )?(?P<rank>{_RANK})(?:'?e?s)?"
    rf"(?: of (?P<suit>{'|'.join(SUIT_NAMES)}))?"
    r"|and|the|all|is|are|wilds?|cards?)(?: |$)"
)
_COLOURS = {"red": "dh", "black": "cs"}


class Wilds:
    """The terms of a `wild` option, once `read_wild` has made them plain."""

    def __init__(self, text: str) -> None:
        self.text, self.terms = text, () if text == "none" else tuple(text.split(","))
        self.fixed = frozenset[Card]().union(*[_FIXED.get(term, ()) for term in self.terms])
        self.changing = frozenset(self.terms).intersection(CHANGING)
        # A ranking is given a joker in place of each card that is wild only for now.
        self.ranked = self.fixed | {JOKER} if self.changing else self.fixed

    def __reduce__(self) -> tuple[object, ...]:
        return wilds_named, (self.text,)

    def __bool__(self) -> bool:
        return bool(self.terms)

    def for_all(self, board: Board, shared: int) -> frozenset[Card]:
        """Those that are wild in every hand, in a game that has that many shared cards."""
        cut, ranks = [PIPS[card] for card in board.cut if card != JOKER], set()
        if "cut" in self.changing:
            ranks.update(cut)
        if "beside-cut" in self.changing:
            ranks.update((pips - 2 + way) % 13 + 2 for pips in cut for way in (-1, 1))
        if "last-shared" in self.changing and len(board.shared) == shared:
            ranks.update(PIPS[card] for card in board.shared[-1:])
        if "after-queen" in self.changing:
            queens = [at for at, card in enumerate(board.turned) if PIPS[card] == QUEEN]
            after = board.turned[queens[-1] + 1 :] if queens else ()
            ranks.update(PIPS[card] for card in after[:1])
        return self.fixed.union([card for card in PACK if PIPS[card] in ranks] if ranks else ())

    def personal(self, naturals: Cards, face_up: Set[Card]) -> Cards:
        """Those of a player's own cards, not wild for all, that are wild for them."""
        held, ranks = [PIPS[card] for card in naturals], set()
        if "lowest" in self.changing:
            ranks.add(min(held, default=0))
        if "highest" in self.changing:
            ranks.add(max(held, default=0))
        if "lowest-down" in self.changing:
            ranks.add(min((PIPS[card] for card in naturals if card not in face_up), default=0))
        return tuple([card for card in naturals if PIPS[card] in ranks])

    @property
    def sentence(self) -> str:
        if self.text == "joker":
            return "A joker is added to the pack, and is wild."
        things = [words for term in self.terms for words in _in_words(term)]
        one = len(things) == 1 and things[0].startswith("the ")
        return f"{capital(all_of(things))} {'is' if one else 'are'} wild." if things else ""

    def explain(self) -> str:
        """The sentence, and the finer points of its terms."""
        notes = {
            "beside-cut": "The ace lies between the king and the two.",
            "last-shared": "Until that card is dealt, it makes nothing wild.",
            "after-queen": "While that queen has no card after it, she makes no rank wild.",
        }
        said = [self.sentence, *[notes[term] for term in self.terms if term in notes]]
        if self.changing & PERSONAL:
            said.append(
                "Aces are high for this, and cards that are wild for everyone are passed over. What"
                " is wild for you alone is wild only among your own cards.†"
            )
        return " ".join(said)


@lru_cache(maxsize=256)
def wilds_named(text: str) -> Wilds:
    return Wilds(text)


NO_WILDS = wilds_named("none")


def _in_words(term: str) -> list[str]:
    if term in CHANGING:
        return [CHANGING[term]]
    if term == "ak47":
        return [rank_plural(pips) for pips in (ACE, 13, 4, 7)]
    cards = sorted(_FIXED[term])
    return [f"the {card_name(cards[0])}" if len(cards) == 1 else rank_plural(PIPS[cards[0]])]


def cards_spelt_out(text: str) -> str:
    """A plain `wild`, with Js as jack-of-spades, which reads back the same."""
    return re.sub(
        r"\b[2-9TJQKA][cdhs]\b", lambda it: card_name(Card(it[0])).replace(" ", "-"), text
    )


def read_wild(value: object) -> str:
    """The plain form of a `wild` option, however it was typed."""
    if isinstance(value, list | tuple) and len(value) <= len(_FIXED):
        value = ",".join(it if isinstance(it, str) else quote(it) for it in value)
    typed = value if isinstance(value, str) else quote(value)
    if len(typed) > LONGEST:
        raise PrialError(f"The option wild may be at most {LONGEST:,} characters long.")
    text = plain(typed).replace("\u2019", "'").replace("&", " and ")
    text = re.sub(r"[-\s_,+;/.]+", " ", text).strip()
    if text in ("none", "no", "nothing"):
        return "none"
    terms = [*dict.fromkeys(_terms(text))]
    if not terms:
        raise PrialError(f"The option wild names no cards in {quote(typed)}. For none, say none.")
    _refuse_plurals(typed, text)
    return ",".join(terms)


def _terms(text: str) -> Iterator[str]:
    at = 0
    while at < len(text):
        if not (match := _TERM.match(text, at)):
            word = text[at:].split()[0]
            guess = nearest(word, [*_NAMED, *CHANGING, *map(rank_plural, range(2, ACE + 1))])
            raise PrialError(
                f"The option wild must name cards, and {quote(word)} names none. "
                + (f"Did you mean {guess}?" if guess else _EXAMPLES)
            )
        at = match.end()
        yield from _read_term(match)


_EXAMPLES = "Give none, deuces, joker or ak47, or ranks and cards, as in 3,9 or Jc."


def _read_term(match: re.Match[str]) -> Iterable[str]:
    if phrase := match["phrase"]:
        return next(it for way, it in _PHRASES.items() if re.fullmatch(way, phrase)).split(",")
    if match["cards"]:
        return [str(Card(it)) for it in re.findall("(?:10|.).", match["cards"])]
    if not match["rank"]:
        return ()
    suits = (match["suit"] or "")[:1] or _COLOURS.get(match["colour"])
    return [_RANK_WORDS[match["rank"]] + suit for suit in suits or [""]]


def _refuse_plurals(typed: str, text: str) -> None:
    """In a sentence, "3s and 9s" is as likely to mean two ranks as two spades."""
    cards = re.findall(r"(?<!red )(?<!black )\b(10|[2-9tjqka])([cdhs])\b", text)
    if " and " in text and {suit for _, suit in cards} == {"s"}:
        ranks = [_RANK_WORDS[rank] for rank, _ in cards]
        every = all_of(rank_plural(pips_of(rank)) for rank in ranks)
        spades = all_of(f"the {card_name(Card(rank + 's'))}" for rank in ranks)
        raise PrialError(
            f"The option wild can be read in two ways in {quote(typed)}. For all the {every},"
            f" write {','.join(ranks)}. For {spades} alone, write {'s,'.join(ranks)}s."
        )
