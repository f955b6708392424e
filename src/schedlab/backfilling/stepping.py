"""Batch scheduling one instant at a time, for schedulers and agents that drive the simulation."""

from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from numpy.typing import ArrayLike

import schedlab
from schedlab.backfilling.options import Options
from schedlab.backfilling.policies import DECISIONS
from schedlab.backfilling.replay import Replay
from schedlab.backfilling.views import State
from schedlab.core.errors import InputError
from schedlab.core.policy.running import PolicySet
from schedlab.core.study import Result, check_seed
from schedlab.traces.frames import TraceOrFrame
from schedlab.traces.tables.jobs import KIND
from schedlab.traces.trace import Trace


class Step(NamedTuple):
    """What a step cost. Over a run, each adds up to the metric's mean times the number of jobs."""

    wait_s: float  # of all waiting jobs, until the next step
    bounded_slowdown: float  # of the jobs that ended before the next step


class Simulation:
    """A batch run that stops at each instant at which jobs wait, so that you can start them.

    An instant is an arrival, an end, a correction or a repair. If you leave a job waiting that has
    room, the next is at most five minutes later.

    Parameters
    ----------
    trace
        A trace, a path or a catalog name.
    seed
        As for `simulate`.
    **options
        The fields of `Options`, other than `preempt` and `moldable`.

    Examples
    --------
    >>> sim = Simulation(schedlab.load("kth-sp2", "synthetic").windows(100)[0])
    >>> while not sim.done:
    ...     waiting = sim.state.waiting
    ...     step = sim.step(first=waiting["job"][waiting["prediction_s"].argmin()])
    >>> sim.result().metrics["mean_bounded_slowdown"] >= 1
    True
    """

    def __init__(self, trace: TraceOrFrame | str | Path, seed: int = 0, **options: Any) -> None:
        checked, seed = Options(**options)._resolve_files(), check_seed(seed)
        running = PolicySet(checked, DECISIONS).start(seed)
        loaded = trace if isinstance(trace, Trace) else schedlab.load(trace, kind=KIND)
        self._replay = Replay(loaded, checked, running, seed, stepped=True)

    @property
    def done(self) -> bool:
        """Whether the last job has ended."""
        return self._replay.done

    @property
    def state(self) -> State:
        """What is known before the next step."""
        return self._replay.view

    def step(
        self, jobs: ArrayLike | dict[str, Any] | None = None, *, first: int | None = None
    ) -> Step:
        """Decide this instant. Without arguments, the configured scheduler and policies do.

        A step that is refused changes nothing, so another can be tried.

        Parameters
        ----------
        jobs
            The waiting jobs to start now, by their `job`. They are placed in this order, and must
            fit together. No other starts. A dictionary, as a `scheduler` may return, gives this
            method's arguments by name.
        first
            Instead, the job that is first in line. If it fits it starts, and the instant goes on.
            Otherwise it gets the reservation, and the others are backfilled.
        """
        if self.done:
            raise InputError("the simulation is over: call result(), or start a new one")
        before = self._replay.costs
        self._replay.step(jobs if first is None else {"jobs": jobs, "first": first})
        return Step(*(now - then for now, then in zip(self._replay.costs, before, strict=True)))

    def result(self) -> Result:
        """The metrics and tables, as from `simulate`, once the simulation is `done`."""
        if not self.done:
            raise InputError("the simulation is not over: call step() until it is done")
        return self._replay.result()

    def __reduce__(self) -> NoReturn:
        # The engine's arrays share memory, which their copies would not.
        raise TypeError("a Simulation cannot be copied or pickled: start a new one")
