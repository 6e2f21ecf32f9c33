"""Packages that only some jobs need."""

from importlib import import_module
from typing import Any

from prial._errors import PrialError


def need(module: str, extra: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise PrialError(
            f"{purpose} needs Prial's {extra} extra. In a clone, install it with:"
            f' python -m pip install ".[{extra}]"'
        ) from None
