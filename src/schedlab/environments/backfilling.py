"""An agent that chooses which waiting job is first in line."""

from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces

from schedlab.backfilling import STUDY, Options
from schedlab.backfilling.simulation import Replay
from schedlab.core.errors import InputError
from schedlab.core.policy.running import PolicySet
from schedlab.core.study import Result
from schedlab.core.units import HOUR_S
from schedlab.environments.episodes import Episodic, observations, refuse
from schedlab.experiments.studies import TraceSpec, trace_for

_MAX_WINDOW = 10_000


class BackfillingEnv(Episodic):
    """An episode is a stretch of a log, drawn by the seed, and begins on an empty machine.

    The agent is asked whenever cores are free and several jobs wait. An observation has a row for
    each of the first jobs in line: 1, log10(1 + minutes waited), log10(1 + minutes predicted),
    its share of the cores, whether it fits now, and the share of the cores that is free. Rows
    without a job are 0, and `info["action_mask"]` marks the others. The line is in the configured
    `order`, which by default is that of arrival.

    An action is a row, and one without a job stands for row 0. That job starts if it fits.
    Otherwise it gets the reservation, and the rest are backfilled. So always answering 0 is EASY
    with that order. The reward is minus the hours that jobs have waited since the last step,
    divided by the episode's jobs. It adds up to minus the mean wait in hours.

    Parameters
    ----------
    trace
        A trace, a data frame, a path or a catalog name.
    window
        How many jobs the agent chooses from.
    jobs
        How many an episode has, or None for the whole log.
    **options
        The study's, other than `preempt`, `cluster` and conservative backfilling.
    """

    def __init__(
        self,
        trace: TraceSpec = STUDY.example,
        window: int = 16,
        jobs: int | None = 512,
        **options: Any,
    ) -> None:
        refuse(options, ["preempt", "cluster"])
        self._options = Options(**options)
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
        self._replay = Replay(stretch, self._options, self._policy_set.start(seed), stepped=True)
        self._started, self._started_waited_s, self._rewarded_s = 0, 0.0, 0.0
        self._advance()

    def _advance(self) -> None:
        self._replay.resume()
        self._slots = self._replay.in_line()[: self._window]

    def _observe(self) -> np.ndarray:
        state, cores = self._replay.state, self._replay.cores
        waiting, free = state.queue[self._slots], state.status.free
        waited_s = state.status.now - state.jobs["submit_s"][waiting["job"]]
        rows = np.zeros((self._window, 6))
        shown = rows[: len(waiting)]
        shown[:, 0], shown[:, 5] = 1, free / cores
        shown[:, 1], shown[:, 2] = np.log10(1 + np.array([waited_s, waiting["length_s"]]) / 60)
        shown[:, 3], shown[:, 4] = waiting["cores"] / cores, waiting["cores"] <= free
        return rows

    def _info(self) -> dict[str, Any]:
        return {"action_mask": (np.arange(self._window) < max(len(self._slots), 1)).astype(np.int8)}

    def _act(self, action: np.ndarray) -> tuple[float, bool]:
        state = self._replay.state
        if state.status.asking:  # or else the whole episode had no choice to make
            state.status.head = self._slots[action if action < len(self._slots) else 0]
            self._advance()
        before_s, self._rewarded_s = self._rewarded_s, self._waited_s()
        return (before_s - self._rewarded_s) / HOUR_S / len(state.jobs), not state.status.asking

    def _waited_s(self) -> float:
        """By all jobs so far. Those before the oldest that waits are summed only once."""
        state = self._replay.state
        jobs = state.jobs[self._started : state.status.arrived]
        has_started = jobs["end_s"] > 0
        waited_s = np.where(has_started, jobs["start_s"], state.status.now) - jobs["submit_s"]
        total_s = self._started_waited_s + waited_s.sum()
        settled = len(jobs) if has_started.all() else int(has_started.argmin())
        self._started += settled
        self._started_waited_s += waited_s[:settled].sum()
        return float(total_s)

    def _result(self) -> Result:
        return self._replay.result()
