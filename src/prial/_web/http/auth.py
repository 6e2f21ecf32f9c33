"""Finds out who a request is from."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Depends, Path, Request
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from prial._evening.hosted.controls import check_host
from prial._evening.hosted.table import HostedTable
from prial._web.http.errors import Unauthorized
from prial._web.tables.caller import Caller
from prial._web.tables.registry import Registry

Link = Annotated[str, Path(description="The table's secret id, from its link.")]
GroupLink = Annotated[str, Path(description="The group's secret id, or any of its tables'.")]


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def registry_of(connection: HTTPConnection) -> Registry:
    registry: Registry = connection.app.state["registry"]
    return registry


async def _stranger(request: Request, table: Link) -> Caller:
    return await registry_of(request).caller(address_of(request), table, None)


class _Scheme(HTTPBearer):
    """Tells /openapi.json how a token is sent."""

    def __init__(self) -> None:
        super().__init__(scheme_name="HTTPBearer", description="What taking a seat returned.")


class _GroupBearer(_Scheme):
    async def __call__(self, request: Request) -> str | None:  # type: ignore[override]
        registry_of(request).rates.address.take(address_of(request))
        return _token(request.headers.get("authorization"))


class _Bearer(_Scheme):
    """A dependency that gives the caller."""

    def __init__(self, needs_seat: bool) -> None:
        super().__init__()
        self._needs_seat = needs_seat

    async def __call__(self, request: Request, table: Link) -> Caller:  # type: ignore[override]
        token = _token(request.headers.get("authorization"))
        caller = await registry_of(request).caller(address_of(request), table, token)
        if self._needs_seat and caller.seat is None:
            raise Unauthorized("This needs a seat's token, sent as 'Authorization: Bearer TOKEN'.")
        return caller


def _token(header: str | None) -> str | None:
    """Any other header is taken whole as the token, unless it is a proxy's own password."""
    scheme, _, token = (header or "").partition(" ")
    return {"bearer": token.strip(), "basic": None}.get(scheme.lower(), header)


Stranger = Annotated[Caller, Depends(_stranger)]
Anyone = Annotated[Caller, Depends(_Bearer(needs_seat=False))]
Seated = Annotated[Caller, Depends(_Bearer(needs_seat=True))]
GroupToken = Annotated[str | None, Depends(_GroupBearer())]  # a member's, or the owner's key


@asynccontextmanager
async def as_player(request: Request, caller: Caller) -> AsyncIterator[tuple[HostedTable, int]]:
    """For a change other than an answer, which spends an allowance of its own."""
    registry_of(request).rates.changes.take((caller.live.id, caller.seat))
    async with caller.acting() as acting:
        yield acting


@asynccontextmanager
async def as_host(request: Request, caller: Caller) -> AsyncIterator[HostedTable]:
    async with as_player(request, caller) as (table, seat):
        check_host(table, seat)
        yield table
