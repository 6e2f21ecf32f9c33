"""Why an evening may say no, beyond plain bad input."""

from prial._errors import PrialError


class Conflict(PrialError):
    """The request is sound, but the table is not in a state for it."""


class Forbidden(PrialError):
    """It is not this seat's to do."""


class NotFound(PrialError):
    pass


class TooMany(PrialError):
    """A limit has been reached, which may pass with time."""
