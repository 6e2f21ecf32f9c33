"""New arrays in old memory. To get a large one from the system takes longer than to fill it."""

import weakref
from collections import deque

import numpy as np

from prial.research._tensor import Tensor


class Recycler:
    """An array's memory is used again only when it, and every view of it, has been let go."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self._shape, self._spare = shape, deque[memoryview](maxlen=2)

    def __reduce__(self) -> tuple[object, ...]:
        return Recycler, (self._shape,)

    def empty(self) -> Tensor:
        memory = self._spare.pop() if self._spare else np.empty(self._shape, np.float32).data
        flat = np.frombuffer(memory, np.float32)  # which will be the base of every view
        weakref.finalize(flat, self._spare.append, memory)
        return flat.reshape(self._shape)
