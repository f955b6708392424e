"""The one tuner: it searches methods' dials on some units, and runs its choices on others."""

import itertools
import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple, Self

import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError, RunWarning
from schedlab.core.notes import afresh, warn
from schedlab.core.policy.user_files import PolicyFiles
from schedlab.core.study import check_seed
from schedlab.evidence.frontiers import excess, frontier, mean_of_each, mix
from schedlab.evidence.methods import Goal, Method
from schedlab.evidence.verdicts import Tuned
from schedlab.experiments import cache, edges, measures
from schedlab.experiments.dials import Setting, Variant, variants
from schedlab.experiments.points import cell, unused
from schedlab.experiments.studies import TraceSpec, find, trace_for
from schedlab.experiments.sweeping import Outcome, Resume, Run, Sweep, named_apart

# The rounds that every variant gets. After them, half of the variants drop out in each round.
_OPEN_ROUNDS = 1


class Search(NamedTuple):
    """What a `Tuner` found for one method."""

    settings: list[Setting]  # all that were tried
    means: pd.DataFrame  # each setting's mean metrics over the tuning units, a row for each
    # For each goal, the parameters that decide it. Check their `at_edge`.
    parameters: list[list[Tuned]]

    def frontier(self, goal: Goal) -> list[Setting]:
        """The settings on the method's frontier, from the best service to the best objective."""
        return [self.settings[number] for number in frontier(self.means, goal).index]

    def candidates(self, goal: Goal) -> pd.DataFrame:
        """The means of the frontier, after those of settings that tie with its best service.

        Other units may tell such ties apart, as where none of the tuning runs had a failure.
        """
        curve = frontier(self.means, goal)
        if goal.service is None or curve.empty:
            return curve
        ties = self.means[self.means[goal.service] == curve[goal.service].iloc[0]]
        ties = ties.drop(curve.index[0]).sort_values(
            goal.objective, ascending=goal.sign(goal.objective) < 0, kind="stable"
        )
        return pd.concat([ties, curve])


