"""The page's WebSocket. It only carries news: the page acts through the same routes as a script."""

import asyncio
import json
from contextlib import suppress
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from fastapi import WebSocket, WebSocketDisconnect

from prial._errors import PrialError
from prial._web.http.auth import address_of
from prial._web.http.errors import status_of
from prial._web.http.limits import Buckets
from prial._web.tables.live_table import LiveTable
from prial._web.tables.registry import Caller, Registry
from prial._web.updates.broadcast import Broadcast

_BROADCASTS: WeakValueDictionary[LiveTable, Broadcast] = (
    WeakValueDictionary()
)  # while a page is open


async def serve_socket(registry: Registry, line: WebSocket) -> None:
    if not _from_our_page(line, registry):
        await line.close(1008)
        return
    with suppress(WebSocketDisconnect, TimeoutError):
        await line.accept()
        try:
            with registry.line_from(address := address_of(line)):
                async with asyncio.timeout(registry.timing.greeting):
                    link, token = _greeting(await _hear(line))
                caller = await registry.caller(address, link, token, fresh_page=True)
                registry.check_room_for(caller)
                await _converse(line, registry, caller)
        except PrialError as error:
            await line.send_json({"error": str(error), "status": status_of(error)})
            await line.close(4000 + status_of(error))


def _from_our_page(line: WebSocket, registry: Registry) -> bool:
    """Browsers always give an origin, and only they could be tricked by another site."""
    origin = line.headers.get("origin")
    ours = {
        line.headers.get("host", "").lower(),
        urlsplit(registry.public_url or "").netloc.lower(),
    }
    return origin is None or origin.lower().partition("://")[2] in ours - {""}


async def _hear(line: WebSocket) -> str:
    message = await line.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""


def _greeting(text: str) -> tuple[str, str | None]:
    """The link and token come in a message, because addresses end up in logs."""
    with suppress(ValueError, RecursionError):
        match json.loads(text):
            case {"table": str(link), "token": str() | None as token}:
                return link, token
    raise PrialError('A socket must begin with {"table": LINK, "token": TOKEN or null}.')


async def _converse(line: WebSocket, registry: Registry, caller: Caller) -> None:
    broadcast = _BROADCASTS[caller.live] = _BROADCASTS.get(caller.live) or Broadcast(caller)
    with broadcast.admitting(caller, line.state.line) as refused:
        listening = asyncio.create_task(_listen(line, registry, broadcast))
        try:
            await asyncio.wait([listening, refused], return_when=asyncio.FIRST_COMPLETED)
            raise listening.result() if listening.done() else refused.result()
        finally:
            if not listening.cancel():
                listening.exception()


async def _listen(line: WebSocket, registry: Registry, broadcast: Broadcast) -> PrialError:
    """A page asks for a sign of life when it has heard nothing for a while."""
    pings = Buckets(registry.limits.pings, "This socket has sent too many messages.")
    while await _hear(line) == "ping":
        pings.take(None)
        broadcast.ring(line.state.line)
    return PrialError("After its greeting, a socket takes only the word ping.")
