"""Choosing a policy's parameters on some units, and judging the choice on others."""

import itertools
import numbers
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.core.notes import warn
from schedlab.core.policy.loading import label_of, written
from schedlab.core.policy.user_files import PolicyFiles
from schedlab.core.study import Study
from schedlab.evidence.intervals import Estimate, mean_interval
from schedlab.evidence.methods import Dial, Goal
from schedlab.evidence.verdicts import Tuned
from schedlab.experiments import measures, units
from schedlab.experiments.dials import FIRST, with_parameters
from schedlab.experiments.edges import bounds, numbers_in
from schedlab.experiments.grids import expand
from schedlab.experiments.points import cell
from schedlab.experiments.studies import TraceSpec, find
from schedlab.experiments.sweeping import Resume
from schedlab.experiments.tuner import Tuner


class TuningWarning(UserWarning):
    """The best value lies on the edge of its range, or breaks its limits on the held-out units."""


class Tuning(NamedTuple):
    """What `tune` chose, and how that did on the held-out units."""

    best: Any  # the option's value, to be given to `simulate` or `sweep`
    parameters: dict[str, Any]  # by name; a plain list of values has the name `value`
    on_edge: tuple[str, ...]  # the parameters for which a wider range might do better
    estimates: dict[str, Estimate]  # of the objective and each limited metric, held out
    within_limits: bool  # whether the held-out means keep to the limits
    curve: pd.DataFrame  # for each value tried, its means over the tuning units
    tuning_runs: pd.DataFrame
    held_out_runs: pd.DataFrame

    def __repr__(self) -> str:
        held_out = "".join(f"\n  {name}: {each}" for name, each in self.estimates.items())
        notes = ["synthetic data"] * bool(self.held_out_runs["synthetic"].any())
        notes += [f"{name} is on the edge of its range" for name in self.on_edge]
        notes += ["over a limit when held out"] * (not self.within_limits)
        noted = f" ({'; '.join(notes)})" if notes else ""
        return f"Best: {written(self.parameters)}{noted}. Held out:{held_out}"


def tune(
    study: str,
    option: str,
    policy: Any,
    values: Iterable[Any] | Mapping[str, Iterable[Any]] | None = None,
    *,
    tune_on: Any,
    judge_on: Any,
    minimize: measures.MetricSpec | None = None,
    maximize: measures.MetricSpec | None = None,
    at_most: Mapping[Any, float] | None = None,
    at_least: Mapping[Any, float] | None = None,
    options: Mapping[str, Any] | None = None,
    trace: TraceSpec = None,
    seeds: Iterable[int] = (0,),
    cores: int | None = None,
    progress: bool | None = None,
    resume: Resume = None,
) -> Tuning:
    """Try each value on the tuning units, and run only the best on the held-out ones.

    The best has the best mean objective among those whose means keep to the limits. There is a
    warning if it lies on the edge of the values, unless a built-in policy can go no further.
    To compare two methods at equal service, use `benchmark`.

    Parameters
    ----------
    study
        Its name, as for `simulate`.
    option
        The option that is tuned, such as `overload`.
    policy
        Any policy, without the parameters that are tuned. With None, the values are the option's
        own. A `Dial` is searched over its range, and needs no values.
    values
        Those of the policy's first parameter. A mapping from names to values tunes several, in all
        their combinations.
    tune_on, judge_on
        Units that share nothing: each a list of traces, or each a list of seeds.
    minimize, maximize
        The objective, given as one of these: a metric's name, or a function of a `Result`.
    at_most, at_least
        For any metrics, a limit on their mean, such as an SLA.
    options
        Other options, which stay fixed.
    trace
        Where the units are seeds, the trace that they all run on.
    seeds
        Where the units are traces, the seeds that each is run with. Its runs are averaged.
    cores, progress, resume
        As for `sweep`.

    Returns
    -------
    Tuning
        The `best` policy, its held-out `estimates`, the parameters `on_edge`, and the runs.

    Examples
    --------
    >>> tuning = schedlab.tune(
    ...     "admission", "policy", "threshold", range(100, 501, 100),
    ...     tune_on=range(10), judge_on=range(10, 20), options={"cores": 500, "days": 20},
    ...     maximize="utilization", at_most={"failure_rate": 0.05}, cores=1,
    ... )
    >>> tuning.on_edge, tuning.estimates["utilization"].units
    ((), 10)
    """
    record = find(study)
    if (minimize is None) == (maximize is None):
        raise InputError("tune needs one objective: give minimize or maximize")
    objective, limits = minimize or maximize, [*(at_most or {}).items(), *(at_least or {}).items()]
    metrics: list[Any] = list(dict.fromkeys([objective, *(metric for metric, _ in limits)]))
    # Report a bad option before any trace is loaded.
    measures.own_measures(record, metrics, PolicyFiles())
    fixed = _fixed(record, option, options or {})
    if not isinstance(policy, Dial):
        ranges = _ranges(values)
        combinations = itertools.product(*ranges.values())
        tried = [dict(zip(ranges, each, strict=True)) for each in combinations]
        specs = [with_parameters(record, option, policy, each) for each in tried]
    elif values is not None:
        raise InputError("values: a Dial has its own range")
    unit, tuning, judging = units.apart(record, tune_on, judge_on, trace, list(seeds))
    how: dict[str, Any] = {"cores": cores, "progress": progress, "resume": resume}
    tuner = Tuner(study, tuning.traces, seeds=tuning.seeds, options=fixed, metrics=metrics, **how)
    if isinstance(policy, Dial):
        goals = _goals(objective, maximize, at_most or {}, at_least or {})
        settings = tuner.search({"": {option: policy}}, goals)[""].settings
        by_value = sorted((value, s[option]) for s in settings for _, value in numbers_in(s))
        name, policy = policy.parameter or FIRST, policy.policy
        ranges = {name: [value for value, _ in by_value]}
        tried, specs = [{name: value} for value in ranges[name]], [spec for _, spec in by_value]

    def runs_of(tuner: Tuner, chosen: Iterable[int]) -> pd.DataFrame:
        """The runs as a sweep's table, indexed by the position of the value that was tried."""
        runs = tuner.run({str(number): {option: [specs[number]]} for number in chosen})
        runs.index = pd.Index(runs["method"].astype(int).to_numpy())
        row = {name: cell(value) for name, value in fixed.items()}
        origin = runs[["trace", "synthetic"]].assign(**row)
        origin[option] = [cell(specs[number]) for number in runs.index]
        measured = runs.loc[:, "seed":].drop(columns="simulate_s")
        return pd.concat([origin, measured.rename(columns=column_of)], axis=1)

    def column_of(metric: str) -> str:
        return measures.column_of(metric, [*fixed, option])

    names = {metric: column_of(measures.name_of(metric)) for metric in metrics}
    runs = runs_of(tuner, range(len(specs)))
    means = runs[list(names.values())].groupby(level=0).mean(skipna=False)

    def keeps_to_limits(table: Any) -> Any:
        kept = [table[names[metric]] <= limit for metric, limit in (at_most or {}).items()]
        kept += [table[names[metric]] >= limit for metric, limit in (at_least or {}).items()]
        return np.all([~np.isnan(table[names[objective]]), *kept], axis=0)

    curve = pd.concat([pd.DataFrame(tried), means], axis=1)
    curve["within_limits"] = allowed = keeps_to_limits(means)
    if not allowed.any():
        reached = "; ".join(f"{m} from {means[m].min():.4g} to {means[m].max():.4g}" for m in means)
        raise InputError(f"no value keeps to the limits on the tuning units, which gave {reached}")
    scores = means[names[objective]][allowed] * (1 if maximize is None else -1)
    ends = bounds(record, option, policy)
    edges = {n: _edges(tried[n], ranges, ends) for n in scores.index[scores == scores.min()]}
    best = min(edges, key=lambda n: len(edges[n]))  # among ties, prefer a value away from the edges

    held_out = runs_of(tuner.on(*judging), [best]).reset_index(drop=True)
    by_unit = held_out.groupby(unit)[list(names.values())].mean(skipna=False)
    estimates = {str(name): mean_interval(by_unit[name]) for name in by_unit}
    if unit == "seed":
        units.check_seeds_matter(pd.concat([runs.loc[[best]], held_out]), list(names.values()))
    kept = bool(keeps_to_limits(by_unit.mean(skipna=False)))
    runs = runs.reset_index(drop=True)
    found = Tuning(specs[best], tried[best], edges[best], estimates, kept, curve, runs, held_out)
    _warn(found, option if policy is None else label_of(policy))
    return found