class Tuner:
    """Runs methods on a set of units, and remembers each run. `tune` and `benchmark` use it.

    A method is a grid of options, in which one policy may be a `Dial`.

    Parameters
    ----------
    study, traces, seeds, metrics, cores, progress, resume
        As for `sweep`.
    options
        Those that all methods share.

    Examples
    --------
    >>> goal = schedlab.Goal("utilization", "failure_rate", 0.05, maximize=["utilization"])
    >>> shared = {"cores": 500, "days": 20}
    >>> tuner = schedlab.Tuner("admission", None, seeds=range(10), options=shared, cores=1)
    >>> found = tuner.search({"greedy": {"policy": schedlab.Dial("threshold", 0, 500)}}, [goal])
    >>> runs = tuner.on(None, range(10, 20)).run({"greedy": found["greedy"].frontier(goal)})
    >>> len(schedlab.evidence.at_level(runs, goal))
    10
    """

    def __init__(
        self,
        study: str,
        traces: TraceSpec | Sequence[TraceSpec],
        *,
        seeds: Iterable[int] = (0,),
        options: Mapping[str, Any] | None = None,
        metrics: measures.Metrics = (),
        cores: int | None = None,
        progress: bool | None = None,
        resume: Resume = None,
    ) -> None:
        self._study, self._shared, self._metrics = find(study), dict(options or {}), metrics
        self._how = cores, progress, resume
        self._files = PolicyFiles()  # read once, so that all stages run the same code
        self._noted: set[Any] = set()
        self._start(traces, seeds)

    def on(self, traces: TraceSpec | Sequence[TraceSpec], seeds: Iterable[int] = (0,)) -> Self:
        """The same tuner on other units, such as those that are held out."""
        other = copy(self)
        other._start(traces, seeds)
        return other

    def run(self, methods: Mapping[str, Method]) -> pd.DataFrame:
        """Run every setting of each method, as `sweep` would. None may have a dial.

        The columns are `trace`, `synthetic`, `method`, `setting`, `seed`, the metrics, and the
        `simulate_s` that the run took.
        """
        listed = {name: self._variants(method) for name, method in methods.items()}
        if dialled := [name for name, some in listed.items() if any(v.option for v in some)]:
            raise InputError(f"{dialled[0]} has a dial, which only `search` turns")
        settings = {name: [each.options for each in some] for name, some in listed.items()}
        self._simulate(itertools.chain(*settings.values()))
        rows = []
        for name, some in settings.items():
            taken: set[str] = set()
            for setting in {_identity(each): each for each in some}.values():
                label = unused(" ".join(f"{n}={cell(v)}" for n, v in setting.items()), taken)
                rows += [
                    {"trace": outcome["trace"], "synthetic": outcome["synthetic"], "method": name}
                    | {"setting": label, "seed": seed, **outcome["metrics"]}
                    | {"simulate_s": outcome["simulate_s"]}
                    for seed, outcome in self._done[_identity(setting)][1]
                ]
        return pd.DataFrame(rows)

    def search(self, methods: Mapping[str, Method], goals: Sequence[Goal]) -> dict[str, Search]:
        """Find the settings of each method that decide each goal.

        Every variant is tried at the ends and the middle of its dial. Then the gaps that decide a
        goal are halved in rounds, while the worse variants drop out.
        """
        own = {name: self._variants(method) for name, method in methods.items()}
        settings: dict[str, list[Setting]] = {name: [] for name in methods}
        wanted = {name: {v: set(v.first_values()) for v in some} for name, some in own.items()}
        for number in itertools.count():
            for name, values_of in wanted.items():
                for variant, values in values_of.items():
                    for value in sorted(values):
                        variant.tried[value] = len(settings[name])
                        settings[name].append(variant.at(value))
            self._simulate(itertools.chain(*settings.values()))
            share = 0.5 ** max(number + 1 - _OPEN_ROUNDS, 0)
            wanted = {n: self._next(own[n], settings[n], goals, share) for n in methods}
            if not any(wanted.values()):
                break
        found = {}
        for name, tried in settings.items():
            means = [self._means(tried, goal) for goal in goals]
            tuned = (edges.parameters(own[name], tried, *e) for e in zip(means, goals, strict=True))
            table = pd.concat(means, axis=1)
            table = table.loc[:, ~table.columns.duplicated()]
            found[name] = Search(tried, table, list(tuned))
        return found

    def _start(self, traces: Any, seeds: Iterable[int]) -> None:
        specs = traces if isinstance(traces, list | tuple) else [traces]
        self._traces = named_apart([trace_for(self._study, spec) for spec in specs])
        self._seeds = list(map(check_seed, itertools.islice(seeds, limits.RUNS + 1)))
        if not (self._traces and self._seeds):
            raise InputError("there is nothing to run on: give a trace and a seed")
        self._keys = cache.Keys()
        # The setting is stored with its runs, so that no other object can reuse the ids in its key.
        self._done: dict[Hashable, tuple[Setting, list[tuple[int, Outcome]]]] = {}

    def _variants(self, method: Method) -> list[Variant]:
        return variants(self._study, method, self._shared, self._files)

    def _next(
        self, own: Sequence[Variant], tried: Sequence[Setting], goals: Sequence[Goal], share: float
    ) -> dict[Variant, set[float]]:
        """The values to try next, for the best `share` of a method's variants."""
        wanted: dict[Variant, set[float]] = {}
        for goal in goals:
            means = self._means(tried, goal)
            ranked = sorted(own, key=lambda v: _shortfall(means.loc[[*v.tried.values()]], goal))
            for variant in ranked[: math.ceil(share * len(own))]:
                if values := variant.next_values(means, goal):
                    wanted.setdefault(variant, set()).update(values)
        return wanted

    def _means(self, settings: Sequence[Setting], goal: Goal) -> pd.DataFrame:
        names = [name for name in (goal.service, goal.objective) if name]
        try:
            rows = [
                [number, *(outcome["metrics"][name] for name in names)]
                for number, setting in enumerate(settings)
                for _, outcome in self._done[_identity(setting)][1]
            ]
        except KeyError as missing:
            raise InputError(f"these runs have no metric {missing}") from None
        return mean_of_each(pd.DataFrame(rows, columns=["_number", *names]), ["_number"], goal)

    def _simulate(self, settings: Iterable[Setting]) -> None:
        new = {key: each for each in settings if (key := _identity(each)) not in self._done}
        if not new:
            return
        units = list(itertools.product(self._traces, self._seeds))
        limits.check(len(units) * (len(self._done) + len(new)), limits.RUNS, "runs", "the tuning")
        points = [self._shared | setting for setting in new.values()]
        sweep = Sweep(self._study, points, self._metrics, self._files)
        runs = [Run(trace, point, seed) for point in sweep.points for trace, seed in units]
        with afresh(record=True) as caught:
            outcomes = iter(sweep.outcomes(runs, self._keys, *self._how))
        for key, setting in new.items():
            self._done[key] = setting, [(seed, next(outcomes)) for _, seed in units]
        for note in (warning.message for warning in caught):  # once, and not in every round
            kind = type(note) if isinstance(note, RunWarning) else str(note).partition(":")[0]
            if kind not in self._noted:
                self._noted.add(kind)
                warn(note)


def _identity(value: Any) -> Hashable:
    if isinstance(value, Mapping):
        return frozenset((name, _identity(each)) for name, each in value.items())
    if isinstance(value, tuple):
        return tuple(map(_identity, value))
    return value if value is None or isinstance(value, str | int | float) else (id(value),)


def _shortfall(points: pd.DataFrame, goal: Goal) -> tuple[float, float]:
    """Sorts variants from the best: by how far they miss the level, then by objective."""
    shares = mix(points, goal)
    if shares.empty:
        return min(excess(frontier(points, goal), goal), default=math.inf), math.inf
    return 0, goal.sign(goal.objective) * (shares @ points.loc[shares.index, goal.objective])
