"""Packages that only some jobs need."""

from importlib import import_module
from typing import Any

from prial._errors import PrialError


class MissingExtra(PrialError, ImportError):
    """It is an ImportError too, because importing an adapter raises it."""


def missing(extra: str, purpose: str) -> MissingExtra:
    return MissingExtra(
        f"{purpose} needs Prial's {extra} extra. In a clone, install it with:"
        f' python -m pip install ".[{extra}]"'
    )


def need(module: str, extra: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise missing(extra, purpose) from None
