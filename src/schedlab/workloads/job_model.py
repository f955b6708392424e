"""Fitting a model to a batch log or a sequencing trace."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.core.units import DAY_S
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace
from schedlab.workloads import arrivals, job_generator, pacing
from schedlab.workloads.classes import Choice, correlation, normal_scores, partition
from schedlab.workloads.distributions import Distribution, fit_best
from schedlab.workloads.job_parameters import (
    LONGEST_GAP_S,
    SESSION_GAP_S,
    JobClass,
    JobParameters,
    Stream,
)
from schedlab.workloads.moldability import SpeedUp, speed_ups

_MIN_JOBS = 30
_ADVISED_JOBS = 1000
_ADVISED_WEEKS = 8
_CLASSES = 48
_SHORT_LOG_CLASSES = 12
_JOBS_PER_CLASS = 200  # finer classes cost time, and say no more about the jobs that follow
_CLASS_CAMPAIGNS = 10  # the fewest campaigns in a class
_NAMED_PROGRAMS = 24  # pairs of a program and a width, at most
_NAMED_JOBS = 10  # the jobs that a moldable program needs at one width to keep its name
_NAMED_SHARE = 0.02  # the share of all jobs that a rigid program needs too
_LIGHT_WORK = 0.1  # the share of the work in the light classes
_HEADROOM = 10  # a generated runtime is at most this many times the longest real one
_SAME_RUNTIME = 0.05
_MAX_SYNTHETIC_JOBS = 30_000


def fit(trace: Trace, moldable: Mapping[str, float | None] | None = None) -> dict[str, Any]:
    trace.expect(jobs.KIND)
    jobs.expect_one_machine(trace)
    if len(trace.table) < _MIN_JOBS:
        raise InputError(
            f"{trace.name}: too few jobs to fit a model: {len(trace.table)}, "
            f"where at least {_MIN_JOBS} are needed"
        )
    speed_up = speed_ups(trace, moldable or {})
    table = classified(trace.table, speed_up)

    first_s, last_s = table["submit_s"].min(), table["submit_s"].max()
    light, heavy = (
        _fit_stream(table[table["heavy"] == each], first_s, last_s) for each in (False, True)
    )
    steady_s = (arrivals.to_steady(table["submit_s"].to_numpy(), s.cycle) for s in (heavy, light))
    table["gap_s"] = np.diff(np.where(table["heavy"], *steady_s), prepend=0)

    longest_s = _HEADROOM * table["run_s"].max()
    model = JobParameters(
        longest_s=longest_s if longest_s < table["request_s"].max() else None,
        cores=trace.details.get("cores"),
        busy_cores=table["work"].sum() / (last_s - first_s) if last_s > first_s else None,
        users=table["user"].max() if (trace.table["user"] != "").any() else 0,
        start_unix_s=max(trace.details.get("start_unix_s") or 0, 0) or None,
        light=light,
        heavy=heavy,
        classes=[_fit_class(rows, speed_up) for _, rows in table.groupby("class")],
    )
    if last_s - first_s >= arrivals.MIN_CYCLE_S:
        model = pacing.paced(model, pacing.fit_memory_h(model, table))
    return model.model_dump(exclude_defaults=True)


def shortcomings(trace: Trace) -> list[str]:
    """The ways in which a log is too short for a model that schedules as its system does."""
    span_s, found = np.ptp(trace.table["submit_s"].to_numpy()), []
    if span_s < _ADVISED_WEEKS * arrivals.WEEK_S:
        lack = (
            "the model has no daily or weekly cycle, and its users never hold back"
            if span_s < arrivals.MIN_CYCLE_S
            else "its load and bursts may be far from the system's usual ones"
        )
        days = span_s / DAY_S
        found.append(f"it spans {days:.3g} days, less than {_ADVISED_WEEKS} weeks, so {lack}")
    if trace.records < _ADVISED_JOBS:
        found.append(
            f"it has {trace.records} jobs, fewer than {_ADVISED_JOBS:,}, "
            "so rare large jobs are poorly known"
        )
    return found


def synthetic_trace(parameters: dict[str, Any], seed: int) -> Trace:
    model = JobParameters(**parameters)
    size = min(model.records, _MAX_SYNTHETIC_JOBS)
    return job_generator.generate(model, size, np.random.default_rng(seed), load=1)


def campaigns(log: pd.DataFrame) -> pd.DataFrame:
    """The jobs in order of user and time, with the campaign that each belongs to.

    Users are numbered by the share of their requests that they use, so no name reaches a model.
    """
    table = log[["submit_s", "run_s", "request_s", "cores", "program"]].copy()
    table["used"] = table["run_s"] / table["request_s"]
    table["work"] = table["run_s"] * table["cores"]
    accuracy = table["used"].groupby(log["user"]).mean()
    table["user"] = log["user"].map(accuracy.rank(method="first")).astype(int)
    table = table.sort_values("user", kind="stable", ignore_index=True)
    kept = table[["user", "cores", "request_s"]]
    table["first"] = (kept != kept.shift()).any(axis=1) | (table["submit_s"].diff() > LONGEST_GAP_S)
    return table


def classified(log: pd.DataFrame, speed_up: Mapping[str, SpeedUp]) -> pd.DataFrame:
    """The table of `campaigns`, with each job's `class` and whether that class is `heavy`."""
    table = campaigns(log)
    table["program"] = _kept_programs(table, speed_up)
    table["class"] = _classes(table)
    table["heavy"] = _is_heavy(table)
    return table


