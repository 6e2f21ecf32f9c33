"""Runs the application under Uvicorn."""

import asyncio
import errno
import gc
import logging
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import uvicorn

from prial._errors import PrialError, quote
from prial._web.http.app import create_app
from prial._web.tables.registry import Registry

# Both are libuv. Python's own loop for Windows stops listening after one failed accept.
if sys.platform == "win32":
    from winloop import new_event_loop
else:
    from uvloop import new_event_loop

_BACKLOG = 4096


@contextmanager
def listening(host: str, port: int) -> Iterator[list[socket.socket]]:
    """The host :: is every address, those of IPv4 too."""
    with ExitStack() as opened:
        listeners = [opened.enter_context(_listen(host, port))]
        if host == "::":  # one socket for both would give IPv4 callers addresses in disguise
            listeners.append(
                opened.enter_context(_listen("0.0.0.0", listeners[0].getsockname()[1]))
            )
        yield listeners


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise PrialError(f"Port {port} is in use. Give another with --port.") from None
        cause = getattr(error, "strerror", None) or "it is not a host's name"
        cause = cause.partition(" (while")[0]
        raise PrialError(f"Cannot listen on {quote(host)}, port {port}: {cause}.") from None
    if sys.platform == "linux":  # drops a peer that has taken none of its data for two minutes
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1200_000)
    return listener


def configured(registry: Registry) -> uvicorn.Server:
    limits = registry.limits
    config = uvicorn.Config(
        create_app(registry),
        # httptools has no bound on a head, and loses the body of a request that offers HTTP/2.
        http="h11",
        h11_max_incomplete_event_size=limits.head,
        ws="websockets-sansio",
        ws_max_size=limits.message,
        ws_per_message_deflate=False,  # which would cost each socket 60 KB or more
        limit_concurrency=limits.open_connections,
        backlog=_BACKLOG,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
        access_log=False,  # a table's address is its secret
        log_level="error",  # its warnings are of callers' mistakes, which they are told of
        server_header=False,
    )
    return uvicorn.Server(config)


def run(server: uvicorn.Server, registry: Registry, listeners: list[socket.socket]) -> None:
    async def release_waiters() -> None:
        # ASGI tells an application of the end only once its last request has been answered.
        while not server.should_exit:
            await asyncio.sleep(0.1)
        registry.release_waiters()

    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        releasing = runner.get_loop().create_task(release_waiters())
        runner.run(server.serve(listeners))
        releasing.cancel()


def serve(registry: Registry, listeners: list[socket.socket]) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    # The only way that websockets can be told this. It reads it as it loads, which is yet to come.
    os.environ["WEBSOCKETS_MAX_LINE_LENGTH"] = str(registry.limits.head)
    _allow_many_files(registry.limits.open_connections + 1000)
    # At Python's default, requests that are merely waiting for the disk set off full collections.
    gc.set_threshold(200_000)
    with suppress(KeyboardInterrupt):
        run(configured(registry), registry, listeners)


def _allow_many_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
