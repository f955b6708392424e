"""What each job went through, and the means over all jobs."""

import numpy as np
import pandas as pd

from schedlab.backfilling._kernel.corrections import corrected_s
from schedlab.backfilling._kernel.state import SLOWDOWN_BOUND_S
from schedlab.core.kernels import inline, loop

_OUTCOMES = ("run_s", "wait_s", "bounded_slowdown", "accuracy")


@inline
def _accuracy(prediction_s: float, run_s: float) -> float:
    return min(prediction_s, run_s) / max(prediction_s, run_s)


@loop
def _measure(jobs: np.ndarray, correction: int, outcomes: np.ndarray) -> None:
    for row in range(len(jobs)):
        job = jobs[row]
        run_s = job.run_s * job.stretch
        # A suspended job waits twice.
        wait_s = (job.end_s - run_s if job.done_s else job.start_s) - job.submit_s
        accuracy = _accuracy(job.prediction_s, job.run_s)
        expected_s, from_s, count = job.prediction_s, job.corrected_s, 0
        while 0 < from_s < job.end_s and expected_s < job.request_s:
            before = _accuracy(expected_s, job.run_s)
            expected_s = corrected_s(correction, expected_s, count, job.request_s)
            share = (job.end_s - from_s) / (job.end_s - job.submit_s)
            accuracy += share * (_accuracy(expected_s, job.run_s) - before)
            from_s, count = job.start_s + expected_s * job.stretch, count + 1
        outcomes[0, row], outcomes[1, row] = run_s, wait_s
        outcomes[2, row] = max(1.0, (wait_s + run_s) / max(run_s, SLOWDOWN_BOUND_S))
        outcomes[3, row] = accuracy


def per_job(table: pd.DataFrame, jobs: np.ndarray, correction: int) -> pd.DataFrame:
    """The schedule: `table`'s jobs, with the width and runtime that they had in the simulation."""
    outcomes = np.empty((len(_OUTCOMES), len(jobs)))
    _measure(jobs, correction, outcomes)
    columns = {
        **{name: table[name] for name in ("job", "user", "partition", "queue") if name in table},
        **{name: jobs[name] for name in ("submit_s", "start_s", "end_s")},
        "cores": jobs["cores"].astype(np.int64),
        **{name: table[name] for name in ("gpus", "memory_mb") if name in table},
        "request_s": jobs["request_s"] * jobs["stretch"],
        "prediction_s": jobs["prediction_s"] * jobs["stretch"],
        **dict(zip(_OUTCOMES, outcomes, strict=True)),
        "corrected": jobs["corrected_s"] > 0,
        "suspended": jobs["done_s"] > 0,
    }
    if "wait_s" in table and table["wait_s"].notna().any():
        columns["recorded_wait_s"] = table["wait_s"]
    return pd.DataFrame(columns, copy=False)


def summarise(
    schedule: pd.DataFrame, cores: int, submitted_s: float, from_s: float
) -> dict[str, float]:
    """The makespan counts from `submitted_s`, and the utilisation from `from_s`."""

    def of(name: str) -> np.ndarray:
        return schedule[name].to_numpy()

    last_s = of("end_s").max()
    before_s = np.clip(from_s - of("start_s"), 0, of("run_s"))
    work = ((of("run_s") - before_s) * of("cores")).sum()
    return {
        "mean_bounded_slowdown": float(of("bounded_slowdown").mean()),
        "accuracy": float(of("accuracy").mean()),
        "mean_response_s": float(of("wait_s").mean() + of("run_s").mean()),
        "p99_wait_s": float(np.quantile(of("wait_s"), 0.99)),
        "max_wait_s": float(of("wait_s").max()),
        "makespan_s": float(last_s - submitted_s),
        "utilization": float(work / (cores * (last_s - from_s))) if last_s > from_s else 0.0,
        "corrected_share": float(of("corrected").mean()),
        "suspensions": int(of("suspended").sum()),
    }
