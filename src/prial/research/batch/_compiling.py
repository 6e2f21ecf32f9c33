"""How a batch's functions are compiled."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from numba import njit
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])
Record: TypeAlias = Any  # of a type in `_records`
Array: TypeAlias = Any

compiled: Callable[[F], F] = njit(cache=True, nogil=True, error_model="numpy")
inlined: Callable[[F], F] = register_jitable(forceinline=True, error_model="numpy")
