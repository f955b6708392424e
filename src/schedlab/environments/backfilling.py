"""An agent that chooses which waiting job is first in line."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from gymnasium import spaces

from schedlab.backfilling import STUDY, Options, State
from schedlab.backfilling.replay import Replay
from schedlab.core.errors import InputError, unknown
from schedlab.core.policy.running import PolicySet
from schedlab.core.study import Result
from schedlab.core.units import HOUR_S
from schedlab.environments.episodes import Episodic, clipped, observations, refuse
from schedlab.experiments.studies import TraceSpec, trace_for

_MAX_WINDOW = 10_000
_REWARDS = {"wait": HOUR_S, "bounded-slowdown": 1.0}  # in the order of `Replay.costs`, with units


class BackfillingEnv(Episodic):
    """An episode is a stretch of a log, drawn by the seed, and begins on an empty machine.

    The agent is asked whenever cores are free and several jobs wait. An observation has a row for
    each of the first jobs in line: 1, log10(1 + minutes waited), log10(1 + minutes predicted),
    its share of the cores, whether it fits now, and the share of the cores that is free. Rows
    without a job are 0. `action_masks()` and `info["action_mask"]` mark the others. The line is in
    the configured `order`, which by default is that of arrival.

    An action is a row, and one without a job stands for row 0. That job starts if it fits.
    Otherwise it gets the reservation, and the rest are backfilled. So always answering 0 is EASY
    with that order.

    Parameters
    ----------
    trace
        A trace, a data frame, a path or a catalog name.
    window
        How many jobs the agent chooses from.
    jobs
        How many an episode has, or None for the whole log.
    reward
        With `wait`, an episode's rewards add up to minus its mean wait in hours, and come as jobs
        wait. With `bounded-slowdown` they add up to minus its mean, and come as jobs end.
    render_mode
        It is accepted for the libraries that always pass one. Nothing is rendered.
    **options
        The study's, other than `preempt`, `moldable`, `scheduler` and conservative backfilling.
    """

    def __init__(
        self,
        trace: TraceSpec = STUDY.example,
        window: int = 16,
        jobs: int | None = 512,
        reward: str = "wait",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        refuse(options, ["preempt", "moldable", "scheduler"])
        self._options = Options(**options)._resolve_files()
        if (reward := str(reward).replace("_", "-")) not in _REWARDS:
            raise unknown("reward", reward, _REWARDS)
        self._cost, self._unit = list(_REWARDS).index(reward), _REWARDS[reward]
        if self._options.backfill == "conservative":
            raise InputError("backfill: under conservative, no job is first in line")
        if not hasattr(window, "__index__") or not 1 <= window <= _MAX_WINDOW:
            raise InputError(f"window: should be from 1 to {_MAX_WINDOW:,} jobs, not {window!r}")
        if jobs is not None and (not hasattr(jobs, "__index__") or jobs < 1):
            raise InputError(f"jobs: should be a whole number of at least 1, not {jobs!r}")
        self._policy_set = PolicySet(self._options, STUDY.decisions)
        self._trace: Any = trace_for(STUDY, trace)
        self._window, logged = window, self._trace.records  # type: ignore[union-attr]
        self._jobs = min(jobs or logged, logged)
        self.observation_space = observations(window, 6)
        self.action_space = spaces.Discrete(window)

    def _begin(self, seed: int) -> None:
        table = self._trace.table
        first = self.np_random.integers(len(table) - self._jobs + 1)
        stretch = replace(
            self._trace, table=table.iloc[first : first + self._jobs].reset_index(drop=True)
        )
        running = self._policy_set.start(seed)
        self._replay = Replay(stretch, self._options, running, seed, True, self._window)
        self._rewarded, (self._line, self._free) = 0.0, self._replay.line()

    def action_masks(self) -> np.ndarray:
        """Whether each row has a job, as `MaskablePPO` asks for it."""
        return _mask(self._line, self._window)

    def _observe(self) -> np.ndarray:
        return _observation(self._line, self._free, self._replay.cores, self._window)

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().view(np.int8)}

    def _act(self, action: np.ndarray) -> tuple[float, bool]:
        replay = self._replay
        if len(self._line):  # or else the whole episode had no choice to make
            replay.put_first(_job_in(self._line, int(action)))
            self._line, self._free = replay.line()
        before, self._rewarded = self._rewarded, replay.costs[self._cost]
        return (before - self._rewarded) / self._unit / replay.jobs, not len(self._line)

    def _result(self) -> Result:
        return self._replay.result()


@dataclass
class Agent:
    """An agent of `BackfillingEnv` as a `scheduler`, for `simulate`, `sweep` and `benchmark`.

    It is asked just when the environment would ask it, and is shown the same.

    Parameters
    ----------
    act
        A function from an observation and its mask to an action.
    window
        That of the environment in which it was trained.

    Examples
    --------
    >>> shortest = Agent(lambda rows, mask: np.where(mask, rows[:, 2], np.inf).argmin())
    >>> log = schedlab.load("kth-sp2", "synthetic").windows(100)[0]
    >>> schedlab.simulate("backfilling", log, scheduler=shortest).metrics["jobs"] == log.records
    True
    """

    act: Callable[[np.ndarray, np.ndarray], Any]
    window: int = 16

    def __call__(self, state: State) -> dict[str, int] | None:
        if len(state.waiting) < 2 or not state.free_cores:
            return None
        line = state.waiting[: self.window]
        rows = clipped(_observation(line, state.free_cores, state.cores, self.window))
        action = np.asarray(self.act(rows, _mask(line, self.window)))
        if action.dtype.kind not in "iu" or action.size != 1 or not 0 <= action < self.window:
            raise ValueError(f"an action is a row from 0 to {self.window - 1}, not {action!r:.60}")
        return {"first": _job_in(line, action.item())}


def _job_in(line: np.ndarray, row: int) -> int:
    return line["job"][row if row < len(line) else 0]


def _mask(line: np.ndarray, window: int) -> np.ndarray:
    return np.arange(window) < max(len(line), 1)


def _observation(line: np.ndarray, free: int, cores: int, window: int) -> np.ndarray:
    rows = np.zeros((window, 6))
    shown = rows[: len(line)].T
    shown[0], shown[1], shown[2] = 1, line["wait_s"], line["prediction_s"]
    shown[1:3] = np.log10(1 + shown[1:3] / 60)
    shown[3], shown[4], shown[5] = line["cores"] / cores, line["fits"], free / cores
    return rows
