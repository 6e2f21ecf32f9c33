"""Takes the busy traffic round FastAPI, whose layers cost more than the game does.

Sockets, and answers that are well formed, are handled here. All else goes on to FastAPI, whose
route for answers calls the same function, and explains what was wrong with the request.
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
from prial._web.playing_routes import answer_a_decision
from prial._web.sockets import serve_socket

_ANSWERS = re.compile(r"/api/tables/([\w-]+)/actions")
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
        if scope.get("method") != "POST" or not (link := _ANSWERS.fullmatch(path)):
            return False
        request, reply = Request(scope), None
        token = _BEARER.fullmatch(request.headers.get("authorization", ""))
        with suppress(ValidationError):
            reply = Reply.model_validate_json(scope["body"])
        if not (token and reply):
            return False
        try:
            caller = await self._hall.caller(address_of(request), link[1], token[1])
            response = await answer_a_decision(caller, reply)
        except PrialError as error:
            response = refusal(error)
        await response(scope, receive, send)
        return True
