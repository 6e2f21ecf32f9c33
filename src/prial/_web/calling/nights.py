"""Ready-made nights: the settings that one tap gives a table."""

from prial._web.data import Json


def _night(name: str, summary: str, chips: int, stakes: Json, games: dict[str, Json]) -> Json:
    settings = {"game": None, "menu": [*games], "stakes": stakes, "house_rules": games}
    return {"name": name, "summary": summary, "chips": chips, "settings": settings}


_BRAG = "three-card-brag", "four-card-brag", "five-card-brag", "nine-card-brag", "pub-crash"
_TEEN_PATTI = (
    *("diwali-teen-patti", "teen-patti-joker", "ak47", "muflis", "999", "lowest-joker"),
    *("king-little", "best-of-four", "1942"),
)
_POKER = (
    *("draw-poker", "seven-card-stud", "baseball", "follow-the-queen", "chicago", "anaconda"),
    *("iron-cross", "texas-holdem", "omaha-high-low", "indian-poker", "in-between"),
)

NIGHTS = [
    _night(
        "Pub Brag and Crash",
        "Brag with three cards to nine, Crash with its bonus, and Bastard.",
        100,
        {"ante": 1, "limit": 10},
        {game: {} for game in (*_BRAG, "bastard")},
    ),
    _night(
        "Diwali Teen Patti",
        "Teen Patti and its variations, with four blinds at most and a limit on the pot.",
        1000,
        {"ante": 1},
        {game: {"max_blind": 4, "pot_limit": 1024} for game in _TEEN_PATTI},
    ),
    _night(
        "American dealer\u2019s choice",
        "Draw, stud, wild cards, shared cards and Guts, for small bets.",
        200,
        {"ante": 1, "limit": 5},
        {game: {} for game in (*_POKER, "guts", "three-five-seven")},
    ),
]
