"""The units that tune and those that judge, which may have nothing in common."""

import numbers
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import pandas as pd

from schedlab.core.errors import InputError
from schedlab.core.study import Study
from schedlab.experiments.studies import TraceSpec, trace_for
from schedlab.traces.content import checksum
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace
from schedlab.traces.windows import shared_jobs


class Units(NamedTuple):
    traces: Sequence[Trace | None]
    seeds: Sequence[int]


def apart(
    study: Study, tune_on: Any, judge_on: Any, trace: TraceSpec, seeds: Sequence[int]
) -> tuple[str, Units, Units]:
    """Check that the tuning and the judging units, given as traces or seeds, share nothing.

    Returns the column that names a unit, and each side's units.
    """
    sides = [listed(tune_on), listed(judge_on)]
    if not all(sides):
        raise InputError("tune_on and judge_on each need a trace or a seed")
    are_seeds = {isinstance(each, numbers.Integral) for side in sides for each in side}
    if len(are_seeds) > 1:
        raise InputError("tune_on and judge_on should both be traces, or both be seeds")
    if are_seeds == {True}:
        if list(seeds) != [0]:
            raise InputError("seeds: the units are seeds already")
        if both := set(sides[0]) & set(sides[1]):
            raise InputError(f"seed {min(both)} is in both tune_on and judge_on")
        one = [trace_for(study, trace)]
        return "seed", Units(one, sides[0]), Units(one, sides[1])
    if trace is not None:
        raise InputError("trace: the units are traces already")
    tuning, held_out = ([trace_for(study, each) for each in side] for side in sides)
    _refuse_overlap(
        *([part for t in side if t for part in t.split()] for side in (tuning, held_out))
    )
    return "trace", Units(tuning, seeds), Units(held_out, seeds)


def listed(given: Any) -> list[Any]:
    single = isinstance(given, str | pd.DataFrame) or not isinstance(given, Iterable)
    return [given] if single else list(given)


def _refuse_overlap(tuning: Sequence[Trace], held_out: Sequence[Trace]) -> None:
    seen = set(map(checksum, tuning))
    if twice := [part.name for part in held_out if checksum(part) in seen]:
        raise InputError(f"{twice[0]} is in both tune_on and judge_on")
    if tuning and tuning[0].kind == jobs.KIND and (shared := shared_jobs(tuning, held_out)):
        raise InputError(
            "{} and {} share {:,} jobs, so the second is not held out. Cut one log with its "
            "`split_by_time` or its `windows`".format(*shared)
        )


def check_seeds_matter(runs: pd.DataFrame, metrics: Sequence[str]) -> None:
    """For runs whose units are seeds."""
    if runs["seed"].nunique() > 1 and runs.groupby("seed")[list(metrics)].sum().nunique().max() < 2:
        raise InputError(
            "every seed gives the same result, so the seeds that judge are not held out. "
            "Give traces as the units, or options under which the seed matters"
        )
