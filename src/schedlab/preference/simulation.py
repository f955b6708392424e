"""The study's entry point: check the input, choose an engine, and tidy what it measured."""

import time

import numpy as np

from schedlab.core import limits
from schedlab.core.errors import InputError, RunWarning
from schedlab.core.notes import warn
from schedlab.core.policy.running import PolicySet
from schedlab.core.study import Result, Study
from schedlab.preference import aggregated, engine, metrics, policies
from schedlab.preference.allocating import Allocator
from schedlab.preference.options import Options
from schedlab.preference.scenario import Scenario, build
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.traces.left_out import accounted
from schedlab.traces.tables import runtimes

_AUTO_TASKS = 2_000_000
_LONG_BAG = 50  # makespan over the last task's time, from which a flow is accurate


def simulate(trace: TraceOrFrame, options: Options | None = None, seed: int = 0) -> Result:
    """Run a bag of tasks for each of a trace's applications, on platforms that they share.

    The result's tables are `applications`, `pairs` (of application and platform) and `allocation`.

    Parameters
    ----------
    trace
        Each application's runtime on each kind of machine.
    options
        By default `Options()`, whose fields say what each means.
    seed
        For all random draws in the run.

    Returns
    -------
    Result
        `help(schedlab.preference)` explains its metrics and tables.

    Examples
    --------
    >>> result = simulate(schedlab.load("gavel", "synthetic"), Options(tasks=10))
    >>> sorted(result.tables)
    ['allocation', 'applications', 'pairs']
    """
    trace = as_trace(trace, STUDY.kind)
    options = options or Options()
    policy_set = PolicySet(options, STUDY.decisions)
    start = time.perf_counter()
    scenario = build(trace, options)
    if policy_set.policies["preference"].function is policies.cpu and not scenario.cpu_score.all():
        unscored = scenario.platforms[scenario.cpu_score.argmin()].name
        note = (
            "platforms without a cpu_score tie for last place under cpu. "
            f"Give {unscored!r:.80}, and any others, a cpu_score in a platforms file"
        )
        warn(note, RunWarning)

    rng = np.random.default_rng(seed)
    error = np.exp(options.profile_error * rng.standard_normal(scenario.throughput.shape))
    profile = scenario.throughput * error
    tasks = scenario.tasks.sum()
    flowing = options.mode == "aggregated" or (options.mode == "auto" and tasks > _AUTO_TASKS)
    if flowing:
        with policy_set.run(seed) as running, running:
            allocate = Allocator(scenario, profile, **running.policies)
            outcome = aggregated.run(scenario, allocate)
        if outcome.finish_s.max() < _LONG_BAG * _grain_s(scenario):
            note = "these bags are too short for the aggregated model to be within 2%"
            if flowing := options.mode == "aggregated":
                warn(f"{note}. The mode `tasks` simulates each task", RunWarning)
            elif tasks > limits.ROWS:
                raise InputError(
                    f"mode: {note}, and {tasks:,.0f} tasks are too many to simulate each. "
                    "Use fewer cores and tasks, or choose the mode `aggregated` all the same"
                )
    if not flowing:
        limits.check(tasks, limits.ROWS, "tasks, unless aggregated", "mode")
        with policy_set.run(seed) as running, running:
            allocate = Allocator(scenario, profile, **running.policies)
            outcome = engine.run(scenario, allocate, rng)

    measured = {**metrics.summarise(scenario, outcome), "aggregated": bool(flowing)}
    tables = metrics.tables(scenario, outcome, allocate.history)
    seconds = time.perf_counter() - start
    return accounted(Result(trace.name, trace.synthetic, measured, seconds, tables), trace)


def _grain_s(scenario: Scenario) -> float:
    """How long the last task may take. Under a wall time it may be killed, queue, and run again."""
    longest_s = np.array([[times.max(initial=0) for times in row] for row in scenario.samples])
    return max(
        2 * task_s + np.mean(platform.wait_s) + platform.boot_s if platform.wall_time_s else task_s
        for platform, task_s in zip(scenario.platforms, longest_s.max(axis=0), strict=True)
    )


STUDY = Study(
    name="preference",
    kind=runtimes.KIND,
    options=Options,
    decisions=(policies.PREFERENCE, policies.SCHEDULER),
    simulate=simulate,
    metrics={
        "makespan_s": "Makespan (s)",
        "fairness": "Jain's index of slowdowns",
        "mean_slowdown": "Mean slowdown",
        "cost": "Cost (currency of the prices)",
    },
    other_metrics=(
        "aggregated",
        "applications",
        "gap",
        "lower_bound_s",
        "max_slowdown",
        "throughput_per_h",
        "total_tasks",
    ),
    example="gavel",
)
