"""The words for the codes that events carry. A code that is missing here is read out as it is."""

from functools import lru_cache

from prial._engine.choices import Choice, Plain

# A phrase that follows a player is written as it would follow "you".
ACTS = {"in": "are in", "out": "are out", "accept": "accept the sideshow", "refuse": "refuse it"}
WAGERS = {
    "bet": "bet {chips}",
    "call": "call for {chips}",
    "raise": "raise to {to}",
    "see": "pay {chips} to see",
    "show": "pay {chips} for a show",
    "sideshow": "pay {chips} to ask for a sideshow",
    "cover": "cover the kitty with {chips}",
}
PAYMENTS = {
    "match": " to match the pot",
    "weenie": " for staying out with the best hand",
    "forfeit": " as a forfeit",
    "sweep": " for winning all three stakes",
}
STATUSES = {
    "folded": "lose the sideshow, and must fold",
    "beaten": "are beaten, with no cards left to turn",
    "eliminated": "are out of the game",
}
TURNED_UP = {"put": "The dealer is paid for ", "take": "The dealer pays out for "}
VERDICTS = {
    "worst": "the worst hand",
    "low": "the lowest hand",
    "upcard": "the highest face-up card",
    "thirty-one": "the best total",
}
ANNOUNCEMENTS = {
    "all-out": "Nobody is in.",
    "cannot-beat": "have nothing as good, and so no hand to show.",
    "unbeaten": "have the best hand: nobody could match it.",
    "ghost-beaten": "The ghost is beaten.",
    "ghost-unbeaten": "Nobody beats the ghost.",
    "last-deal": "The game is undecided after {deals}, so the pot is divided.",
    "last-round": "After {rounds}, the turns stop.",
    "no-point": "No point is marked.",
    "pot-stays": "The pot holds {chips} for the next deal.",
    "reprieve": "That would put everyone out, so no life is lost.",
    "wild-rank": "{rank} are wild.",
}


_IRREGULAR = {"are": "is", "have": "has", "pass": "passes"}


@lru_cache(maxsize=4096)
def says(name: str, phrase: str) -> str:
    """Puts a player before a phrase, and makes the verb agree."""
    verb, space, rest = phrase.partition(" ")
    return f"{name} {verb if name == 'You' else _IRREGULAR.get(verb, verb + 's')}{space}{rest}"


def catch(choice: Choice) -> str:
    weenie = isinstance(choice, Plain) and choice.verb == "out" and choice.risk
    return "; if all do, the best hand pays" if weenie else ""


def spaced(code: str) -> str:
    return code.replace("-", " ")
