"""Consolidation one round at a time, for planners and agents that drive the simulation."""

from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from numpy.typing import ArrayLike

import schedlab
from schedlab.consolidation import capacity_planning, metrics, plans
from schedlab.consolidation.options import Options
from schedlab.consolidation.replay import DECISIONS, Replay
from schedlab.consolidation.scenario import set_up
from schedlab.consolidation.views import State
from schedlab.core.errors import InputError
from schedlab.core.policy.running import PolicySet
from schedlab.core.study import Result, check_seed
from schedlab.core.units import HOUR_S, J_PER_KWH
from schedlab.traces.frames import TraceOrFrame
from schedlab.traces.tables import vm_cpu
from schedlab.traces.trace import Trace


class Step(NamedTuple):
    """What a round cost, until the next. The steps add up to the result's metrics of these names.

    The first step of a trace's part also holds the interval before its first round.
    """

    energy_kwh: float
    overload_hours: float  # of hosts that were short of CPU
    migrations: int
    host_hours: float


class Simulation:
    """A consolidation run that stops before each round, so that you can plan it.

    There is a round between every two intervals, so a day of five-minute samples has 287. The
    parts of a trace follow one another, each with its own VMs.

    Parameters
    ----------
    trace
        A trace, a path or a catalog name.
    seed
        As for `simulate`.
    **options
        The fields of `Options`.

    Examples
    --------
    >>> sim = Simulation(schedlab.load("planetlab/day01", "synthetic"))
    >>> while not sim.done:
    ...     step = sim.step(sim.state.host_of)  # leave every VM where it is
    >>> sim.result().metrics["migrations"]
    0
    """

    def __init__(self, trace: TraceOrFrame | str | Path, seed: int = 0, **options: Any) -> None:
        self._options, self._seed = Options(**options)._resolve_files(), check_seed(seed)
        self._policy_set = PolicySet(self._options, DECISIONS)
        self._trace = trace if isinstance(trace, Trace) else schedlab.load(trace, kind=vm_cpu.KIND)
        self._trace.expect(vm_cpu.KIND)
        self._options = self._options._resolved_for(self._trace)
        self._parts = self._trace.split()
        self._finished: list[metrics.Measured] = []
        self._replay = self._next_part()

    @property
    def done(self) -> bool:
        """Whether the last round has been taken."""
        return len(self._finished) == len(self._parts)

    @property
    def state(self) -> State:
        """What is known before the next round."""
        return self._replay.view

    def step(
        self,
        plan: ArrayLike | dict[str, Any] | None = None,
        *,
        overloaded: ArrayLike | None = None,
        drain: ArrayLike | None = None,
    ) -> Step:
        """Take one round. Without arguments, the configured planner and policies decide it.

        A plan that is refused changes nothing, so another can be tried.

        Parameters
        ----------
        plan
            A host for each VM. A host that gains a VM must have room for the latest demands of all
            its VMs, and under `enforce_memory` for their memory. A dictionary, as a `planner` may
            return, gives this method's arguments by name.
        overloaded
            For each host, whether it is overloaded, in place of the `overload` policy's answer. One
            that is loses a VM. That policy still says whether more must leave, and where they fit.
        drain
            For each host, whether to try to empty it, in place of the `drain` policy's answer.
        """
        if self.done:
            raise InputError("the simulation is over: call result(), or start a new one")
        replay = self._replay
        first = replay.interval if replay.interval > 1 else 0
        marks = plans.decisions_in({"overloaded": overloaded, "drain": drain})
        replay.step(plans.decisions_in(plan) | marks)
        metered = replay.metered[first:]
        if replay.done:
            self._finished.append(capacity_planning.finish(replay, self._options))
            self._replay = replay if self.done else self._next_part()
        return Step(
            energy_kwh=float(metered["energy_j"].sum()) / J_PER_KWH,
            overload_hours=float(metered["short_s"].sum()) / HOUR_S,
            migrations=int(metered["migrations"].sum()),
            host_hours=float(metered["on_s"].sum()) / HOUR_S,
        )

    def result(self) -> Result:
        """The metrics and tables, as from `simulate`, once the simulation is `done`."""
        if not self.done:
            raise InputError("the simulation is not over: call step() until it is done")
        return metrics.result(self._trace, self._finished, self._options.enforce_memory)

    def _next_part(self) -> Replay:
        scenario = set_up(self._parts[len(self._finished)], self._options, self._seed)
        return Replay(scenario, self._options, self._policy_set, self._seed)

    def __reduce__(self) -> NoReturn:
        # The engine's arrays share memory, which their copies would not.
        raise TypeError("a Simulation cannot be copied or pickled: start a new one")
