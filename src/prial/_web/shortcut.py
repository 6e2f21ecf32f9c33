"""Takes the busy traffic round FastAPI, whose layers cost more than the game does.

Sockets are handled here, and so are a seat's answers and looks if they are well formed. All else
goes on to FastAPI, whose routes are the same functions, and which explains what was wrong.
"""

import re
from contextlib import suppress

from pydantic import ValidationError
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from prial._errors import PrialError
from prial._web.bodies import Reply
from prial._web.calling import address_of
from prial._web.errors import refusal
from prial._web.hall import Hall
from prial._web.playing_routes import answer_a_decision, look
from prial._web.sockets import serve_socket

_TABLE = re.compile(r"/api/tables/([\w-]+)(/actions)?")
_AFTER = re.compile(rb"(?:after=([0-9]{1,18}))?")
_BEARER = re.compile(r"Bearer ([\w-]+)")


class Shortcut:
    def __init__(self, app: ASGIApp, hall: Hall) -> None:
        self._app, self._hall = app, hall

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "").removeprefix(scope.get("root_path", ""))
        if scope["type"] == "websocket" and path == "/page/socket":
            await serve_socket(self._hall, WebSocket(scope, receive, send))
        elif not await self._answered(path, scope, receive, send):
            await self._app(scope, receive, send)

    async def _answered(self, path: str, scope: Scope, receive: Receive, send: Send) -> bool:
        route = _TABLE.fullmatch(path)
        if not route or scope.get("method") != ("POST" if route[2] else "GET"):
            return False
        request, reply = Request(scope, receive), None
        token = _BEARER.fullmatch(request.headers.get("authorization", ""))
        query = _AFTER.fullmatch(scope["query_string"])
        with suppress(ValidationError):
            reply = Reply.model_validate_json(scope["body"]) if route[2] else None
        if not (token and query and (reply or not route[2])):
            return False
        try:
            caller = await self._hall.caller(address_of(request), route[1], token[1])
            if reply:
                response = await answer_a_decision(caller, reply)
            else:
                response = await look(
                    self._hall, request, caller, int(query[1]) if query[1] else None
                )
        except PrialError as error:
            response = refusal(error)
        await response(scope, receive, send)
        return True
