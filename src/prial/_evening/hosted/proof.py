"""A closed table's proof: the whole evening, with the secret that its shuffles came from."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from itertools import zip_longest
from typing import Any

from prial._cards import read_cards
from prial._engine.game import Game
from prial._engine.setup import MOST_CHIPS, check_name
from prial._engine.shuffling import Shuffler
from prial._errors import PrialError, quote, whole_number
from prial._evening.hosted.dealing import unshuffled_pack
from prial._evening.hosted.records import Answer, Start, State
from prial._evening.hosted.secrets import commitment, game_seed
from prial._history.records import check_format, field, game_from, record_of, write_record
from prial._history.text import lower_keys, read_toml

FORMAT = 1
LARGEST = 100_000_000


def write_proof(state: State, games: Iterable[tuple[Start, list[Answer]]]) -> str:
    seal, records = commitment(state.secret), []
    for start, answers in games:
        game = start.replayed(state.secret, answers)
        seal = _sealed(seal, start.seats, game, start.options)
        records.append({"_seats": start.seats, "_seal": seal, **record_of(game)})
    seats = [{"name": it.name, "bought": it.bought, "stack": it.stack} for it in state.seats]
    return write_record(
        {
            "format": FORMAT,
            "hash": commitment(state.secret),
            "secret": state.secret,
            "seal": _digest(seal, [state.chips, *([*seat.values()] for seat in seats)]),
            "buy_in": state.chips,
            "seats": seats,
            "games": records,
        }
    )


def _sealed(before: str, seats: list[int], game: Game, options: Iterable[str]) -> str:
    """Catches a change that is still legal, and pays the same."""
    record = record_of(game)
    facts = [record[key] for key in ("game", "dealer", "starting_stacks", "actions")]
    # Only the options that the file names, since a later release may add more.
    named = [[name, record["options"][name]] for name in sorted(options)]
    return _digest(before, [seats, *facts, named])


def _digest(before: str, facts: object) -> str:
    return sha256((before + json.dumps(facts, separators=(",", ":"))).encode()).hexdigest()


@dataclass
class Verified:
    hash: str
    games: int
    shuffles: int
    actions: int
    called_off: list[int]
    nets: list[tuple[str, int]]


@dataclass
class _Account:
    name: str
    bought: int
    stack: int
    won: int = 0
    seen_buying: int = 0


def verify(data: bytes, noted_hash: str | None = None) -> Verified:
    """Raises PrialError, naming the first thing that is not as it should be."""
    proof = read_toml(data, LARGEST, "proof")
    if "secret" not in proof:
        raise PrialError("This is not the proof of an evening: it has no 'secret' line.")
    check_format("proof", proof, FORMAT)
    secret, seal = _hex(proof, "secret"), _hex(proof, "hash")
    if commitment(secret) != seal:
        raise PrialError("The secret does not match the hash, so one of them was altered.")
    noted = re.sub(r"[\s-]", "", noted_hash or seal).lower()
    if len(noted) < 16 or not seal.startswith(noted):
        raise PrialError(f"This evening's hash is {seal}: give 16 or more of its digits to match.")
    buy_in = whole_number("The buy_in", proof.get("buy_in"), 1, MOST_CHIPS)
    accounts = [_account(seat, buy_in) for seat in field(proof, "seats", list)]
    found, last = Verified(seal, 0, 0, 0, [], []), None
    for number, record in enumerate(field(proof, "games", list, []), 1):
        try:
            record = _table(record, "It")
            game = game_from(record | {"packs": _packs(record, secret, number, last)})
            seats = _enter(record, game, accounts, buy_in)
            seal = _sealed(seal, seats, game, lower_keys(field(record, "options", dict, {})))
            if seal != _hex(record, "_seal"):
                raise PrialError("Its seal does not match, so an action or option was altered.")
        except PrialError as error:
            raise PrialError(f"Game {number}: {error}") from None
        last, found.games = game, number
        found.shuffles += len(record["packs"])
        found.actions += len(game._moves)
        found.called_off += [number] * (not game.is_over)
    _check_ledger(accounts, buy_in)
    rows = [[it.name, it.bought, it.stack] for it in accounts]
    if _digest(seal, [buy_in, *rows]) != _hex(proof, "seal"):
        raise PrialError("The last seal does not match: the ledger was altered, or a game cut.")
    found.nets = [(account.name, account.won) for account in accounts]
    return found


def _hex(record: dict[str, Any], key: str) -> str:
    text: str = field(record, key, str).strip().lower()
    if not re.fullmatch("[0-9a-f]{64}", text):
        raise PrialError(f"The {key.strip('_')} was altered: it is not 64 hexadecimal digits.")
    return text


def _table(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise PrialError(f"{what} must be a table, not {quote(value)}.")
    return lower_keys(value)


def _account(given: object, buy_in: int) -> _Account:
    seat = _table(given, "Each of the seats")
    bought, stack = (whole_number(f"A seat's {key}", seat.get(key)) for key in ("bought", "stack"))
    return _Account(check_name(field(seat, "name", str)), bought, stack, seen_buying=buy_in)


def _packs(record: dict[str, Any], secret: str, number: int, last: Game | None) -> list[str]:
    """The record's packs, once each is shown to be the one that the secret gives."""
    unplayed = {key: value for key, value in record.items() if key != "finishing_stacks"}
    packs: list[str] = field(record, "packs", list)
    stated = [read_cards(pack) for pack in packs]
    rules = game_from(unplayed | {"actions": []})._setup.rules
    kept = unshuffled_pack(last, rules)
    shuffler = Shuffler((read_cards(kept),) if kept else (), game_seed(secret, number))
    for at, cards in enumerate(stated):
        # Whether a reshuffle held the right cards is for the replay to say.
        among = tuple(sorted(cards)) if at else rules.pack
        for place, pair in enumerate(zip_longest(cards, shuffler.shuffle(among).peek()), 1):
            if pair[0] != pair[1]:
                raise PrialError(
                    f"Shuffle {at + 1} was altered: card {place} is {pair[0]}, and the secret"
                    f" gives {pair[1]}."
                )
    return packs


