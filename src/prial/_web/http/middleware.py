"""What every HTTP exchange goes through: a limit on its size, and protective headers."""

import re

from fastapi.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from prial._web.http.limits import Limits

_HEADERS = [
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-robots-tag", b"noindex"),
]
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)
# No browser opens a reply as a page, or embeds it, if its request needs a token.
TOKEN_HEADERS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]
_DATA_HEADERS = [(b"cache-control", b"no-store"), (b"content-security-policy", _POLICY.encode())]
_BODY_HEADERS = {b"content-length", b"transfer-encoding"}
_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")


def page_policy(host: str) -> str:
    """Safari before 15.4 does not count a socket as 'self'."""
    return f"{_POLICY} ws://{host} wss://{host}" if _HOST.fullmatch(host) else _POLICY


def with_headers(app: ASGIApp) -> ASGIApp:
    async def protected(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = message["headers"]
                is_page = any(name == b"cache-control" for name, _ in own)
                message["headers"] = [*own, *_HEADERS, *(() if is_page else _DATA_HEADERS)]
            await send(message)

        await app(scope, receive, send_with_headers)

    return protected


class BodyLimit:
    def __init__(self, app: ASGIApp, limits: Limits, prefix: str) -> None:
        self._app, self._limits, self._prefix = app, limits, prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._prefix and scope.get("path", "").startswith(f"{self._prefix}/"):
            scope["root_path"] = self._prefix  # the proxy has left it on
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        if scope["path"] == self._prefix:  # the page's addresses are relative to the slash
            await with_headers(RedirectResponse(f"{self._prefix}/"))(scope, receive, send)
            return
        if _BODY_HEADERS.isdisjoint(dict(scope["headers"])):
            scope["body"] = b""
            await self._app(scope, receive, send)
            return
        limits = self._limits
        most = limits.history if scope["path"].endswith("/page/history") else limits.message
        if (body := await _read(receive, most)) is None:
            return
        if len(body) > most:
            detail = {"detail": f"A request may be at most {most:,} bytes."}
            refusal = JSONResponse(detail, 413, {"Connection": "close"})
            await with_headers(refusal)(scope, receive, send)
        else:
            scope["body"] = body
            await self._app(scope, _replaying(body, receive), send)


async def _read(receive: Receive, most: int) -> bytes | None:
    """The body, or just enough to show that it is too large. None if the caller has gone."""
    body: bytes = b""
    while (message := await receive())["type"] == "http.request":
        body += bytes(message.get("body", b""))
        if len(body) > most or not message.get("more_body"):
            return body
    return None


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
