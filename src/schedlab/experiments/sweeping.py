"""The one sweep: a study run on every combination of traces, options and seeds."""

import itertools
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError, RunWarning
from schedlab.core.notes import afresh, warn
from schedlab.core.policy.digest import inspect_code
from schedlab.core.policy.randomness import Draws
from schedlab.core.policy.snapshot import Snapshot, restore_snapshot, take_snapshot
from schedlab.core.policy.user_files import PolicyFiles
from schedlab.core.sources import fingerprint, version_of
from schedlab.core.study import Study, check_seed
from schedlab.experiments import cache, measures, workers
from schedlab.experiments.grids import Grid, expand
from schedlab.experiments.points import Point, load_points, unused
from schedlab.experiments.progress import reported
from schedlab.experiments.studies import TraceSpec, find, trace_for
from schedlab.traces.content import content
from schedlab.traces.trace import Trace

Outcome = dict[str, Any]
Resume = str | Path | bool | None

_ENTRY_VERSION = 3  # of an outcome's keys


class Run(NamedTuple):
    trace: Trace | None
    point: Point
    seed: int


def sweep(
    study: str,
    traces: TraceSpec | Sequence[TraceSpec],
    grid: Grid | None = None,
    *,
    seeds: Iterable[int] = (0,),
    metrics: measures.Metrics = (),
    cores: int | None = None,
    progress: bool | None = None,
    resume: Resume = None,
    reuse: bool = False,
    shard: tuple[int, int] = (0, 1),
) -> pd.DataFrame:
    """Run `study` on every trace, grid point and seed, and return a row for each run.

    Parameters
    ----------
    study
        Its name, as for `simulate`.
    traces
        A trace, a path or a catalog name, or a list of them.
    grid
        Maps options to a value or a list of values, and stands for all their combinations. A list
        of grids stands for all of theirs. An option that takes a policy may also be given
        `{label: policy}`.
    seeds
        Each is run at each grid point.
    metrics
        Your own metrics, as functions of a run's `Result`, in a list or as `{name: function}`. The
        names of the study's metrics may be among them, and are then checked before any run.
    cores
        The number of processes, by default `SCHEDLAB_CORES` or one for each core. The table does
        not depend on it.
    progress
        Whether to show a progress bar. By default only a notebook does.
    resume
        A folder in which finished runs are kept, so that they are not done again. `True` stands
        for the folder of `cached`. Runs of your own policies or metrics only serve to finish a
        sweep that was interrupted, because no cache can see all that your code depends on.
    reuse
        Whether to take those from a sweep that has ended too. You then vouch that nothing has
        changed but what the cache sees: the code, the values that it refers to and the options.
    shard
        `(i, n)` does only the i-th of n equal shares of the runs, counting from 0.

    Returns
    -------
    DataFrame
        `trace`, `synthetic`, the grid's options, `seed`, the study's metrics and your own. Policies
        or traces that differ never share a name there.

    Examples
    --------
    >>> grid = {"policy": ["threshold:500", "mean:500"], "days": 1}
    >>> len(schedlab.sweep("admission", None, grid, seeds=range(3), cores=1))
    6
    """
    record = find(study)
    specs = traces if isinstance(traces, list | tuple) else [traces]
    points = expand(record, grid or {})
    seeds = list(itertools.islice(seeds, limits.RUNS + 1))
    limits.check(len(specs) * len(points) * len(seeds), limits.RUNS, "runs", "the sweep")
    planned = Sweep(record, points, metrics, PolicyFiles())
    share = None if shard == (0, 1) else shard
    return planned.run(specs, seeds, cores, progress, resume, reuse, share)


