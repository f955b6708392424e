"""The studies' suites: finding one, dividing its traces, and its rivals' shipped settings."""

import json
from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

from schedlab.core.errors import InputError, unknown
from schedlab.core.files import PACKAGE
from schedlab.core.policy.loading import policy_file
from schedlab.core.policy.user_files import PolicyFiles
from schedlab.core.sources import fingerprint
from schedlab.core.study import Study
from schedlab.evidence.methods import Method
from schedlab.evidence.suite import STATISTICS, Suite
from schedlab.evidence.verdicts import Tuned
from schedlab.experiments import units
from schedlab.experiments.dials import variants
from schedlab.experiments.grids import expand
from schedlab.experiments.points import load_points
from schedlab.experiments.studies import find, trace_for
from schedlab.experiments.sweeping import named_apart
from schedlab.experiments.tuner import Search
from schedlab.traces.trace import Trace

RIVALS = "rivals.json"


def suites_of(study: str) -> tuple[Suite, ...]:
    """A study's suites: usually one, or one for each goal if its policies serve different goals."""
    return import_module(f"schedlab.{find(study).name}.suite").SUITES


def suite_for(study: str, options: Iterable[str] = ()) -> Suite:
    """The study's suite, to be changed with `dataclasses.replace` and given to `benchmark`.

    Parameters
    ----------
    study
        Its name, as for `simulate`.
    options
        Those that your method sets. They choose among a study's suites, if it has several.

    Returns
    -------
    Suite
        Its `traces`, `goal` and `rivals`.

    Examples
    --------
    >>> "EASY++" in schedlab.suite_for("backfilling").rivals
    True
    """
    given = set(options)
    return max(suites_of(study), key=lambda suite: len(given & set(suite.method_options)))


def options_in(study: Study, methods: Mapping[str, Method]) -> set[str]:
    points = (point for method in methods.values() for point in expand(study, method))
    return {option for point in points for option in point}


def is_builtin(policy: Any) -> bool:
    return isinstance(policy, str) and not policy_file(policy)


def check(study: Study, suite: Suite, own: Mapping[str, Method]) -> None:
    """Check the options before any trace is loaded or rival tuned, since those take time."""
    if lists := [name for name, value in suite.options.items() if isinstance(value, list)]:
        raise InputError(f"{lists[0]}: all methods share it, so it takes one value")
    study.options(**suite.options)
    for metric, statistic in suite.beside.items():
        if metric not in (known := [*study.metrics, *study.other_metrics]):
            raise unknown("metric", metric, known)
        if statistic not in STATISTICS:
            raise unknown("statistic", statistic, STATISTICS)
    if unfair := options_in(study, own) - set(suite.method_options):
        raise InputError(f"{min(unfair)}: all methods share it, so give it beside `methods`")
    files = PolicyFiles()
    for method in own.values():
        for variant in variants(study, method, dict(suite.options), files):
            ends = [{**suite.options, **variant.at(value)} for value in variant.first_values()]
            load_points(study, ends, files)


def divided(
    study: Study, suite: Suite, traces: Any, tune_on: Any, source: str, seed: int
) -> tuple[units.Units, units.Units]:
    """The units that tune, and those that judge."""

    def loaded(specs: Any) -> list[Trace]:
        return list(filter(None, named_apart([trace_for(study, s, source) for s in listed(specs)])))

    def first(count: int) -> int:
        return max(round(suite.tuning_share * count), 1)

    listed, seeds = units.listed, range(seed, seed + suite.seeds)
    judged = loaded(suite.traces if traces is None else traces)
    if suite.unit == "seed":
        if len(judged) > 1 or tune_on is not None:
            raise InputError(f"the units of {study.name} are seeds, so it takes one trace")
        cut = first(len(seeds))
        return units.apart(study, seeds[:cut], seeds[cut:], next(iter(judged), None), [0])[1:]
    pieces = [suite.divide(trace) for trace in judged]
    if tune_on is None:
        whole = [each[0] for each in pieces if len(each) == 1]  # these are divided among themselves
        groups = [each for each in (whole, *pieces) if each is whole or len(each) > 1]
        tuning = [unit for each in groups for unit in each[: first(len(each))]]
        judging = [unit for each in groups for unit in each[first(len(each)) :]]
    else:
        tuning = [unit for trace in loaded(tune_on) for unit in suite.divide(trace)]
        judging = [unit for each in pieces for unit in each]
    if not (tuning and judging):
        raise InputError(
            f"there is only one {suite.unit} here. One is needed to tune on and another to judge, "
            "so give a longer trace, or several"
        )
    return units.apart(study, tuning, judging, None, seeds)[1:]


def rivals_file(study: str) -> Path:
    return PACKAGE / study / RIVALS


def key_of(suite: Suite, rival: str, seed: int) -> str:
    """The key of a rival's shipped settings. It changes with anything that they were tuned for."""
    divide = getattr(suite.divide, "__qualname__", suite.divide)
    split = suite.traces, divide, suite.unit, suite.seeds, suite.tuning_share, seed
    return fingerprint([], split, suite.goal, sorted(suite.options.items()), suite.rivals[rival])


def shipped(study: str, suite: Suite, seed: int) -> dict[str, Search]:
    """The rivals that the pipeline has tuned for exactly this suite."""
    file = rivals_file(study)
    stored = json.loads(file.read_bytes()) if file.exists() else {}
    return {
        rival: Search(
            each["settings"],
            pd.DataFrame(each["means"], dtype=float),
            [[Tuned(**parameter) for parameter in map(_with_limits, each["parameters"])]],
        )
        for rival in suite.rivals
        if (each := stored.get(key_of(suite, rival, seed)))
    }


def to_ship(suite: Suite, seed: int, searches: Mapping[str, Search]) -> dict[str, Any]:
    """Each rival's frontier on the tuning units, as `shipped` reads it. Callables cannot ship."""
    stored = {}
    for rival in suite.rivals:
        search = searches[rival]
        # In the order of the search, so that a tie goes to the same setting after shipping.
        means = search.candidates(suite.goal).sort_index()
        settings = [search.settings[row] for row in means.index]
        values = (value for setting in settings for value in setting.values())
        if settings and all(isinstance(value, str | int | float | None) for value in values):
            stored[key_of(suite, rival, seed)] = {
                "method": rival,
                "settings": settings,
                "means": means.to_dict("list"),
                "parameters": [vars(each) for each in search.parameters[0]],
            }
    return stored


def _with_limits(parameter: dict[str, Any]) -> dict[str, Any]:
    """Restore the infinite limits, which JSON cannot hold."""
    ends = zip(parameter["limits"], Tuned.limits, strict=True)
    return parameter | {"limits": tuple(far if end is None else end for end, far in ends)}
