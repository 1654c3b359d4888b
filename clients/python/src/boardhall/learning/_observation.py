"""What a policy is shown, offline and online alike."""

from collections.abc import Callable
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from boardhall_engine import Draft, Encoding

Observation: TypeAlias = dict[str, NDArray[Any]]
"""`observation` has the planes, and `action_mask` a 1 for each legal action."""

Policy: TypeAlias = Callable[[Observation], SupportsIndex]
"""Chooses one legal action."""


def observation_of(draft: Draft) -> Observation:
    # Gymnasium's `sample` takes a mask only as int8.
    return {"observation": draft.observation, "action_mask": draft.mask.view(np.int8)}


def observation_space(encoding: Encoding) -> spaces.Space[Any]:
    highs = np.array(encoding.highs, np.uint8)[:, None, None]
    planes = spaces.Box(0, np.broadcast_to(highs, encoding.shape), dtype=np.uint8)
    mask = spaces.Box(0, 1, (len(encoding.actions),), np.int8)
    return spaces.Dict({"observation": planes, "action_mask": mask})
