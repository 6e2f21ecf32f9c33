"""Brag, and the dealer's-choice games of the kitchen table.

The names below are the whole public interface. Modules and attributes that start with an
underscore are private, and may change in any release.
"""

from prial._bots import Bot, bot
from prial._cards import Card
from prial._catalogue import GAMES, Description, GameInfo, define
from prial._coach.advice import Advice, Suggestion, advise
from prial._engine.actions import Action
from prial._engine.events import Event
from prial._engine.game import Game
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.view import Player, Pot, View
from prial._errors import IllegalAction, PrialError
from prial._exploitability import Exploitability, exploitability
from prial._history.records import dumps, loads
from prial._library import new_game, rank
from prial._matches import match
from prial._matches.result import MatchError, MatchResult
from prial._odds import Odds, odds, rank_many
from prial._rankings.base import HandValue
from prial._strategy import Strategy, solve

__version__ = "0.1.0"

__all__ = [
    "GAMES",
    "Action",
    "Advice",
    "Bot",
    "Card",
    "Description",
    "Event",
    "Exploitability",
    "Game",
    "GameInfo",
    "HandValue",
    "IllegalAction",
    "LegalActions",
    "MatchError",
    "MatchResult",
    "Odds",
    "Option",
    "Player",
    "Pot",
    "PrialError",
    "Strategy",
    "Suggestion",
    "View",
    "advise",
    "bot",
    "define",
    "dumps",
    "exploitability",
    "loads",
    "match",
    "new_game",
    "odds",
    "rank",
    "rank_many",
    "solve",
]