def _enter(record: dict[str, Any], game: Game, accounts: list[_Account], buy_in: int) -> list[int]:
    """Carries the game into the ledger, and returns its table seats."""
    if record_of(game)["packs"] != [" ".join(map(str, read_cards(it))) for it in record["packs"]]:
        raise PrialError("One of its shuffles has lost a card.")
    if game._table.shuffler.unused():
        raise PrialError("It has a shuffle that its actions never use.")
    seats = [
        whole_number("A seat", it, 0, len(accounts) - 1) for it in field(record, "_seats", list)
    ]
    if len(set(seats)) != len(game.stacks) or len(seats) != len(game.stacks):
        raise PrialError("Its seats are not its players.")
    for player, (seat, stack) in enumerate(zip(seats, game._setup.stacks, strict=True)):
        account, bought = accounts[seat], stack - accounts[seat].won
        if game._setup.name(player) != account.name:
            raise PrialError(f"{quote(game._setup.name(player))} is not the name of seat {seat}.")
        if stack < MOST_CHIPS:  # any more stays in the pocket
            if bought < account.seen_buying or bought % buy_in:
                raise PrialError(f"No top-up explains the {stack:,} chips of {account.name}.")
            account.seen_buying = bought
        account.won += (game.stacks[player] - stack) * game.is_over
    return seats


def _check_ledger(accounts: list[_Account], buy_in: int) -> None:
    for account in accounts:
        if account.bought < account.seen_buying or account.bought % buy_in:
            raise PrialError(f"The ledger was altered: {account.name} bought some other amount.")
        if account.stack - account.bought != account.won:
            raise PrialError(
                f"The ledger was altered: the games give {account.name} a net of {account.won:+,},"
                f" and it says {quote(account.stack - account.bought)}."
            )
