"""The page's WebSocket. It only carries news: the page acts through the same routes as a script."""

import asyncio
from contextlib import closing, suppress
from urllib.parse import urlsplit

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from prial._errors import PrialError
from prial._web.http.auth import address_of, registry_of
from prial._web.http.errors import status_of
from prial._web.http.limits import Buckets
from prial._web.updates.messages import OpenPage

router = APIRouter()


class Greeting(BaseModel):
    """The link and token come in a message, because addresses end up in logs."""

    table: str
    token: str | None


@router.websocket("/page/socket")
async def keep_told(socket: WebSocket) -> None:
    if not _is_from_our_page(socket):
        await socket.close(1008)
        return
    with suppress(WebSocketDisconnect, TimeoutError):
        await socket.accept()
        try:
            await _converse(socket)
        except PrialError as error:
            await _refuse(socket, error)


def _is_from_our_page(socket: WebSocket) -> bool:
    """Browsers always give an origin, and only they could be tricked by another site."""
    origin, public = socket.headers.get("origin"), urlsplit(registry_of(socket).public_url or "")
    ours = {socket.headers.get("host", "").lower(), public.netloc.lower()}
    return origin is None or origin.lower().partition("://")[2] in ours - {""}


async def _converse(socket: WebSocket) -> None:
    registry, address = registry_of(socket), address_of(socket)
    with registry.connections.one_from(address):
        greeting = await _greeting(socket)
        caller = await registry.caller(address, greeting.table, greeting.token)
        registry.connections.check_room(caller.seat, caller.live.presence.connected)
        with closing(OpenPage(caller)) as page:
            tasks = [asyncio.create_task(job(socket, page)) for job in (_listen, _tell, _watch)]
            try:
                ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                next(task for task in tasks if task in ended).result()
            finally:
                for task in tasks:
                    if not task.cancel():
                        task.exception()


async def _greeting(socket: WebSocket) -> Greeting:
    registry = registry_of(socket)
    try:
        async with registry.clock.timeout(registry.timing.greeting):
            return Greeting.model_validate_json(await _hear(socket))
    except ValidationError:
        raise PrialError(
            'A socket must begin with {"table": LINK, "token": TOKEN or null}.'
        ) from None


async def _listen(socket: WebSocket, page: OpenPage) -> None:
    """A page asks for a sign of life when it has heard nothing for a while."""
    registry = registry_of(socket)
    pings = Buckets(
        registry.limits.pings, registry.clock, "This socket has sent too many messages."
    )
    while await _hear(socket) == "ping":
        pings.take(None)
        page.changed.set()
    raise PrialError("After its greeting, a socket takes only the word ping.")


async def _tell(socket: WebSocket, page: OpenPage) -> None:
    while await page.changed.wait():
        message = await page.message()
        page.sending_since = page.caller.live.clock.now()
        await socket.send_text(to_json(message).decode())
        page.sending_since = None


async def _watch(socket: WebSocket, page: OpenPage) -> None:
    """Ends if the page stops reading. A timer for each message would cost more than sending it."""
    clock, patience = page.caller.live.clock, page.caller.live.timing.stuck_reader
    while (taken := clock.now() - (page.sending_since or clock.now())) < patience:
        await clock.sleep(patience - taken)


async def _hear(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""


async def _refuse(socket: WebSocket, error: PrialError) -> None:
    registry, status = registry_of(socket), status_of(error)
    async with registry.clock.timeout(registry.timing.stuck_reader):
        await socket.send_text(to_json({"error": str(error), "status": status}).decode())
        await socket.close(4000 + status)