def _ranges(values: Any) -> dict[str, list[Any]]:
    named = values if isinstance(values, Mapping) else {FIRST: values}
    ranges = {}
    for name, given in named.items():
        listed = given.tolist() if hasattr(given, "tolist") else given
        if isinstance(listed, str) or not isinstance(listed, Iterable) or not (listed := [*listed]):
            raise InputError(f"values: should list the values to try, not {given!r}")
        # The values as they are written after a policy's name, without `np.arange`'s rounding
        # error.
        ranges[name] = [float(f"{v:.12g}") if isinstance(v, float) else v for v in listed]
    if not ranges:
        raise InputError("values: names no parameter")
    return ranges


def _goals(
    objective: Any, maximize: Any, at_most: Mapping[Any, float], at_least: Mapping[Any, float]
) -> list[Goal]:
    """A goal for each limit."""
    name, limits = measures.name_of(objective), [*at_most.items(), *at_least.items()]
    higher = [measures.name_of(metric) for metric in (maximize, *at_least) if metric]
    goals = [Goal(name, measures.name_of(each), level, maximize=higher) for each, level in limits]
    return goals or [Goal(name, maximize=higher)]


def _fixed(study: Study, option: str, options: Mapping[str, Any]) -> dict[str, Any]:
    first, *others = expand(study, options)
    if others:
        raise InputError("options: each takes one value. Only `values` is searched")
    if option in first:
        raise InputError(f"options: {option} is being tuned, so it cannot be fixed too")
    return first


def _edges(
    chosen: Mapping[str, Any], ranges: Mapping[str, Sequence[Any]], bounds: tuple[float, float]
) -> tuple[str, ...]:
    def is_number(value: Any) -> bool:
        return isinstance(value, numbers.Real) and not isinstance(value, bool)

    numeric = (name for name, tried in ranges.items() if all(map(is_number, tried)))
    searched = {name for name, tried in ranges.items() if len(tried) > 1 or len(ranges) == 1}
    return tuple(
        name
        for name in numeric
        if name in searched and Tuned(name, chosen[name], ranges[name], bounds).at_edge
    )


def _warn(tuning: Tuning, label: str) -> None:
    notes = [
        f"its best {name}, {tuning.parameters[name]:g}, is on the edge of those tried. "
        "Widen the range, unless it can go no further"
        for name in tuning.on_edge
    ]
    if not tuning.within_limits:
        notes.append("its best setting does not keep to the limits on the held-out units")
    for note in notes:
        warn(f"{label}: {note}", TuningWarning)
