"""The error for an adapter whose library is not installed."""

from prial._errors import PrialError


class MissingExtra(PrialError, ImportError):
    """It is an ImportError too, because an import is what raises it."""


def missing(extra: str) -> MissingExtra:
    return MissingExtra(
        f"prial.research.{extra} needs Prial's {extra} extra. In a clone, install it with:"
        f' python -m pip install ".[{extra}]"'
    )
