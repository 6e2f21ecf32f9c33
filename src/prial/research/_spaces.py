"""An action space whose masked sample is quick. Gymnasium's takes longer than a whole step."""

from typing import Any

import numpy as np
from gymnasium.spaces import Discrete


class ActionSpace(Discrete):
    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if probability is None and type(mask) is np.ndarray and mask.dtype == np.int8:
            legal = mask.nonzero()[0]
            if mask.shape == (int(self.n),) and 0 < len(legal) == mask.tobytes().count(1):
                return legal[int(self.np_random.random() * len(legal))]
        return super().sample(mask, probability)
