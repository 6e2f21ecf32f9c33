"""Finds out who a request is from."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Depends, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from prial._evening.hosted.controls import check_host
from prial._evening.hosted.table import HostedTable
from prial._web.http.errors import Unauthorized
from prial._web.tables.caller import Caller
from prial._web.tables.registry import Registry

_BEARER = HTTPBearer(auto_error=False, description="The token that taking a seat returned.")
Link = Annotated[str, Path(description="The table's secret id, from its link.")]
_Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def registry_of(connection: HTTPConnection) -> Registry:
    registry: Registry = connection.app.state["registry"]
    return registry


async def _stranger(request: Request, table: Link) -> Caller:
    return await registry_of(request).caller(address_of(request), table, None)


async def _anyone(request: Request, table: Link, credentials: _Credentials) -> Caller:
    # A header that is not a bearer token is a wrong token, unless it is a proxy's own password.
    header = request.headers.get("authorization")
    proxys = header is not None and header.lower().startswith("basic ")
    token = credentials.credentials if credentials else None if proxys else header
    return await registry_of(request).caller(address_of(request), table, token)


async def _seated(request: Request, table: Link, credentials: _Credentials) -> Caller:
    caller = await _anyone(request, table, credentials)
    if caller.seat is None:
        raise Unauthorized("This needs a seat's token, sent as 'Authorization: Bearer TOKEN'.")
    return caller


Stranger = Annotated[Caller, Depends(_stranger)]
Anyone = Annotated[Caller, Depends(_anyone)]
Seated = Annotated[Caller, Depends(_seated)]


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
