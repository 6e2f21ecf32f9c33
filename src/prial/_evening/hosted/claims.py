"""The way back into a seat from a browser that does not hold it."""

from dataclasses import replace
from math import ceil
from secrets import randbelow

from prial._errors import quote
from prial._evening.hosted import seating
from prial._evening.hosted.controls import check_open
from prial._evening.hosted.holders import reissue
from prial._evening.hosted.records import Claim, State
from prial._evening.hosted.secrets import hashed, new_token
from prial._evening.hosted.table import HostedTable
from prial._evening.refusals import Conflict, Forbidden, NotFound, TooMany
from prial._words import count

LIFE = 300  # seconds
MOST_FOR_A_SEAT = 3


def waiting(state: State) -> list[Claim]:
    return [claim for claim in state.claims if not claim.refused]


def check_may_ask(table: HostedTable, number: int, address: str, now: float) -> None:
    check_open(table)
    state = table.state
    if not 0 <= number < len(state.seats):
        raise Conflict(f"Nobody is in seat {quote(number)}.")
    if state.seats[number].bot:
        raise Conflict(f"{state.seats[number].name} is a bot, and a bot's seat cannot be claimed.")
    refused = [it for it in state.claims if it.refused and it.origin == _origin(state, address)]
    if refused and (wait := refused[0].expires - now) > 0:
        minutes = count(ceil(wait / 60), "minute")
        raise TooMany(f"The table said no to your last claim. You may ask again in {minutes}.")


def ask(table: HostedTable, number: int, address: str, now: float) -> tuple[str, str]:
    """Returns the claim's code and its token. The chat is not told, so claims cannot flood it."""
    check_may_ask(table, number, address, now)
    state, token = table.state, new_token()
    claims, origin = [it for it in state.claims if it.expires > now], _origin(state, address)
    # The oldest gives way, or a stranger's claims could keep the player's own out.
    rivals = [it for it in claims if it.seat == number and not it.refused]
    if len(rivals) >= MOST_FOR_A_SEAT:
        claims.remove(rivals[0])
    claim = Claim(_new_code(state), number, hashed(token), origin, now + LIFE)
    state.claims = (*claims, claim)
    return claim.code, token


def _origin(state: State, address: str) -> str:
    return hashed(state.secret + address)


def _new_code(state: State) -> str:
    """Short enough to read out. It is no secret, and only tells one claim from another."""
    taken = {claim.code for claim in state.claims}
    while (code := str(1000 + randbelow(9000))) in taken:
        pass
    return code


def approve(table: HostedTable, caller: int, code: str, now: float) -> None:
    state, claim = table.state, _to_answer(table, caller, code, now)
    seat = state.seats[claim.seat]
    if caller == claim.seat:
        if state.group and state.group.owner_token == seat.token_hash:
            state.group = replace(state.group, owner_token=claim.token_hash)
        seat.token_hash = claim.token_hash
        table.notice(f"{seat.name} moves to another browser.")
    else:
        if seat.left:
            seating.sit_again(table, claim.seat)
        reissue(state, claim.seat, claim.token_hash)
        table.notice(
            f"{state.seats[caller].name} lets {seat.name} back in on another browser, to play from"
            " the next game."
        )
    seating.come_back(table, claim.seat)
    state.claims = tuple([it for it in state.claims if it.seat != claim.seat or it.refused])


def refuse(table: HostedTable, caller: int, code: str, now: float) -> None:
    """One no answers all that its sender has asked, and keeps them from asking for a while."""
    state, claim = table.state, _to_answer(table, caller, code, now)
    others = [it for it in state.claims if it.origin != claim.origin]
    state.claims = (*others, replace(claim, refused=True, expires=now + LIFE))


def _to_answer(table: HostedTable, caller: int, code: str, now: float) -> Claim:
    check_open(table)
    state = table.state
    claim = next((it for it in waiting(state) if it.code == code and it.expires > now), None)
    if not claim:
        raise NotFound("There is no such claim. It may have been answered, or have run out.")
    if caller not in (claim.seat, state.host):
        name = state.seats[claim.seat].name
        raise Forbidden(f"Only {name}, or the host, can answer a claim to that seat.")
    return claim


def expire(table: HostedTable, now: float) -> None:
    table.state.claims = tuple([it for it in table.state.claims if it.expires > now])
