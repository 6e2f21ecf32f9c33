"""The server's refusals, and the HTTP status of each."""

import json

from starlette.responses import Response

from prial._errors import PrialError
from prial._evening.hosted.refusals import Conflict, Forbidden


class Unauthorized(PrialError):
    pass


class NotFound(PrialError):
    pass


class TooLarge(PrialError):
    pass


class TooMany(PrialError):
    pass


class Unavailable(PrialError):
    pass


_STATUSES: dict[type[PrialError], int] = {
    Unauthorized: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    TooLarge: 413,
    TooMany: 429,
    Unavailable: 503,
}
_ADVICE = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}


def status_of(error: PrialError) -> int:
    return _STATUSES.get(type(error), 422)


def refusal(error: PrialError) -> Response:
    status, body = status_of(error), json.dumps({"detail": str(error)})
    return Response(body, status, _ADVICE.get(status), "application/json")
