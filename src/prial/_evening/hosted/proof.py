"""A closed table's proof: the whole evening, with the secret that its shuffles came from."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from itertools import zip_longest
from typing import Any

from prial._cards import read_cards
from prial._engine.game import Game, referee_of
from prial._engine.setup import check_name
from prial._engine.shuffling import Shuffler
from prial._errors import PrialError, quote, whole_number
from prial._evening.evening import check_buy_in
from prial._evening.games import unshuffled_pack
from prial._evening.hosted.audit import CORRECTIONS, RECIPES, Account, Audit
from prial._evening.hosted.latest import Latest
from prial._evening.hosted.records import State
from prial._evening.hosted.secrets import commitment, game_seed
from prial._history.records import field, game_from, record_of, write_record
from prial._toml import check_format, lower_keys, read_toml

FORMAT = CORRECTIONS
LARGEST = 100_000_000


def write_proof(state: State, games: Iterable[Latest]) -> str:
    """In the oldest format that can hold it. Raises PrialError if the chips do not add up."""
    seal, records = commitment(state.secret), []
    came = {at: seat for at, seat in enumerate(state.seats) if seat.bought}
    places = {seat: place for place, seat in enumerate(came)}
    accounts = [Account(it.name, it.bought, it.stack) for it in came.values()]
    audit = Audit(accounts, state.chips, FORMAT)
    for played in games:
        start, game = played.start, played.game
        audit.enter(playing := [places[seat] for seat in start.seats], game)
        # As the game was stored, which may have been before some of its options existed.
        record = record_of(game) | {"options": start.options}
        seal = _sealed(seal, playing, game, record)
        records.append({"_seats": playing, "_seal": seal, **record})
    audit.finish()
    has_recipes = any("recipe" in record for record in records)
    seats = [{"name": it.name, "bought": it.bought, "stack": it.stack} for it in accounts]
    return write_record(
        {
            "format": max(audit.format_needed, RECIPES * has_recipes),
            "hash": commitment(state.secret),
            "secret": state.secret,
            "seal": _digest(seal, [state.chips, *([*seat.values()] for seat in seats)]),
            "buy_in": state.chips,
            "seats": seats,
            "games": records,
        }
    )


def _sealed(before: str, seats: list[int], game: Game, written: dict[str, Any]) -> str:
    """Catches a change that is still legal, and pays the same."""
    record = record_of(game)
    facts = [record[key] for key in ("dealer", "starting_stacks", "actions")]
    # These are as the file has them, since a later release may add to them, or spell them anew.
    options = lower_keys(field(written, "options", dict, {}))
    called = written.get("recipe") or record["game"]
    return _digest(before, [seats, called, *facts, sorted(options.items())])


def _digest(before: str, facts: object) -> str:
    text = json.dumps(facts, separators=(",", ":"), sort_keys=True, default=str)
    return sha256((before + text).encode()).hexdigest()


@dataclass
class Verified:
    hash: str
    games: int
    shuffles: int
    actions: int
    called_off: list[int]
    nets: list[tuple[str, int]]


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
    buy_in = check_buy_in(proof.get("buy_in"))
    accounts = [_account(seat) for seat in field(proof, "seats", list)]
    audit = Audit(accounts, buy_in, proof["format"])
    found, last = Verified(seal, 0, 0, 0, [], []), None
    for number, record in enumerate(field(proof, "games", list, []), 1):
        try:
            record = _table(record, "It")
            game = game_from(record | {"packs": _packs(record, secret, number, last)})
            _check_packs_used(record, game)
            seats = field(record, "_seats", list)
            audit.enter(seats, game)
            seal = _sealed(seal, seats, game, record)
            if seal != _hex(record, "_seal"):
                what = (
                    "an action, an option or its recipe"
                    if "recipe" in record
                    else "an action or option"
                )
                raise PrialError(f"Its seal does not match, so {what} was altered.")
        except PrialError as error:
            raise PrialError(f"Game {number}: {error}") from None
        last, found.games = game, number
        found.shuffles += len(record["packs"])
        found.actions += len(referee_of(game).moves)
        found.called_off += [number] * (not game.is_over)
    audit.finish()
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


def _account(given: object) -> Account:
    seat = _table(given, "Each of the seats")
    bought, stack = (whole_number(f"A seat's {key}", seat.get(key)) for key in ("bought", "stack"))
    return Account(check_name(field(seat, "name", str)), bought, stack)


def _packs(record: dict[str, Any], secret: str, number: int, last: Game | None) -> list[str]:
    """The record's packs, once each is shown to be the one that the secret gives."""
    unplayed = {key: value for key, value in record.items() if key != "finishing_stacks"}
    packs: list[str] = field(record, "packs", list)
    stated = [read_cards(pack) for pack in packs]
    rules = referee_of(game_from(unplayed | {"actions": []})).setup.rules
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


def _check_packs_used(record: dict[str, Any], game: Game) -> None:
    if record_of(game)["packs"] != [" ".join(map(str, read_cards(it))) for it in record["packs"]]:
        raise PrialError("One of its shuffles has lost a card.")
    if referee_of(game).table.shuffler.unused():
        raise PrialError("It has a shuffle that its actions never use.")
