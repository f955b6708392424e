"""The engine's arrays as a scheduler sees them, and a scheduler's answer as the engine needs it."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.lib import recfunctions

from schedlab.backfilling import views
from schedlab.backfilling._kernel.cluster_state import NONE, Site
from schedlab.backfilling._kernel.state import State
from schedlab.backfilling.hardware import RESOURCES
from schedlab.core.errors import InputError, unknown
from schedlab.core.policy.compiling import read_only
from schedlab.core.policy.loading import Policy

_OF_A_JOB = ("user", "program", "cores", "submit_s", "request_s")
_OF_A_NODE = ["partition", *RESOURCES, *(f"free_{name}" for name in RESOURCES)]


class Observer:
    def __init__(self, state: State, site: Site) -> None:
        self._state, self._site = state, site
        known = {
            "job": np.arange(len(state.jobs)),
            "partition": site.demands["partition"][site.tickets["demand"]],
            **{name: state.jobs[name] for name in _OF_A_JOB},
            **{name: state.requests[name] for name in ("nodes", "gpus", "memory_mb")},
        }

        def table(*floats: str, **others: type) -> np.ndarray:
            kinds = {name: np.result_type(each, np.int64) for name, each in known.items()}
            rows = np.zeros(
                len(state.jobs), [*(kinds | dict.fromkeys(floats, float) | others).items()]
            )
            for name, column in known.items():
                rows[name] = column
            return rows

        self._waiting = table("prediction_s", "wait_s", fits=bool)
        self._running = table("prediction_s", "start_s", "due_s")
        self._ended = table("prediction_s", "start_s", "end_s", "run_s")
        self._prediction_s = state.jobs["prediction_s"]
        self._line, self._fits = site.line["job"], site.line["fits"]

    def waiting(self, shown: int, now: float) -> np.ndarray:
        line = self._line[:shown]
        rows = self._waiting.take(line)
        rows["prediction_s"], rows["fits"] = self._prediction_s.take(line), self._fits[:shown]
        rows["wait_s"] = now - rows["submit_s"]
        return rows

    def view(self, cores: int, ended_before: int) -> views.State:
        state, status = self._state, self._state.status
        known = min(status["tick"] + 1, len(state.carbon))
        return views.State(
            float(status["now"]),
            cores,
            int(status["free"]),
            read_only(self.waiting(self._site.orders["shown"], status["now"])),
            read_only(self._filled(self._running, state.running[: status["running"]][::-1])),
            read_only(self._filled(self._ended, state.ended[ended_before : status["finished"]])),
            read_only(recfunctions.repack_fields(self._site.nodes[_OF_A_NODE])),
            state.carbon[max(known - views.CARBON_TICKS, 0) : known],
            state.forecast[status["tick"] : status["tick"] + status["horizon"]],
        )

    def _filled(self, table: np.ndarray, jobs: np.ndarray) -> np.ndarray:
        rows, records = table.take(jobs), self._state.jobs.take(jobs)
        for name in table.dtype.names[table.dtype.names.index("prediction_s") :]:  # type: ignore[index,union-attr]
            rows[name] = records[name]
        return rows

    def tell(self, answer: Any) -> None:
        """Check the jobs to start, or the one to put first, and leave them for the engine."""
        given = answer if isinstance(answer, Mapping) else {"jobs": answer}
        if strange := given.keys() - {"jobs", "first"}:
            raise unknown("decision", min(map(str, strange)), ["jobs", "first"])
        jobs, first = given.get("jobs"), given.get("first")
        if jobs is not None and first is not None:
            raise InputError("give the jobs to start or the one that is first, and not both")
        if first is not None:
            if np.ndim(first):
                raise InputError(f"first: should be one job, not {first!r:.60}")
            self.put_first(int(self._checked(first)[0]))
        elif jobs is not None:
            told = self._checked(jobs)
            self._check_components(told)
            self._site.told[: len(told)], self._site.orders["told"] = told, len(told)

    def put_first(self, job: int) -> None:
        self._site.orders["first"] = self._leader(job)

    def raise_refusal(self) -> None:
        job, self._site.orders["refused"] = self._site.orders["refused"], NONE
        if job != NONE:
            demand = self._site.demands[self._site.tickets["demand"][job]]
            amounts = ", ".join(f"{n} {demand[n]:,}" for n in ("nodes", *RESOURCES) if demand[n])
            raise InputError(
                f"job {job} ({amounts}) does not fit at {self._state.status['now']:g} s, beside "
                "the running jobs, any outage, and those before it in this step"
            )

    def _checked(self, jobs: Any) -> np.ndarray:
        told = np.atleast_1d(list(jobs) if isinstance(jobs, set | range) else jobs)
        if told.ndim > 1 or (told.size and told.dtype.kind not in "iu"):
            raise InputError(f"jobs are named by the numbers in waiting['job'], not {jobs!r:.60}")
        told, state = told.astype(np.int64), self._state
        arrived = (told >= 0) & (told < state.status["arrived"])
        if not (waits := arrived & (state.jobs["end_s"].take(told, mode="clip") == 0)).all():
            raise InputError(f"job {told[~waits][0]} is not waiting")
        if len(set(told.tolist())) < len(told):
            raise InputError("a job is named twice in one step")
        return told

    def _leader(self, job: int) -> int:
        while self._site.scheduler["coupled"] and not self._site.tickets["components"][job]:
            job -= 1
        return job

    def _check_components(self, told: np.ndarray) -> None:
        named = set(told.tolist()) if self._site.scheduler["coupled"] else set()
        for first in sorted(set(map(self._leader, named))):
            components = range(first, first + self._site.tickets["components"][first])
            if not named.issuperset(components):
                raise InputError(f"jobs {list(components)} are one job's parts, and start together")


def announcing_ends(predictor: Policy, state: State) -> Callable[[], None] | None:
    """A function that tells a predictor of the jobs that have ended since it was last called."""
    owner = getattr(predictor.call.function, "__self__", predictor.call.function)
    if not callable(listener := getattr(owner, "job_ended", None)):
        return None
    told = 0

    def announce() -> None:
        nonlocal told
        for job in state.ended[told : state.status["finished"]].tolist():
            told, record = told + 1, state.jobs[job]
            ended = views.Ended(job, *(record[name].item() for name in views.Ended._fields[1:]))
            predictor.guarded(listener, ended)

    return announce
