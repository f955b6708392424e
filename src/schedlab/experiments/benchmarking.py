"""A fair comparison: methods are tuned on some units, and judged at equal service on others."""

import logging
import math
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from schedlab.core.errors import InputError, RunWarning
from schedlab.core.notes import warn
from schedlab.core.study import Study
from schedlab.evidence.frontiers import excess, mean_of_each, mix
from schedlab.evidence.methods import Dial, Goal, Method
from schedlab.evidence.ranking import Benchmark
from schedlab.evidence.suite import Suite
from schedlab.experiments import folder, suites, units
from schedlab.experiments.dials import Setting
from schedlab.experiments.points import cell
from schedlab.experiments.studies import TraceSpec, find
from schedlab.experiments.sweeping import Resume
from schedlab.experiments.tuner import Search, Tuner
from schedlab.experiments.tuning import TuningWarning


def benchmark(
    study: str,
    traces: TraceSpec | Sequence[TraceSpec] = None,
    *,
    dial: tuple[float, float] | Mapping[str, tuple[float, float]] | None = None,
    name: str | None = None,
    methods: Mapping[str, Method] | None = None,
    level: float | None = None,
    tune_on: TraceSpec | Sequence[TraceSpec] = None,
    source: str = "auto",
    suite: Suite | None = None,
    retune: bool = False,
    seed: int = 0,
    output: str | Path | None = None,
    processes: int | None = None,
    progress: bool | None = None,
    resume: Resume = None,
    **options: Any,
) -> Benchmark:
    """Rank your method among a study's tuned rivals, at equal service and with paired intervals.

    Each study's suite has traces, a goal and rivals: `help(schedlab.suite_for)` shows how to see
    them. The traces are cut into units, such as days. The first units tune, and the others judge.
    The rivals come tuned for the real traces. On any others they are tuned too, which takes longer.

    Parameters
    ----------
    study
        Its name, as for `simulate`.
    traces
        Your own, in place of the suite's. Their first units tune all methods, and the rest judge.
    dial
        The range of your policy's first parameter, which is then searched. With several policies,
        or for another parameter, name the option or the parameter: `{"overload": (0.5, 6)}`.
    name
        Your method's, in tables and figures.
    methods
        More methods by name. Each is a grid of options, in which one policy may be a `Dial`.
    level
        Another level of service than the suite's.
    tune_on
        Other traces to tune on. All of `traces` then judge.
    source
        For catalog traces, `real`, `synthetic` or `auto`.
    suite
        Another `Suite` than the study's.
    retune
        Whether to tune the rivals even where the package has their settings. They are always tuned
        afresh for other traces, shared options, levels or seeds.
    seed
        The first of the runs' seeds.
    output
        A folder for the table, as CSV and LaTeX, the figure, the runs and a page.
    processes, progress, resume
        As `cores`, `progress` and `resume` of `sweep`.
    **options
        As for `simulate`. Policies, and what belongs with them, make your method, and a list of
        them is tuned over. The others, such as the datacenter or the load, hold for every method.

    Returns
    -------
    Benchmark
        The ranked `table`, the strongest `rival`, and your `ratio` to it.

    Examples
    --------
    >>> log = schedlab.load("kth-sp2", "synthetic").windows(20)[0]
    >>> found = schedlab.benchmark("backfilling", log, predictor="perfect", processes=1)
    >>> "perfect" in found.table["method"].tolist(), found.ratio.units
    (True, 6)
    """
    record = find(study)
    suite = suite or suites.suite_for(study, [*options, *suites.options_in(record, methods or {})])
    own = _own_methods(record, suite, options, dial, name, methods or {})
    shared = {n: value for n, value in options.items() if n not in suite.method_options}
    own_traces = traces is not None or tune_on is not None
    caveat = "" if own_traces or shared else suite.caveat
    suite = replace(suite, options={**suite.options, **shared}, caveat=caveat)
    if level is not None:
        if suite.goal.service is None or not math.isfinite(level):
            raise InputError(f"level: needs a number, and a limit on service, in {suite.goal}")
        suite = replace(suite, goal=replace(suite.goal, level=level))
    if output:
        folder.check_outputs(Path(output), folder.BENCHMARK)
    suites.check(record, suite, own)

    tuning, judging = suites.divided(record, suite, traces, tune_on, source, seed)
    how: dict[str, Any] = {"cores": processes, "progress": progress, "resume": resume}
    tuner = Tuner(study, tuning.traces, seeds=tuning.seeds, options=suite.options, **how)
    goal = suite.goal
    unlimited = replace(goal, level=goal.sign(goal.service) * math.inf)
    # Held-out units may meet the level at another setting, so refine the frontier on both sides.
    factors = (0.5, 2) if goal.sign(goal.service) > 0 else ()
    around = [replace(goal, level=factor * goal.level) for factor in factors]
    as_declared = not (own_traces or any(trace and trace.synthetic for trace in tuning.traces))
    shipped = suites.shipped(study, suite, seed) if as_declared and not retune else {}
    untuned = {n: method for n, method in suite.rivals.items() if n not in shipped}
    if untuned and not retune:
        logging.getLogger(__name__).info("tuning %s afresh", "; ".join(untuned))
    with warnings.catch_warnings(action="ignore" if caveat else None, category=RunWarning):
        searches = tuner.search(own, [goal, unlimited, *around]) | shipped
        searches |= tuner.search(untuned, [goal, *around])
        runs = _held_out(tuner.on(*judging), searches, goal)
    if missing := [metric for metric in suite.beside if metric not in runs]:
        raise InputError(f"beside: these runs have no metric {missing[0]}")
    if suite.unit == "seed":
        units.check_seeds_matter(runs, [goal.objective])

    found = Benchmark(
        study=study,
        suite=suite,
        own=tuple(own),
        runs=runs,
        parameters={n: search.parameters[0] for n, search in searches.items()},
        cut_short=[n for n in own if any(each.at_edge for each in searches[n].parameters[1])],
        tuned_on=[t.name for t in tuning.traces if t] or [f"{len(tuning.seeds)} seeds"],
        rival_settings=suites.to_ship(suite, seed, searches) if as_declared else {},
        labels=record.metrics,
    )
    for method in own:
        if note := found.table.set_index("method")["note"][method]:
            warn(f"{method} {note}", TuningWarning)
    if output:
        from schedlab.experiments.benchmark_page import write  # matplotlib is slow to import

        write(Path(output), found)
    return found


