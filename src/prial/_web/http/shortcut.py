"""Takes the busy traffic round FastAPI, whose layers cost more than the game does.

Sockets are handled here, and so are a seat's answers and looks if they are well formed. All else
goes on to FastAPI, whose routes are the same functions, and which explains what was wrong.
"""

import re

from pydantic import ValidationError
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from prial._errors import PrialError
from prial._web.http.auth import address_of
from prial._web.http.errors import refusal
from prial._web.http.middleware import TOKEN_HEADERS
from prial._web.http.models import Reply
from prial._web.routes.play import answer_a_decision, look
from prial._web.routes.websocket import serve_socket
from prial._web.tables.registry import Registry

_TABLE = re.compile(r"/api/tables/([\w-]+)(/actions)?")
_AFTER = re.compile(rb"(?:after=([0-9]{1,18}))?")
_BEARER = re.compile(rb"Bearer ([\w-]+)")


class Shortcut:
    def __init__(self, app: ASGIApp, registry: Registry) -> None:
        self._app, self._registry = app, registry

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "").removeprefix(scope.get("root_path", ""))
        if scope["type"] == "websocket" and path == "/page/socket":
            await serve_socket(self._registry, WebSocket(scope, receive, send))
        elif response := await self._response(path, scope):
            response.raw_headers += TOKEN_HEADERS
            await response(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _response(self, path: str, scope: Scope) -> Response | None:
        route = _TABLE.fullmatch(path)
        if not route or scope.get("method") != ("POST" if route[2] else "GET"):
            return None
        token = _BEARER.fullmatch(dict(scope["headers"]).get(b"authorization", b""))
        query = _AFTER.fullmatch(scope["query_string"])
        if not (token and query):
            return None
        try:
            reply = Reply.model_validate_json(scope["body"]) if route[2] else None
        except ValidationError:
            return None
        try:
            address = address_of(HTTPConnection(scope))
            caller = await self._registry.caller(address, route[1], token[1].decode())
            if reply:
                return await answer_a_decision(caller, reply)
            after = int(query[1]) if query[1] else None
            return await look(self._registry, scope["state"]["line"], caller, after)
        except PrialError as error:
            return refusal(error)
