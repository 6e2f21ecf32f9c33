"""Runs the server."""

import errno
import gc
import logging
import socket
import sys
from contextlib import suppress

import uvicorn

from prial._errors import PrialError, quote
from prial._web.http.app import create_app
from prial._web.http.protocols import http_lines, socket_lines
from prial._web.tables.registry import Registry

_TICKS_TO_FULL_COLLECTION = 6000  # ten minutes


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family, backlog=4096)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise PrialError(f"Port {port} is in use. Give another with --port.") from None
        cause = getattr(error, "strerror", None) or "it is not a host's name"
        cause = cause.partition(" (while")[0]
        raise PrialError(f"Cannot listen on {quote(host)}, port {port}: {cause}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":  # drops a peer that has taken none of its data for two minutes
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 120_000)
    return listener


class Server(uvicorn.Server):
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        config = uvicorn.Config(
            create_app(registry),
            http=http_lines(registry.limits, registry.timing),
            ws=socket_lines(registry.timing),
            access_log=False,  # a table's address is its secret
            log_level="warning",
            server_header=False,
            backlog=4096,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
            ws_max_size=registry.limits.message,
            ws_per_message_deflate=False,  # which would cost each socket 60 KB or more
        )
        super().__init__(config)

    async def on_tick(self, counter: int) -> bool:
        # Every table waits for a collection. Python's own count of new objects hardly moves while
        # as many are being freed, so its collections come seldom and take 50 ms or more.
        if not gc.isenabled():
            gc.collect(1 if counter % _TICKS_TO_FULL_COLLECTION else 2)
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._registry.release_waiters()
        await super().shutdown(sockets)


def serve(registry: Registry, listener: socket.socket) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    _allow_many_files(2 * registry.limits.connections + 1000)
    server = Server(registry)
    gc.collect()
    gc.freeze()
    gc.disable()  # the server collects by the clock instead
    with suppress(KeyboardInterrupt):
        server.run([listener])


def _allow_many_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
