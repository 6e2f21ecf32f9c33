"""Reads from a game's own rules and an observation's plan all that the compiled code needs."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prial._analysis.valuers import valuer_of
from prial._cards import WITH_JOKER
from prial._catalogue import written
from prial._engine.actions import WITH_AMOUNT
from prial._engine.rules import GameLike, Rules, find_game
from prial._errors import PrialError
from prial._rankings.wilds import CHANGING
from prial._steps.betting import Bet
from prial._steps.chaal import Chaal
from prial._steps.dealing import Blind
from prial._words import all_of
from prial.research._frame import Frame, defaults, frame_for
from prial.research._tensor import STATUSES, Plan, Tensor
from prial.research.batch._records import CELLS, NUMBERS, PIECES, RULES, VERBS

GAMES = ("three-card-brag", "teen-patti", "indian-poker")
# These change only the pack or the ranking, which are taken from the rules as they are.
_OF_HANDS = ("wild", "top_prial", "wild_rule", "ace_low_run", "muflis", "ranks", "suits")
_ADVICE = "prial.research.pettingzoo has every game and option."


def checked_frame(
    game: GameLike, players: object, chips: object, options: Mapping[str, object]
) -> Frame:
    found = find_game(game)
    if found.reference() not in GAMES:
        raise PrialError(f"Batch plays only {all_of(GAMES)}, not {found.id}. {_ADVICE}")
    frame = frame_for(game, players, chips, None, options)
    for name, value in frame.rules.values.items():
        lacked = name not in (*NUMBERS, *_OF_HANDS) and value != defaults(found)[name]
        if lacked or (name == "wild" and CHANGING.keys() & value.split(",")):
            raise PrialError(f"Batch lacks the option {name}={written(value)}. {_ADVICE}")
    return frame


def held(rules: Rules) -> int:
    return sum(step.dealt for step in rules.plan)


def rules_of(frame: Frame, plan: Plan) -> NDArray[Any]:
    rules, names, records = frame.rules, frame.actions.names, np.zeros(1, RULES)
    record, plain = records[0], [name for name in names if " " not in name]
    for name in NUMBERS:
        record[name] = rules.values.get(name, 0)
    record["blind"] = bool((dealing := rules.step_of(Blind)) and dealing.blind)
    record["is_poker"], record["is_chaal"] = bool(rules.step_of(Bet)), bool(rules.step_of(Chaal))
    record["seats"], record["held"], record["cards"] = frame.players, held(rules), len(rules.pack)
    record["recalled"], record["first_amount"] = plan.recalled, len(plain)
    record["stacks"][: frame.players] = frame.setup.stacks
    record["column"][: len(plain)] = [plan.verbs.get(name, -1) for name in plain]
    for field in VERBS:
        if (verb := field.rstrip("_")) not in plan.verbs:
            record[field] = -1
        elif verb in WITH_AMOUNT:
            record[field], record[f"{verb}_column"] = names.index(f"{verb} 1") - 1, plan.verbs[verb]
        else:
            record[field] = names.index(verb)
    return records


def cells_of(plan: Plan) -> NDArray[Any]:
    records = np.zeros(1, CELLS)
    for name in PIECES:
        records[name] = plan.start.get(name, -1)
    records["statuses"], records["act"] = len(STATUSES), plan.pieces["latest"].shape[1]
    records["column"] = [plan.cards.get(card, 0) for card in WITH_JOKER]
    return records


def blanks_of(frame: Frame, plan: Plan) -> Tensor:
    """For each seat, the part of its observation that never changes."""
    blanks, seats = np.zeros((frame.players, plan.size), np.float32), np.arange(frame.players)
    pieces = plan.split(blanks)
    pieces["seat"][seats, seats] = pieces["dealer"][seats, frame.setup.dealer - seats] = 1
    pieces["contest"][:] = pieces["deal"][:] = 1
    pieces["stock"][:] = len(frame.rules.pack) - frame.players * held(frame.rules)
    return blanks


def scores_of(rules: Rules) -> NDArray[np.int32]:
    """Of each hand, by its cards as the digits of a number. Better is higher."""
    size = held(rules)
    hands = np.indices((len(WITH_JOKER),) * size).reshape(size, -1)
    return np.ascontiguousarray(valuer_of(rules.ranking, size)(hands), np.int32)
