"""An agent that says, in each round, which hosts to relieve and which to drain."""

from typing import Any

import numpy as np
from gymnasium import spaces

from schedlab.consolidation import STUDY, Options, Simulation, State
from schedlab.core.errors import InputError
from schedlab.core.study import Result
from schedlab.core.units import DAY_S
from schedlab.environments.episodes import Episodic, check_cost, observations, refuse
from schedlab.experiments.studies import TraceSpec, trace_for

KEEP, RELIEVE, DRAIN = range(3)


class ConsolidationEnv(Episodic):
    """An episode is one part of a trace, drawn by the seed. A day has 287 steps.

    An observation has a row for each host: its load, the mean and the peak of its last 30 loads,
    log10(1 + its VMs), its capacity as a share of the largest, and the share of the day that has
    passed. An action has, for each host, 0 to leave it, 1 to relieve it or 2 to try to drain it.
    The configured policies then choose the VMs and their destinations, as in `Simulation.step`.
    The reward is minus the round's cost in kWh.

    Parameters
    ----------
    trace
        A trace, a data frame, a path or a catalog name.
    overload_cost, migration_cost
        The kWh that an hour of one host's overload, and one migration, count as.
    render_mode
        It is accepted for the libraries that always pass one. Nothing is rendered.
    **options
        The study's, other than `planner` and `drain`.
    """

    def __init__(
        self,
        trace: TraceSpec = STUDY.example,
        overload_cost: float = 1.0,
        migration_cost: float = 0.001,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        refuse(options, ["planner", "drain"])
        checked, self._options = Options(**options), {"advice": False} | options
        if checked.framework not in ("standard", "slavda"):
            raise InputError(f"framework: {checked.framework} leaves an agent nothing to decide")
        self._overload_cost = check_cost("overload_cost", overload_cost)
        self._migration_cost = check_cost("migration_cost", migration_cost)
        self._days = trace_for(STUDY, trace).split()  # type: ignore[union-attr]
        hosts = checked._resolve_files().hosts
        self.observation_space = observations(hosts, 6)
        self.action_space = spaces.MultiDiscrete([3] * hosts)

    @property
    def state(self) -> State:
        """All that a planner would see, for observations of your own."""
        return self._simulation.state

    def _begin(self, seed: int) -> None:
        day = self._days[self.np_random.integers(len(self._days))]
        self._simulation = Simulation(day, seed, **self._options)

    def _observe(self) -> np.ndarray:
        state = self.state
        columns = [
            state.host_load,
            state.host_history.mean(axis=1),
            state.host_history.max(axis=1),
            np.log10(1 + state.host_vms),
            state.host_capacity_mips / state.host_capacity_mips.max(),
            np.full(len(state.host_vms), state.time_s % DAY_S / DAY_S),
        ]
        return np.column_stack(columns)

    def _act(self, action: np.ndarray) -> tuple[float, bool]:
        step = self._simulation.step(overloaded=action == RELIEVE, drain=action == DRAIN)
        penalty = self._overload_cost * step.overload_hours + self._migration_cost * step.migrations
        return -(step.energy_kwh + penalty), self._simulation.done

    def _result(self) -> Result:
        return self._simulation.result()
