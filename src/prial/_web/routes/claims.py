"""The routes by which someone gets back into their seat from another browser."""

from fastapi import APIRouter, Request

from prial._evening.hosted import claims
from prial._web.http import models
from prial._web.http.auth import Seated, Stranger, as_player, registry_of

router = APIRouter(prefix="/api/tables/{table}", responses=models.REFUSALS)


@router.post("/seats/{seat}/claims")
async def claim_a_seat(request: Request, caller: Stranger, seat: int) -> models.MadeClaim:
    """The token opens the seat once the claim is granted, which must be within five minutes."""
    live, rates = caller.live, registry_of(request).rates
    rates.claims.take((live.id, caller.address))
    async with live.held() as table:
        claims.check_may_ask(table, seat, caller.address, live.clock.wall())
        rates.claims_at_a_table.take(live.id)
        claim, token = claims.ask(table, seat, caller.address, live.clock.wall())
    return models.MadeClaim(claim=claim, token=token, version=live.version)


@router.post("/claims/{claim}/approve")
async def grant_a_claim(request: Request, caller: Seated, claim: str) -> models.Version:
    """The seat's holder hands over everything. The host can give only its name and its chips."""
    async with as_player(request, caller) as (table, seat):
        claims.approve(table, seat, claim, caller.live.clock.wall())
    return models.Version(version=caller.live.version)


@router.delete("/claims/{claim}")
async def refuse_a_claim(request: Request, caller: Seated, claim: str) -> models.Version:
    """For the seat's holder, or the host. Its address may not ask again for five minutes."""
    async with as_player(request, caller) as (table, seat):
        claims.refuse(table, seat, claim, caller.live.clock.wall())
    return models.Version(version=caller.live.version)
