"""The one sweep: a study run on every combination of traces, options and seeds."""

import itertools
import math
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from tqdm import tqdm

from schedlab.core import limits
from schedlab.core.documents import Record, plain_keys
from schedlab.core.errors import InputError
from schedlab.core.policies import label_of, load_policy
from schedlab.core.study import Study
from schedlab.experiments import workers
from schedlab.experiments.journal import Journal
from schedlab.experiments.studies import TraceSpec, check_seed, find, trace_for
from schedlab.traces.trace import Trace

Grid = Mapping[str, Any] | Sequence[Mapping[str, Any]]


class Run(NamedTuple):
    trace: Trace | None
    options: Record
    seed: int


def sweep(
    study: str,
    traces: TraceSpec | Sequence[TraceSpec],
    grid: Grid | None = None,
    *,
    seeds: Iterable[int] = (0,),
    cores: int | None = None,
    progress: bool = False,
    resume: str | Path | None = None,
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
        of grids stands for all of theirs.
    seeds
        Each is run at each grid point.
    cores
        The number of processes, by default `SCHEDLAB_CORES` or one for each core. The table does
        not depend on it.
    progress
        Whether to show a progress bar.
    resume
        A folder in which finished runs are kept, so that they are not done again.
    shard
        `(i, n)` does only the i-th of n equal shares of the runs, counting from 0.

    Returns
    -------
    DataFrame
        `trace`, `synthetic`, the grid's options, `seed` and the study's metrics.

    Examples
    --------
    >>> grid = {"policy": ["threshold:500", "mean:500"], "days": 1}
    >>> len(schedlab.sweep("admission", None, grid, seeds=range(3), cores=1))
    6
    """
    record = find(study)
    specs = traces if isinstance(traces, list | tuple) else [traces]
    points = expand(grid or {})
    seeds = [check_seed(seed) for seed in itertools.islice(seeds, limits.RUNS + 1)]
    limits.check(len(specs) * len(points) * len(seeds), limits.RUNS, "runs", "the sweep")
    if not (specs and points and seeds):
        raise InputError("the sweep is empty: it needs a trace, a grid point and a seed")
    if not 0 <= shard[0] < shard[1]:
        raise InputError(f"shard: there is no share {shard[0]} of {shard[1]}, counting from 0")
    options = [check_point(record, point) for point in points]
    loaded = [trace_for(record, spec) for spec in specs]  # type: ignore[arg-type]
    runs = list(itertools.starmap(Run, itertools.product(loaded, options, seeds)))
    runs = runs[shard[0] :: shard[1]]

    journal = Journal(record, resume)
    entries = [journal.entry(*run) for run in runs]
    outcomes = [journal.read(entry) for entry in entries]
    pending = [index for index, outcome in enumerate(outcomes) if outcome is None]
    finished = _execute(study, [(runs[index], entries[index]) for index in pending], cores, resume)
    done = len(runs) - len(pending)
    with tqdm(finished, total=len(runs), initial=done, unit="run", disable=not progress) as bar:
        for outcome, index in zip(bar, pending, strict=True):
            outcomes[index] = outcome

    varied = list(dict.fromkeys(name for point in points for name in point))
    return pd.DataFrame(
        [_row(run, varied, outcome or {}) for run, outcome in zip(runs, outcomes, strict=True)]
    )


def expand(grid: Grid) -> list[dict[str, Any]]:
    """Every combination that a grid, or a list of grids, stands for."""
    points: list[dict[str, Any]] = []
    for axes in [grid] if isinstance(grid, Mapping) else grid:
        axes = plain_keys(axes)
        values = [_values(axis) for axis in axes.values()]
        size = len(points) + math.prod(map(len, values))
        limits.check(size, limits.RUNS, "grid points", "the sweep")
        points += [dict(zip(axes, point, strict=True)) for point in itertools.product(*values)]
    return points


def _values(axis: Any) -> Sequence[Any]:
    if hasattr(axis, "tolist"):  # NumPy's arrays and numbers
        axis = axis.tolist()
    is_policy_with_parameter = isinstance(axis, tuple) and len(axis) == 2 and callable(axis[0])
    is_many = isinstance(axis, list | range | tuple) and not is_policy_with_parameter
    return axis if is_many else [axis]


def check_point(study: Study, point: Mapping[str, Any]) -> Record:
    """A grid point's options. A mistake in the last point should not wait for the first's runs."""
    options = study.options(**point)
    for decision in study.decisions:
        if (spec := getattr(options, decision.name)) is not None:
            load_policy(spec, decision)
    return options


def _execute(
    study: str,
    work: Sequence[tuple[Run, Path | None]],
    cores: int | None,
    resume: str | Path | None,
) -> Iterator[dict[str, Any]]:
    count = workers.worker_count(cores)
    # The first run is done here, so that workers find its kernels compiled.
    yield from (_one(study, *item) for item in work[:1])
    here, noted = Path.cwd(), set()
    calls = [(here, study, *item) for item in work[1:]]
    for outcome, notes in workers.starmap(_noting, calls, count, resume):
        for note in notes:
            if str(note) not in noted:
                noted.add(str(note))
                warnings.warn(note, stacklevel=3)
        yield outcome


def _noting(
    folder: Path, study: str, run: Run, entry: Path | None
) -> tuple[dict[str, Any], list[Any]]:
    """A worker's warnings would be lost to a notebook, so they travel back with its outcome."""
    os.chdir(folder)  # workers outlive a sweep, and policy files are found from here
    with warnings.catch_warnings(record=True) as caught:
        return _one(study, run, entry), [warning.message for warning in caught]


def _one(study: str, run: Run, entry: Path | None) -> dict[str, Any]:
    result = find(study).simulate(*run)
    outcome = {"trace": result.trace, "synthetic": result.synthetic, "metrics": result.metrics}
    Journal.write(entry, outcome)
    return outcome


def _row(run: Run, varied: Sequence[str], outcome: Mapping[str, Any]) -> dict[str, Any]:
    settings = {name: cell(getattr(run.options, name)) for name in varied}
    origin = {"trace": outcome["trace"], "synthetic": outcome["synthetic"]}
    return {**origin, **settings, "seed": run.seed, **outcome["metrics"]}


def cell(value: Any) -> Any:
    """An option's value as it stands in a table."""
    if value is None or isinstance(value, str | int | float):
        return value
    if callable(value) or (isinstance(value, tuple) and value and callable(value[0])):
        return label_of(value)
    return str(getattr(value, "name", value) if isinstance(value, Record) else value)