class Sweep:
    """Grid points and metrics, checked and loaded. A mistake in the last waits for no run."""

    def __init__(
        self,
        study: Study,
        points: Sequence[Mapping[str, Any]],
        metrics: measures.Metrics,
        files: PolicyFiles,
    ) -> None:
        self.study, self.points = study, load_points(study, points, files)
        self._measures = measures.own_measures(study, metrics, files)
        found = inspect_code(self._measures)
        self._measures_key = found.digest
        self._measures_can_be_copied = not found.obstacle
        if found.obstacle:
            obstacle = f"a metric cannot be copied: {found.obstacle}"
            self.points = [point._replace(obstacle=obstacle) for point in self.points]

    def column_of(self, metric: measures.MetricSpec) -> str:
        return measures.column_of(measures.name_of(metric), self.points[0].row)

    def run(
        self,
        traces: Sequence[Any],
        seeds: Sequence[int],
        cores: int | None,
        progress: bool | None,
        resume: Resume,
        reuse: bool,
        shard: tuple[int, int] | None,
    ) -> pd.DataFrame:
        """The rows are in order of trace, then point, then seed."""
        last = shard is None  # a shard's runs are kept for the call that gathers them all
        shard = shard or (0, 1)
        limits.check(len(traces) * len(self.points) * len(seeds), limits.RUNS, "runs", "the sweep")
        if not (traces and self.points and seeds):
            raise InputError("the sweep is empty: it needs a trace, a grid point and a seed")
        if not 0 <= shard[0] < shard[1]:
            raise InputError(f"shard: there is no share {shard[0]} of {shard[1]}, counting from 0")
        seeds, cores = list(map(check_seed, seeds)), workers.worker_count(cores)
        loaded = named_apart([trace_for(self.study, spec) for spec in traces])
        runs = list(itertools.starmap(Run, itertools.product(loaded, self.points, seeds)))
        runs = runs[shard[0] :: shard[1]]
        outcomes = self.outcomes(runs, cache.Keys(), cores, progress, resume, reuse, last)
        return pd.DataFrame(map(_row, runs, outcomes))

    def outcomes(
        self,
        runs: Sequence[Run],
        key: cache.Keys,
        cores: int | None,
        progress: bool | None,
        resume: Resume,
        reuse: bool = False,
        last: bool = True,
    ) -> list[Outcome]:
        """Those of runs at this sweep's points, from the cache where it has them."""
        for obstacle in {point.obstacle for point in self.points} - {""}:
            note = (
                f"{obstacle}. Its runs are done one after another, and are not kept. "
                "What it notes down outside an object carries over from one to the next"
            )
            warn(note)
        folder = cache.folder() / self.study.name if resume is True else resume or None
        entries: list[Path | None] = [None] * len(runs)
        if folder:
            code = fingerprint([], version_of(f"schedlab.{self.study.name}"), self._measures_key)
            for index, (trace, point, seed) in enumerate(runs):
                name = fingerprint([], _ENTRY_VERSION, code, key.describe(trace), point.key, seed)
                entries[index] = None if point.obstacle else Path(folder, f"{name}.json")
        outcomes = [cache.read(entry, even_expired=reuse) for entry in entries]
        pending = [index for index, outcome in enumerate(outcomes) if outcome is None]
        pending.sort(key=lambda index: not runs[index].point.obstacle)
        work = [(runs[index], entries[index]) for index in pending]
        finished = self._execute(work, workers.worker_count(cores), folder)
        shown = reported(finished, len(runs), len(pending), progress)
        own = {
            index: entry
            for index, (entry, run) in enumerate(zip(entries, runs, strict=True))
            if entry and (self._measures or run.point.has_own_policy)
        }
        if (taken := len(own.keys() - set(pending))) and not reuse:
            logging.getLogger("schedlab").warning(
                f"{taken:,} runs of your own code are taken from shards or an interrupted sweep. "
                "If anything that they read has changed since, run this once more"
            )
        with cache.expire_after(own.values() if last else ()):
            for outcome, index in zip(shown, pending, strict=True):
                outcomes[index] = outcome
        return outcomes

    def _execute(
        self, work: Sequence[tuple[Run, Path | None]], count: int, resume: str | Path | None
    ) -> Iterator[Outcome]:
        """Runs that cannot leave this process come first in `work`."""
        # One is always done here, so that workers find its kernels compiled.
        here = max(sum(bool(run.point.obstacle) for run, _ in work), 1)
        copying, own = self._measures_can_be_copied, self._measures
        calls = [
            (
                self.study.name,
                run.trace,
                Snapshot((run.point.options, own)),
                run.seed,
                entry,
                copying,
            )
            for run, entry in work
        ]
        noted = set()
        for outcome, notes in itertools.chain(
            itertools.starmap(_noting, calls[:here]),
            workers.starmap(_noting, calls[here:], count, resume),
        ):
            for note in notes:
                kind = type(note) if isinstance(note, RunWarning) else str(note)
                if kind not in noted:
                    noted.add(kind)
                    warn(note)
            yield outcome


def named_apart(traces: Sequence[Trace | None]) -> list[Trace | None]:
    """Traces that share a name, but not their content, become `name`, `name #2` and so on."""
    named, taken = list(traces), {trace.name for trace in traces if trace}
    first: dict[str, Trace] = {}
    renamed: dict[Any, str] = {}
    for position, trace in enumerate(traces):
        if trace is None or first.setdefault(trace.name, trace) is trace:
            continue
        if (held := content(trace)) != content(first[trace.name]):
            renamed[held] = renamed.get(held) or unused(trace.name, taken)
            named[position] = replace(trace, name=renamed[held])
    return named


def _noting(*arguments: Any) -> tuple[Outcome, list[Any]]:
    """A worker's warnings would be lost to a notebook, so they travel back with its outcome."""
    with afresh(record=True) as caught:
        return _one(*arguments), [warning.message for warning in caught]


def _one(
    study: str, trace: Trace | None, code: Snapshot, seed: int, entry: Path | None, copying: bool
) -> Outcome:
    options, own = code.value
    result = find(study).simulate(trace, options, seed)
    metrics = result.metrics
    if own:  # like a policy, a metric starts afresh, and its draws follow the seed
        own = restore_snapshot(take_snapshot(own)) if copying else own
        with Draws([seed, 2], inspect_code(own).generators.values()):
            metrics = measures.measure(result, own)
    outcome: Outcome = {"trace": result.trace, "synthetic": result.synthetic, "metrics": metrics}
    outcome["simulate_s"] = result.simulate_s
    cache.write(entry, outcome)
    return outcome


def _row(run: Run, outcome: Any) -> dict[str, Any]:
    origin, row = {"trace": outcome["trace"], "synthetic": outcome["synthetic"]}, run.point.row
    metrics = {measures.column_of(name, row): each for name, each in outcome["metrics"].items()}
    return {**origin, **row, "seed": run.seed, **metrics}
