"""An agent that admits or turns away each deployment."""

from typing import Any

import numpy as np
from gymnasium import spaces

from schedlab.admission import STUDY, Options
from schedlab.admission._kernel.state import ADMIT, REFUSE, TIMES_AHEAD
from schedlab.admission.simulation import Simulator
from schedlab.core.study import Result
from schedlab.environments.episodes import Episodic, check_cost, observations, refuse
from schedlab.experiments.studies import TraceSpec, trace_for


class AdmissionEnv(Episodic):
    """An episode is one run. It meets the deployments that `simulate` does with the same seed.

    The agent is asked about each deployment whose first request fits. An observation holds the
    share of the run that has passed and then, as shares of the cluster: the cores asked for, the
    cores in use, and the mean and then the standard deviation of the load at 12 times ahead, as in
    `Arrival`. An action is 1 to admit and 0 to refuse. The rewards add up to the run's
    utilisation, less `failure_cost` for each scale-out that failed.

    Parameters
    ----------
    trace
        A trace, a data frame, a path or a catalog name.
        Without one, the deployments are the synthetic model's.
    failure_cost
        The utilisation that one failed scale-out counts as.
    render_mode
        It is accepted for the libraries that always pass one. Nothing is rendered.
    **options
        The study's, other than `policy` and `runs`.
    """

    def __init__(
        self,
        trace: TraceSpec = None,
        failure_cost: float = 0.01,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        refuse(options, ["policy", "runs"])
        self._failure_cost = check_cost("failure_cost", failure_cost)
        # The policy is never asked. It has the engine forecast the load's mean and variance.
        self._simulator = Simulator(trace_for(STUDY, trace), Options(policy="cantelli", **options))
        self.observation_space = observations(3 + 2 * TIMES_AHEAD)
        self.action_space = spaces.Discrete(2)

    def _begin(self, seed: int) -> None:
        simulator = self._simulator
        simulator.seconds, rules = 0.0, simulator.rules._replace(stepped=True, monotone=False)
        self._run = simulator.prepare(simulator.draw(seed, 0), rules)
        self._over, self._rewarded = simulator.resume(self._run), 0.0

    def _observe(self) -> np.ndarray:
        run, tally = self._run, self._run.cluster.tally[0]
        asked, forecasts = 0.0, np.zeros(2 * TIMES_AHEAD)
        if not self._over:
            asked = run.workload.arrivals["cores"][tally["asking"]]
            forecasts = np.concatenate([run.view.mean[1:], np.sqrt(run.view.variance[1:].clip(0))])
        cores = np.concatenate([[asked, tally["active"]], forecasts])
        return np.concatenate([[tally["hour"] / run.rules.hours], cores / run.rules.capacity])

    def _act(self, action: np.ndarray) -> tuple[float, bool]:
        tally = self._run.cluster.tally[0]
        if not self._over:  # or else the whole episode had no choice to make
            tally["answer"] = ADMIT if action else REFUSE
            self._over = self._simulator.resume(self._run)
        total = float(self._simulator.utilization(tally) - self._failure_cost * tally["failures"])
        before, self._rewarded = self._rewarded, total
        return total - before, self._over

    def _result(self) -> Result:
        cluster, offered = self._run.cluster, np.array([len(self._run.workload.arrivals)])
        return self._simulator.result(cluster.tally, offered, cluster.load)
