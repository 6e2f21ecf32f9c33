"""What every request goes through: protective headers, the proxy's path, and bounds on its size."""

import re
from collections.abc import Callable
from functools import partial

from starlette.requests import ClientDisconnect
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from prial._errors import PrialError
from prial._recipes.language import LARGEST
from prial._web.clock import Clock
from prial._web.http.errors import HeadTooLarge, TooLarge, TooSlow, refusal
from prial._web.http.limits import Limits

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)
_NO_SNIFF, _NO_STORE = (b"x-content-type-options", b"nosniff"), (b"cache-control", b"no-store")
_PAGE_HEADERS = [
    _NO_SNIFF,
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-robots-tag", b"noindex"),
]
_DATA_HEADERS = [*_PAGE_HEADERS, _NO_STORE, (b"content-security-policy", _POLICY.encode())]
_TOKEN_HEADERS = [_NO_SNIFF, _NO_STORE]
_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")
_HISTORY = re.compile(r"/page/history(/\w+)?$")
_RECIPE = re.compile(rb'"(?:game|recipe)"\s*:\s*\{')


def page_policy(host: str) -> str:
    """Safari before 15.4 does not count a socket as 'self'."""
    return f"{_POLICY} ws://{host} wss://{host}" if _HOST.fullmatch(host) else _POLICY


def with_headers(app: ASGIApp) -> ASGIApp:
    async def protected(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_headers_for(scope, message)]
            await send(message)

        await app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    return protected


def _headers_for(request: Scope, reply: Message) -> list[tuple[bytes, bytes]]:
    if b"cache-control" in dict(reply["headers"]):  # one of the page's files, with its own policy
        return _PAGE_HEADERS
    # No browser opens a reply as a page, or embeds it, if its request had a token.
    has_token = dict(request["headers"]).get(b"authorization", b"").startswith(b"Bearer ")
    return _TOKEN_HEADERS if has_token else _DATA_HEADERS


def under_prefix(app: ASGIApp, prefix: str) -> ASGIApp:
    """A proxy may strip the public address's path from a request, or leave it on."""

    async def rooted(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"] == prefix:
            # The page's addresses are relative to the slash.
            await RedirectResponse(f"{prefix}/")(scope, receive, send)
            return
        if scope.get("path", "").startswith(f"{prefix}/"):
            scope["root_path"] = prefix
        await app(scope, receive, send)

    return rooted


def within_limits(app: ASGIApp, limits: Limits, clock: Clock, patience: float) -> ASGIApp:
    """Reads the whole of a request first, and refuses one that is too large or too slow."""

    async def bounded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await app(scope, receive, send)
            return
        try:
            _check_head(scope, limits.head)
            async with clock.timeout(patience):
                body = await _body(receive, partial(_check_size, limits, scope["path"]))
        except ClientDisconnect:
            pass
        except TimeoutError:
            late = TooSlow(f"A request's body must arrive within {patience:g} seconds.")
            await refusal(late)(scope, receive, send)
        except PrialError as error:
            await refusal(error)(scope, receive, send)
        else:
            await app(scope, _replaying(body, receive), send)

    return bounded


def _check_head(scope: Scope, most: int) -> None:
    fields = sum(len(name) + len(value) for name, value in scope["headers"])
    if fields + len(scope["path"]) + len(scope["query_string"]) > most:
        raise HeadTooLarge(f"A request's head may be at most {most:,} bytes.")


async def _body(receive: Receive, check_size: Callable[[bytearray], None]) -> bytes:
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        check_size(body)
        if not message.get("more_body"):
            return bytes(body)
    raise ClientDisconnect


def _check_size(limits: Limits, path: str, body: bytearray) -> None:
    """A recipe must begin within the usual limit, to earn the larger one."""
    most = limits.history if _HISTORY.search(path) else limits.message
    if len(body) <= most:
        return
    if not _RECIPE.search(body, 0, limits.message):
        raise TooLarge(f"A request may be at most {most:,} bytes.")
    if len(body) > limits.with_recipe:
        raise TooLarge(
            f"A recipe may be at most {LARGEST:,} bytes, and a request that holds one"
            f" {limits.with_recipe:,}."
        )


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