def _kept_programs(table: pd.DataFrame, speed_up: Mapping[str, SpeedUp]) -> pd.Series:
    """Only moldable and common programs keep their names, and get classes of their own."""
    pairs = table[table["program"] != ""].value_counts(["program", "cores"])
    names = pairs.index.get_level_values("program")
    declared = names.isin([name for name, each in speed_up.items() if each.assumed])
    least = np.where(names.isin(speed_up), 0, _NAMED_SHARE * len(table)).clip(_NAMED_JOBS)
    kept = pairs[pairs >= least].index[:_NAMED_PROGRAMS].union(pairs.index[declared])
    return table["program"].where(
        pd.MultiIndex.from_frame(table[["program", "cores"]]).isin(kept), ""
    )


def _classes(table: pd.DataFrame) -> np.ndarray:
    """Each job's class. Campaigns count both by their jobs and by their work."""
    table["first"] |= table["program"] != table["program"].shift()
    campaign = table["first"].cumsum().to_numpy() - 1
    each = table.groupby(campaign).agg(
        program=("program", "first"),
        cores=("cores", "first"),
        request_s=("request_s", "first"),
        run_s=("run_s", "mean"),
        used=("used", "mean"),
        jobs=("work", "size"),
        work=("work", "sum"),
        begin_s=("submit_s", "first"),
        end_s=("submit_s", "last"),
    )
    gap_s = (each["end_s"] - each["begin_s"]) / each["jobs"]
    features = np.column_stack(
        [
            np.log(each[["cores", "request_s", "jobs"]]),
            6 * each["cores"] / each["cores"].max(),  # the widest jobs hold up all the others
            0.5 * np.log(each["run_s"]),
            0.3 * np.log1p(gap_s),
            2 * each["used"],
        ]
    )
    weights = (each["jobs"] / len(table) + each["work"] / each["work"].sum()).to_numpy() / 2
    width = each["cores"].where(each["program"] != "", 0)
    classes = np.zeros(len(each), dtype=int)
    wanted = min(_CLASSES, max(_SHORT_LOG_CLASSES, len(table) // _JOBS_PER_CLASS))
    for rows in each.groupby([each["program"], width]).indices.values():
        most = round(wanted * weights[rows].sum())
        within = partition(features[rows], weights[rows], most, _CLASS_CAMPAIGNS)
        classes[rows] = classes.max() + 1 + within
    return classes[campaign]


def _is_heavy(table: pd.DataFrame) -> pd.Series:
    work = table.groupby("class")["work"].agg(["mean", "sum"]).sort_values("mean", kind="stable")
    return table["class"].map(work["sum"].cumsum() > _LIGHT_WORK * work["sum"].sum())


def _fit_stream(rows: pd.DataFrame, first_s: float, last_s: float) -> Stream:
    submit_s, first = rows["submit_s"].to_numpy(), rows["first"].to_numpy()
    cycle = arrivals.fit_cycle(submit_s, first_s, last_s)
    pause_s = np.diff(arrivals.to_steady(submit_s, cycle), prepend=0)
    follows = first & (rows["user"].diff() == 0) & (pause_s <= SESSION_GAP_S)
    return Stream(
        cycle=cycle,
        follow=round(follows.sum() / max(first.sum(), 1), 3),
        follow_s=_fit_gaps(pause_s[follows]),
    )


def _fit_gaps(gap_s: np.ndarray) -> Distribution:
    return fit_best(gap_s.round(3) if len(gap_s) else [0])


def _fit_class(rows: pd.DataFrame, speed_up: Mapping[str, SpeedUp]) -> JobClass:
    first, run_s = rows["first"].to_numpy(), rows["run_s"].to_numpy()
    shortest_s = float(f"{min(np.quantile(run_s, 0.02), rows['request_s'].min() / 2):.3g}")
    used = (run_s - shortest_s).clip(0) / (rows["request_s"].to_numpy() - shortest_s)
    if np.ptp(run_s) == 0:  # whatever was requested
        shortest_s, used = run_s[0], np.zeros(len(rows))
    scores, later = normal_scores(used), np.flatnonzero(~first)
    repeats = np.abs(np.log(run_s[later] / run_s[later - 1])) < _SAME_RUNTIME
    fresh, third = later[~repeats], np.flatnonzero(np.diff(later) == 1)
    regularity = max(correlation(1.0 * repeats[third], 1.0 * repeats[third + 1]), 0)
    link = correlation(scores, normal_scores((rows["cores"] * rows["request_s"]).to_numpy()))
    successive = correlation(scores[fresh], scores[fresh - 1])
    likeness = max(successive - link**2, 0) / max(1 - link**2, 1e-9)
    habit = max(correlation(scores, normal_scores(rows["user"].to_numpy())), 0)
    return JobClass(
        jobs=len(rows),
        heavy=bool(rows["heavy"].iloc[0]),
        program=rows["program"].iloc[0],
        speed_up=speed_up.get(rows["program"].iloc[0]),
        campaign_jobs=_lengths(np.diff(np.flatnonzero(first), append=len(rows))),
        gap_s=_fit_gaps(rows["gap_s"].to_numpy()[later]),
        cores=Choice.of(rows["cores"].to_numpy()),
        request_s=Choice.of(rows["request_s"].to_numpy()),
        shortest_s=shortest_s,
        used=fit_best(used, used >= 1),
        size_link=round(link, 3),
        repeat=round(repeats.mean(), 3) if len(later) else 0,
        regularity=round(regularity, 3),
        likeness=round(likeness, 3),
        users=Choice.of(rows["user"].to_numpy()),
        habit=round(habit, 3),
    )


def _lengths(lengths: np.ndarray) -> Choice:
    """The mean length in each octave, which keeps both the mean and the rare long campaigns."""
    octaves = pd.Series(lengths).groupby(np.log2(lengths).astype(int))
    return Choice(values=octaves.mean().round(2).tolist(), weights=octaves.size().tolist())
