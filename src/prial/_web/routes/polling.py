"""The socket's messages, one to a request, for a network that blocks WebSockets."""

import asyncio
from secrets import token_urlsafe

from fastapi import APIRouter, Request, Response

from prial._evening.hosted.holders import Holder
from prial._web.http import models
from prial._web.http.auth import Anyone, registry_of
from prial._web.http.replies import json_reply
from prial._web.routes.waiting import wait_until
from prial._web.tables.caller import Caller
from prial._web.updates.messages import OpenPage

router = APIRouter(prefix="/page", include_in_schema=False)


class Poll(models.Body):
    cursor: str | None = None  # from the last reply


class Cursors:
    """The pages that are between one poll and the next. Each cursor serves once."""

    def __init__(self) -> None:
        self._pages: dict[tuple[int, Holder, str | None], tuple[OpenPage, asyncio.Handle]] = {}

    def keep(self, page: OpenPage) -> str:
        live, cursor = page.caller.live, token_urlsafe(12)
        key = live.id, page.caller.holder, cursor
        timer = live.clock.call_later(
            live.timing.between_polls, lambda: self._pages.pop(key)[0].close()
        )
        self._pages[key] = page, timer
        return cursor

    def take(self, caller: Caller, cursor: str | None) -> OpenPage | None:
        page, timer = self._pages.pop((caller.live.id, caller.holder, cursor), (None, None))
        if timer:
            timer.cancel()
        return page


@router.post("/tables/{table}/news")
async def news(request: Request, caller: Anyone, poll: Poll) -> Response:
    """A cursor that is not known, as after a lost reply or a restart, starts afresh."""
    cursors: Cursors = request.app.state["cursors"]
    if not (known := cursors.take(caller, poll.cursor)):
        registry_of(request).connections.check_room(caller.seat, caller.live.presence.connected)
    page = known or OpenPage(caller)
    try:
        await wait_until(request, page.changed, page.changed.is_set)
        message = await page.message()
    except BaseException:
        page.close()
        raise
    return json_reply(message | {"cursor": cursors.keep(page), "first": not known})
