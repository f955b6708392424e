"""Running an experiment file, from its sweep to its tables, figure and report."""

import contextlib
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd

from schedlab import __version__
from schedlab.core.errors import InputError
from schedlab.core.files import locked, write_json, write_text
from schedlab.core.sources import fingerprint, sources
from schedlab.core.tables import write_csv, write_parquet
from schedlab.evidence.comparison import compare
from schedlab.evidence.latex import latex_table
from schedlab.experiments import folder
from schedlab.experiments.definition import Experiment
from schedlab.experiments.studies import find
from schedlab.traces.content import checksum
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
    progress: bool | None = None,
    reuse: bool = False,
    shard: tuple[int, int] | None = None,
) -> pd.DataFrame:
    """Run an experiment file into the folder `output`, and return the table of runs.

    `schedlab new STUDY` writes such a file. Paths in it are relative to it, and these are its keys.

    - `version`: 2. A file without it may use the names that options had in version 1.
    - `study`: its name, as for `simulate`.
    - `traces`: paths or catalog names. `NAME/*` is each part of a trace, such as each day.
    - `policies`: a name for each, and its options. A list tries each value.
    - `baseline`: the name of the policy that the others are compared with. It may have no lists.
    - `grid`: options that every policy is run with. Each combination gets its own comparison.
    - `seeds`: a list, or a count from 0. The default is one seed.
    - `metrics`: names, or `FILE.py:FUNCTION` of a `Result`. The default is the study's main ones.
    - `unit`, `tests`: as for `compare`.
    - `source`: for catalog names, `auto`, `real` or `synthetic`.
    - `continuous`: as for `load`.

    The folder gets the tables `runs` and `comparison`, a figure, `report.html`, and a manifest of
    versions and checksums.

    Parameters
    ----------
    file
        The experiment, in YAML.
    output
        A folder, which also keeps the finished runs, as `sweep`'s `resume` does. It is refused if
        it holds a file that would be overwritten, and that no sweep wrote.
    cores, progress, reuse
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
    labels = [label for label, _ in experiment.points()]
    with contextlib.chdir(Path(file).parent):
        traces = experiment.load_traces()
        manifest = _manifest(experiment, traces)
    with locked(output, shared=shard is not None):
        folder.check_outputs(output)
        with contextlib.chdir(Path(file).parent):
            runs = experiment._sweep.run(
                traces,
                experiment.seeds,
                cores=cores,
                progress=progress,
                resume=output / "finished",
                reuse=reuse,
                shard=shard,
            )
        if shard is None:
            names = [label for _ in traces for label in labels for _ in experiment.seeds]
            # Admission has an option that is called `policy`, so this column is `name`.
            runs.insert(2, "name", names)
            with folder.replacing_outputs(output) as scratch:
                _write(experiment, runs, manifest, scratch, Path(file).name)
    return runs


def _manifest(experiment: Experiment, traces: list[Trace | None]) -> dict[str, Any]:
    return {
        "format": folder.FORMAT,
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
        "files": {str(file): digest for file, digest in experiment.files().items()},
        "seeds": experiment.seeds,
        "outputs": folder.OUTPUTS,
    }


def _write(
    experiment: Experiment, runs: pd.DataFrame, manifest: dict[str, Any], output: Path, title: str
) -> None:
    from schedlab.experiments.page import write_page  # matplotlib is slow to import

    labels = dict(find(experiment.study).metrics)
    measured = list(runs.columns[runs.columns.get_loc("seed") + 1 :])
    metrics = list(map(experiment._sweep.column_of, experiment.metrics))
    for metric in metrics:
        if metric not in measured:
            raise InputError(f"metric {metric}: these runs do not have it, as their options stand")
    metrics = metrics or [key for key in labels if key in measured][:4]
    within = [option for option in experiment.grid if runs[option].nunique(dropna=False) > 1]
    comparison = compare(
        runs,
        "name",
        experiment.baseline,
        metrics,
        within=within,
        unit=experiment.unit,
        tests=experiment.tests,
    )
    for name, table in (("runs", runs), ("comparison", comparison)):
        write_parquet(output / f"{name}.parquet", table)
        write_csv(output / f"{name}.csv", table)
    write_text(output / "comparison.tex", latex_table(comparison, labels))
    write_json(output / "manifest.json", manifest)
    write_page(output, title, comparison, labels, manifest)
