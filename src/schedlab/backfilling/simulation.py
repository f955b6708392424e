"""The study's entry point."""

from schedlab.backfilling import policies
from schedlab.backfilling.options import Options
from schedlab.backfilling.replay import JobHeldError, Replay
from schedlab.core.policy.cross_check import again_if_miscompiled
from schedlab.core.policy.running import PolicySet
from schedlab.core.study import Result, Study
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace


@again_if_miscompiled
def simulate(trace: TraceOrFrame, options: Options | None = None, seed: int = 0) -> Result:
    """Replay a job trace.

    The result's table `jobs` has a row for each job, in order of submission. `users`,
    `partitions` and `queues` have the waits of each, beside those that the log recorded. On
    nodes there is also `allocations`, and with watts `power`.

    Parameters
    ----------
    trace
        A log of jobs.
    options
        By default `Options()`, whose fields say what each means.
    seed
        For a policy that draws at random. Nothing else is random.

    Returns
    -------
    Result
        `help(schedlab.backfilling)` explains its metrics and tables.

    Examples
    --------
    >>> log = schedlab.load("kth-sp2", "synthetic")
    >>> result = simulate(log, Options(predictor="perfect"))
    >>> result.metrics["accuracy"]
    1.0
    """
    trace = as_trace(trace, STUDY.kind)
    options = (options or Options())._resolve_files()
    try:
        return _replayed(trace, options, seed, holding=False)
    except JobHeldError:
        pass
    return _replayed(trace, options, seed, holding=True)


def _replayed(trace: Trace, options: Options, seed: int, holding: bool) -> Result:
    stepped = options.scheduler is not None
    with PolicySet(options, STUDY.decisions).run(seed) as running:
        replay = Replay(trace, options, running, seed, stepped, holding=holding)
        while not replay.done:
            replay.step(None)
    return replay.result()


STUDY = Study(
    name="backfilling",
    kind=jobs.KIND,
    options=Options,
    decisions=policies.DECISIONS,
    simulate=simulate,
    metrics={
        "mean_bounded_slowdown": "Mean bounded slowdown",
        "mean_wait_s": "Mean wait (s)",
        "accuracy": "Accuracy of predictions",
        "max_wait_s": "Longest wait (s)",
    },
    other_metrics=(
        "carbon_kg",
        "corrected_share",
        "energy_kwh",
        "fragmented_core_hours",
        "fragmented_gpu_hours",
        "gpu_utilization",
        "job_carbon_kg",
        "jobs",
        "makespan_s",
        "mean_response_s",
        "median_wait_s",
        "offered_load",
        "p95_wait_s",
        "p99_wait_s",
        "recorded_jobs",
        "recorded_mean_wait_s",
        "recorded_median_wait_s",
        "recorded_p95_wait_s",
        "suspensions",
        "too_wide",
        "utilization",
    ),
    example="kth-sp2",
)
