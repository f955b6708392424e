"""Asking the policies for an allocation, checking their answers, and keeping the record."""

from typing import Any

import numpy as np

from schedlab.core.policy.loading import Policy
from schedlab.preference.scenario import Scenario
from schedlab.preference.views import Application, Round

_SLACK = 1e-6  # cores


class Allocator:
    def __init__(
        self, scenario: Scenario, profile: np.ndarray, preference: Policy, scheduler: Policy
    ) -> None:
        self._scenario, self._profile = scenario, profile  # throughputs, as the policies see them
        self._preference, self._scheduler = preference, scheduler
        self.history: dict[float, np.ndarray] = {}  # the last allocation made at each time

    def __call__(self, now_s: float, tasks_left: np.ndarray) -> np.ndarray:
        """The cores of each application on each platform, for the tasks that wait to start."""
        allocation = np.zeros(self._profile.shape)
        if len(active := np.flatnonzero(tasks_left)):
            scores = [self._scores(a, active, tasks_left[a], now_s) for a in active.tolist()]
            # Views hold copies, so a policy that writes to one harms nothing.
            view = Round(
                scores=np.array(scores),
                throughput=self._profile[active],
                tasks_left=tasks_left[active].astype(float),
                cores=self._scenario.cores.copy(),
                price_per_core_hour=self._scenario.price_per_core_hour.copy(),
                names=tuple(self._scenario.applications[a] for a in active),
                time_s=float(now_s),
            )
            allocation[active] = self._allowed(self._scheduler(view), active)
        self.history[now_s] = allocation
        return allocation

    def _scores(
        self, application: int, active: np.ndarray, tasks_left: float, now_s: float
    ) -> np.ndarray:
        view = Application(
            name=self._scenario.applications[application],
            tasks_left=float(tasks_left),
            throughput=self._profile[application].copy(),
            rivals=self._profile[active[active != application]],
            cores=self._scenario.cores.copy(),
            cpu_score=self._scenario.cpu_score.copy(),
            price_per_core_hour=self._scenario.price_per_core_hour.copy(),
            time_s=float(now_s),
        )
        answer = _array(self._preference, self._preference(view), self._scenario.cores.shape)
        scores = np.where(self._profile[application] > 0, answer, -np.inf)
        if np.isnan(scores).any():
            raise self._preference.fault(f"gave {view.name!r} a score that is not a number")
        if scores.max() == -np.inf:
            raise self._preference.fault(f"refused every platform that {view.name!r} can run on")
        return scores

    def _allowed(self, answer: Any, active: np.ndarray) -> np.ndarray:
        runnable, fault = self._profile[active] > 0, self._scheduler.fault
        cores = _array(self._scheduler, answer, runnable.shape)
        if not np.all(cores >= 0):
            raise fault("returned cores that are negative or not a number")
        if cores[~runnable].any():
            raise fault("gave an application cores on a platform where it cannot run")
        total = cores.sum(axis=0)
        if np.any(total > self._scenario.cores + _SLACK):
            raise fault("handed out more cores than a platform has")
        if np.any(abs(total - total.round()) > _SLACK):
            raise fault("handed out a total on a platform that is not a whole number of cores")
        if not total.round().any():
            raise fault("handed out no cores, so the run would never end")
        return cores


def _array(policy: Policy, answer: Any, shape: tuple[int, ...]) -> np.ndarray:
    try:
        if (array := np.asarray(answer, dtype=float)).shape == shape:
            return array
    except (TypeError, ValueError, OverflowError):
        pass
    shown = " ".join(repr(answer).split())
    wanted = f"{shape[0]} rows of " * (len(shape) - 1) + f"{shape[-1]} numbers"
    raise policy.fault(f"returned {shown:.60}, not {wanted}, one for each platform")
