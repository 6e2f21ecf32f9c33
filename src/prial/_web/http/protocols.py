"""Bounds on raw connections, which Uvicorn leaves open: their number, their heads, their noise.

Each is in its requests' state as `line`, so that waiting and sending need no task of their own.
"""

import asyncio
import json
from collections import Counter
from collections.abc import Callable
from struct import pack
from time import monotonic
from typing import Any, ClassVar
from weakref import proxy

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from prial._web.http.limits import Limits, Timing

_PIPELINED = 16
_TEXT_FRAME = 0x81  # RFC 6455, section 5.2
_SOCKET_BYTES, _SOCKET_BYTES_A_SECOND = 100_000, 20


class HttpLine(HttpToolsProtocol):
    limits: ClassVar[Limits]
    timing: ClassVar[Timing]
    by_address: ClassVar[Counter[str]]
    _address: str | None = None
    _deadline: asyncio.TimerHandle | None = None
    _head_bytes, _in_head = 0, False
    on_lost: Callable[[], None] | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._address = address = self.client[0] if self.client else ""
        self.by_address[address] += 1
        if self.by_address[address] > self.limits.connections_per_address:
            self._refuse(429, "Your address has too many connections open.")
        elif len(self.connections) > 2 * self.limits.connections:
            self._refuse(429, "This server has all the connections that it can hold.")
        else:
            self._await_request(self.timing.greeting)

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        super().connection_lost(exc)
        if self.on_lost:
            self.on_lost()

    def handle_websocket_upgrade(self) -> None:
        self._release()  # from here the registry counts it
        super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        if self.transport.is_closing():
            return
        super().data_received(data)
        if self._in_head:
            self._head_bytes += len(data)
            if self._head_bytes > self.limits.head:
                self._refuse(431, f"A request's head may be at most {self.limits.head:,} bytes.")

    def on_headers_complete(self) -> None:
        self._in_head = False
        if len(self.pipeline) >= _PIPELINED:
            raise OverflowError  # which the parser answers with a 400
        self.scope["state"]["line"] = proxy(self)  # a cycle would outlast the connection
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._stop_timer()
        super().on_message_complete()

    def on_response_complete(self) -> None:
        if not self.pipeline and not self.transport.is_closing():
            self._await_request(self.timeout_keep_alive + self.timing.greeting)
        super().on_response_complete()

    def _await_request(self, seconds: float) -> None:
        self._stop_timer()
        self._in_head = True
        self._deadline = self.loop.call_later(seconds, self.transport.abort)

    def _stop_timer(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline, self._head_bytes, self._in_head = None, 0, False

    def _release(self) -> None:
        self._stop_timer()
        if (address := self._address) is not None:
            self._address = None
            self.by_address[address] -= 1
            if not self.by_address[address]:
                del self.by_address[address]

    def _refuse(self, status: int, words: str) -> None:
        body = json.dumps({"detail": words})
        fields = f"content-type: application/json\r\ncontent-length: {len(body)}"
        head = f"HTTP/1.1 {status} Refused\r\n{fields}\r\nconnection: close"
        self.transport.write(f"{head}\r\n\r\n{body}".encode())
        self.transport.close()


def http_lines(limits: Limits, timing: Timing) -> type[HttpLine]:
    """Uvicorn takes a class, so each server has one of its own."""
    return type(
        "HttpLine", (HttpLine,), {"limits": limits, "timing": timing, "by_address": Counter()}
    )


class SocketLine(WebSocketsSansIOProtocol):
    """Drops a client that has stopped reading, or that floods: each ping frame queues a pong."""

    timing: ClassVar[Timing]
    _heard, _opened = 0, 0.0
    _stuck: asyncio.TimerHandle | None = None
    on_ready: Callable[[], None] | None = None

    async def run_asgi(self) -> None:
        self.scope["state"]["line"] = self
        try:
            await super().run_asgi()
        finally:
            del self.scope["state"]["line"]

    @property
    def is_ready(self) -> bool:
        return self.writable.is_set() and not (self.close_sent or self.transport.is_closing())

    def push(self, text: bytes) -> None:
        """Sends one text frame at once. A task and the library's layers cost more than the news."""
        size = len(text)
        if size < 126:
            head = pack("!BB", _TEXT_FRAME, size)
        elif size < 1 << 16:
            head = pack("!BBH", _TEXT_FRAME, 126, size)
        else:
            head = pack("!BBQ", _TEXT_FRAME, 127, size)
        self.transport.write(head + text)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stuck = self.loop.call_later(self.timing.stuck_reader, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stuck:
            self._stuck.cancel()
        if self.on_ready:
            self.on_ready()

    def data_received(self, data: bytes) -> None:
        self._opened = self._opened or monotonic()
        self._heard += len(data)
        if self._heard > _SOCKET_BYTES + _SOCKET_BYTES_A_SECOND * (monotonic() - self._opened):
            self.transport.abort()
        else:
            super().data_received(data)


def socket_lines(timing: Timing) -> type[SocketLine]:
    return type("SocketLine", (SocketLine,), {"timing": timing})
