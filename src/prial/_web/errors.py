"""The server's refusals, and the HTTP status of each."""

from prial._errors import PrialError
from prial._hosting.refusals import Conflict, Forbidden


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


def status_of(error: PrialError) -> int:
    return _STATUSES.get(type(error), 422)
