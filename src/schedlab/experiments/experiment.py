"""Running an experiment file, from its sweep to its tables, figure and report."""

import contextlib
import hashlib
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd

from schedlab import __version__
from schedlab.core.errors import InputError, unknown
from schedlab.core.files import locked, write_json
from schedlab.core.sources import fingerprint, sources
from schedlab.core.tables import write_csv, write_parquet
from schedlab.evidence.comparison import compare
from schedlab.experiments.definition import Experiment
from schedlab.experiments.journal import checksum
from schedlab.experiments.studies import find
from schedlab.experiments.sweeping import sweep
from schedlab.traces.trace import Trace

_VERSION = 1
_LIBRARIES = ("numpy", "pandas", "scipy", "numba", "simpy")


def read_experiment(file: str | Path) -> Experiment:
    """Read and check an experiment file, whose paths are relative to its own folder."""
    file = Path(file)
    if not file.is_file():
        raise InputError(f"{file}: no such file")
    with contextlib.chdir(file.parent):
        return Experiment.read(file.name)


def run_experiment(
    file: str | Path,
    output: str | Path,
    *,
    cores: int | None = None,
    progress: bool = False,
    shard: tuple[int, int] | None = None,
) -> pd.DataFrame:
    """Run an experiment file into the folder `output`, and return the table of runs.

    Parameters
    ----------
    file
        The experiment, in YAML. `docs/experiments.md` lists its keys.
    output
        A folder. Runs that are already finished there are not done again.
    cores, progress
        As for `sweep`.
    shard
        With `(i, n)`, only that share of the runs is done and kept. A last call without it writes
        the tables and the report.

    Examples
    --------
    >>> _ = Path("sizes.yaml").write_text(
    ...     "{study: admission, policies: {small: {cores: 50}, large: {cores: 90}},"
    ...     " grid: {days: 1}, baseline: small}"
    ... )
    >>> schedlab.run_experiment("sizes.yaml", "sizes", cores=1)["name"].tolist()
    ['small', 'large']
    """
    experiment, output = read_experiment(file), Path(output).resolve()
    labels, points = zip(*experiment.points(), strict=True)
    with contextlib.chdir(Path(file).parent):
        traces = experiment.load_traces()
        manifest = _manifest(experiment, traces)
    with locked(output, shared=shard is not None):
        with contextlib.chdir(Path(file).parent):
            runs = sweep(
                experiment.study,
                traces,
                [{option: [value] for option, value in point.items()} for point in points],
                seeds=experiment.seeds,
                cores=cores,
                progress=progress,
                resume=output / "finished",
                shard=shard or (0, 1),
            )
        if shard is None:
            names = [label for _ in traces for label in labels for _ in experiment.seeds]
            # Some studies have an option that is called `policy`, so this column is `name`.
            runs.insert(2, "name", names)
            _write(experiment, runs, manifest, output, Path(file).name)
    return runs


def _manifest(experiment: Experiment, traces: list[Trace | None]) -> dict[str, Any]:
    return {
        "format": "schedlab-results",
        "version": _VERSION,
        "experiment": experiment.model_dump(mode="json"),
        "versions": {
            "schedlab": __version__,
            "schedlab_source": fingerprint(sources(f"schedlab.{experiment.study}")),
            "python": platform.python_version(),
            **{library: version(library) for library in _LIBRARIES},
        },
        "traces": [
            {"name": t.name, "synthetic": t.synthetic, "records": t.records, "sha256": checksum(t)}
            for t in traces
            if t is not None
        ],
        "files": {str(f): hashlib.sha256(f.read_bytes()).hexdigest() for f in experiment.files()},
        "seeds": experiment.seeds,
    }


def _write(
    experiment: Experiment, runs: pd.DataFrame, manifest: dict[str, Any], output: Path, title: str
) -> None:
    from schedlab.experiments.page import write_page  # matplotlib is slow to import

    labels = dict(find(experiment.study).metrics)
    measured = list(runs.columns[runs.columns.get_loc("seed") + 1 :])
    for metric in experiment.metrics:
        if metric not in measured:
            raise unknown("metric", metric, measured)
    metrics = experiment.metrics or [key for key in labels if key in measured][:4]
    within = [option for option in experiment.grid if runs[option].nunique(dropna=False) > 1]
    comparison = compare(
        runs, "name", experiment.baseline, metrics, within=within, unit=experiment.unit
    )
    for name, table in (("runs", runs), ("comparison", comparison)):
        write_parquet(output / f"{name}.parquet", table)
        write_csv(output / f"{name}.csv", table)
    write_json(output / "manifest.json", manifest)
    write_page(output, title, comparison, labels, manifest)
