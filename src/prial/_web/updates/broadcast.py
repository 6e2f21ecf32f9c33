"""The pages that are open at one table. What they are all told is worked out once."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from prial._errors import PrialError
from prial._web.http.protocols import SocketLine
from prial._web.http.replies import to_json
from prial._web.tables.registry import Caller
from prial._web.updates.messages import PageUpdates, SharedUpdates


@dataclass(eq=False)
class _Page:
    caller: Caller
    line: SocketLine
    feed: PageUpdates
    refused: "asyncio.Future[PrialError]" = field(default_factory=asyncio.Future)
    is_due: bool = True


class Broadcast:
    def __init__(self, caller: Caller) -> None:
        self._live, self._shared = caller.live, SharedUpdates(caller.live, caller.scheduler)
        self._pages: dict[SocketLine, _Page] = {}
        self._loop, self._telling = asyncio.get_running_loop(), False

    @contextmanager
    def admitting(self, caller: Caller, line: SocketLine) -> Iterator["asyncio.Future[PrialError]"]:
        """Keeps the page told. The future gives the reason, if ever it can be told no more."""
        page = self._pages[line] = _Page(caller, line, PageUpdates(self._shared, caller.seat))
        line.on_ready = self._tell_soon
        try:
            with self._live.connection(caller.seat, lambda: self.ring(line), page=True):
                yield page.refused
        finally:
            del self._pages[line]
            del line.on_ready

    def ring(self, line: SocketLine) -> None:
        self._pages[line].is_due = True
        self._tell_soon()

    def _tell_soon(self) -> None:
        if not self._telling:
            self._telling = True
            self._loop.call_soon(self._tell)

    def _tell(self) -> None:
        self._telling = False
        if self._live.is_changing:  # and so it will ring again
            return
        for page in self._pages.values():
            # Nothing queues: a slow reader gets one message for all that it has missed.
            if page.is_due and page.line.is_ready and not page.refused.done():
                page.is_due = False
                try:
                    page.caller.check_still_seated()
                    page.line.push(to_json(page.feed.news(self._live.table)))
                except PrialError as error:
                    page.refused.set_result(error)
                except Exception as error:
                    page.refused.set_exception(error)
        self._shared.close_round()
