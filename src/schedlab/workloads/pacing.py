"""Fitting how quickly users make up for the excess work that they submit.

The fit matches the backlog of a fluid queue. No scheduler and no simulated wait enters into it.
"""

from functools import partial

import numpy as np
import pandas as pd

from schedlab.core.units import DAY_S
from schedlab.traces.tables import jobs
from schedlab.workloads import job_generator
from schedlab.workloads.job_parameters import JobParameters

MEMORIES_H = 6.0 * 3 ** np.arange(7)  # up to half a year, which is as good as no reaction
_MAX_LOAD = 0.9  # of the fluid queue, which must be stable even if the log overloads its machine
_TRIALS = 4
_TRIAL_LOGS = 60  # a trial is this many times the log, if the next two limits allow
_TRIAL_JOBS = 200_000
_TRIAL_S = 10_000 * DAY_S


def paced(model: JobParameters, memory_h: float | None) -> JobParameters:
    """The model with excess heavy work made up for within `memory_h`, or never if that is None."""
    update = {"pacing": 0} if memory_h is None else {"pacing": 1, "memory_h": memory_h}
    return model.model_copy(update={"heavy": model.heavy.model_copy(update=update)})


def fit_memory_h(model: JobParameters, table: pd.DataFrame, seed: int = 0) -> float | None:
    """The memory at which generated heavy jobs meet the backlog that those in `table` do.

    `table` is from `job_model.classified`. Every memory is tried on the same few trials, each of
    up to 27 years, so that `seed` matters little. The answer is None if no trial can be made.
    """
    assert model.busy_cores is not None
    heavy, span_s = table[table["heavy"]], np.ptp(table["submit_s"].to_numpy())
    # Light jobs are most of the jobs but little of the work, so they only take a share of cores.
    busy_cores = heavy["work"].sum() / span_s
    spare_cores = max(model.cores or 0, model.busy_cores / _MAX_LOAD) - model.busy_cores
    classes = [each for each in model.classes if each.heavy]
    alone = model.model_copy(update={"classes": classes, "busy_cores": busy_cores})
    logs = max(int(min(_TRIAL_LOGS, _TRIAL_JOBS / len(heavy), _TRIAL_S / span_s)), 1)
    measure = partial(typical_backlog_s, machine_cores=busy_cores + spare_cores, piece=len(heavy))

    rng, trials = np.random.default_rng(seed), []
    for _ in range(_TRIALS):
        drawn = job_generator.draw(alone, logs * len(heavy), rng)
        # Jobs nearly in order of time are much quicker to place. A session's jobs tie, and only a
        # stable sort orders ties alike on every processor.
        order = np.argsort(drawn["phase"], kind="stable")
        drawn = {name: column[order] for name, column in drawn.items()}
        if drawn["run_s"] @ drawn["cores"] / busy_cores > jobs.LONGEST_S:
            return None  # too few campaigns to get the work right
        times = (job_generator.submit_times(paced(alone, h), drawn, load=1) for h in MEMORIES_H)
        trials.append([measure(submit_s, drawn["run_s"], drawn["cores"]) for submit_s in times])
    real_s = measure(*(heavy[name].to_numpy() for name in ("submit_s", "run_s", "cores")))
    rising_s = np.maximum.accumulate(np.mean(trials, axis=0))
    return round(float(np.exp(np.interp(real_s, rising_s, np.log(MEMORIES_H)))), 1)


def typical_backlog_s(
    submit_s: np.ndarray, run_s: np.ndarray, cores: np.ndarray, machine_cores: float, piece: int
) -> float:
    """The work that a job finds ahead of it, were work a fluid that `machine_cores` serve.

    Jobs count by their width, since it is the wide ones that hold up others while they queue. The
    answer is the median over pieces of `piece` jobs: a long trial has rare bursts that a log lacks.
    """
    order = np.argsort(submit_s, kind="stable")
    cores, service_s = cores[order], (run_s * cores)[order] / machine_cores
    excess_s = np.cumsum(service_s) - service_s - submit_s[order]
    ahead_s = (excess_s - np.minimum.accumulate(excess_s)).reshape(-1, piece)
    return float(np.median(np.average(ahead_s, axis=1, weights=cores.reshape(-1, piece))))
