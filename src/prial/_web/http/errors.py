"""The server's refusals, and the HTTP status of each."""

from pydantic_core import to_json
from starlette.responses import Response

from prial._errors import PrialError
from prial._evening.refusals import Conflict, Forbidden, NotFound, TooMany
from prial._web.http.replies import JsonReply


class Unauthorized(PrialError):
    pass


class TooSlow(PrialError):
    pass


class HeadTooLarge(PrialError):
    pass


class TooLarge(PrialError):
    pass


class Unavailable(PrialError):
    pass


_STATUSES: dict[type[PrialError], int] = {
    Unauthorized: 401,
    Forbidden: 403,
    NotFound: 404,
    TooSlow: 408,
    Conflict: 409,
    TooLarge: 413,
    TooMany: 429,
    HeadTooLarge: 431,
    Unavailable: 503,
}
_ADVICE = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}
_ADVICE |= {status: {"Connection": "close"} for status in (408, 413, 431)}  # the rest is unread


def status_of(error: PrialError) -> int:
    return _STATUSES.get(type(error), 422)


def refusal(error: PrialError) -> Response:
    status, words = status_of(error), str(error).encode(errors="replace").decode()
    return JsonReply(to_json({"detail": words}), status, _ADVICE.get(status))