def _own_methods(
    study: Study,
    suite: Suite,
    options: Mapping[str, Any],
    dial: Any,
    name: str | None,
    methods: Mapping[str, Method],
) -> dict[str, Method]:
    method = {n: value for n, value in options.items() if n in suite.method_options}
    given = (value.policy if isinstance(value, Dial) else value for value in method.values())
    name = name or ", ".join(str(cell(value)) for value in given if not isinstance(value, list))
    if dial is not None:
        method = _with_dial(study, suite, method, dial)
    name = f"{name} (yours)" if name in suite.rivals else name or "yours"
    own: dict[str, Method] = {name: method} if method else {}
    if taken := [each for each in methods if each in own or each in suite.rivals]:
        raise InputError(f"methods: the name {taken[0]} is taken. Give yours another")
    return own | dict(methods)


def _with_dial(study: Study, suite: Suite, method: dict[str, Any], dial: Any) -> dict[str, Any]:
    named = dial if isinstance(dial, Mapping) else {"": dial}
    try:
        [(target, (low, high))] = named.items()
    except (TypeError, ValueError):
        raise InputError(f"dial: should be one range, such as (0.5, 6), not {dial!r}") from None
    decisions = [each.name for each in study.decisions]
    option = target.replace("-", "_")
    if option not in suite.method_options:  # then it can only name a policy's parameter
        policies = [each for each in method if each in decisions]
        yours = [each for each in policies if not suites.is_builtin(method[each])]
        if len(yours or policies) != 1:
            example = (policies or decisions)[0]
            raise InputError(
                f"dial: give one policy for it to turn, or name its option: {example}={low}..{high}"
            )
        [option] = yours or policies
        return method | {option: Dial(method[option], low, high, parameter=target or None)}
    if option not in decisions:
        return method | {option: Dial(None, low, high)}
    default = study.options.model_fields[option].default
    if option not in method and default is None:
        raise InputError(f"dial: {option} has no policy to turn")
    policy = method[option] if option in method else default.partition(":")[0]
    return method | {option: Dial(policy, low, high)}


def _held_out(tuner: Tuner, searches: Mapping[str, Search], goal: Goal) -> pd.DataFrame:
    """Run each method's tuned settings near the level of service, on the held-out units.

    These units may meet the level elsewhere on the frontier. So further settings are run until the
    level lies between two of them, or the frontier ends.
    """
    curves: dict[str, list[Setting]] = {}
    spans = {}
    for name, search in searches.items():
        rows = search.candidates(goal).index
        curves[name] = [search.settings[row] for row in rows] or search.settings[:1]
        places = rows.get_indexer(mix(search.means, goal).index)
        margin = int(len(places) == 2)
        spans[name] = max(min(places, default=0) - margin, 0), max(places, default=0) + 1 + margin
    while True:
        runs = tuner.run({name: curves[name][slice(*span)] for name, span in spans.items()})
        before = dict(spans)
        for name, (start, end) in before.items():
            over = excess(mean_of_each(runs[runs["method"] == name], ["setting"], goal), goal)
            stricter, laxer = bool((over > 0).all()), bool((over <= 0).all())
            spans[name] = max(start - stricter, 0), min(end + laxer, len(curves[name]))
        if spans == before:
            return runs
