"""What the environments share: seeding, checking actions, and the end of an episode."""

import math
import numbers
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any

import gymnasium
import numpy as np

from schedlab.core.errors import InputError
from schedlab.core.settings import plain_keys
from schedlab.core.study import Result

MAX_OBSERVED = 4.0  # observations are shares or logarithms, and are cut off here


class Episodic(gymnasium.Env[np.ndarray, Any]):
    """An episode is one run of a study. Its last `info` holds the run's `metrics`."""

    _stage = "unstarted"

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        if options:
            raise InputError("options: give them when the environment is made")
        self._stage = "unstarted"
        self._begin(int(self.np_random.integers(2**32)) if seed is None else seed % 2**32)
        self._stage = "running"
        return clipped(self._observe()), self._info()

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        if self._stage != "running":
            raise gymnasium.error.ResetNeeded("no episode is under way: call reset()")
        chosen = np.asarray(action)
        if chosen.dtype.kind not in "biu" or chosen.astype(np.int64) not in self.action_space:
            raise InputError(f"action: {action!r:.60} is not in {self.action_space!r:.60}")
        reward, over = self._act(chosen.astype(np.int64))
        self._stage = "over" if over else "running"
        info = self._info() | ({"metrics": self.result().metrics} if over else {})
        return clipped(self._observe()), float(reward), over, False, info

    def result(self) -> Result:
        """The metrics and tables of the episode that has just ended, as from `simulate`."""
        if self._stage != "over":
            raise InputError("the episode is not over")
        return self._result()

    def _info(self) -> dict[str, Any]:
        return {}

    @abstractmethod
    def _begin(self, seed: int) -> None: ...

    @abstractmethod
    def _observe(self) -> np.ndarray: ...

    @abstractmethod
    def _act(self, action: np.ndarray) -> tuple[float, bool]:
        """The reward, and whether the episode is over."""

    @abstractmethod
    def _result(self) -> Result: ...


def clipped(observation: np.ndarray) -> np.ndarray:
    return np.minimum(np.maximum(observation, 0), MAX_OBSERVED, dtype=np.float32)


def observations(*shape: int) -> gymnasium.spaces.Box:
    return gymnasium.spaces.Box(0, MAX_OBSERVED, shape, np.float32)


def check_cost(name: str, cost: Any) -> float:
    if not isinstance(cost, numbers.Real) or not 0 <= float(cost) < math.inf:
        raise InputError(f"{name}: should be a number of at least 0, not {cost!r}")
    return float(cost)


def refuse(options: Mapping[str, Any], names: Iterable[str]) -> None:
    if refused := plain_keys(options).keys() & set(names):
        raise InputError(f"{min(refused)}: this environment does not take that option")
