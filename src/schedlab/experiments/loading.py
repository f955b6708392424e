"""From a path or a catalog name to a trace: the real one, or a synthetic one."""

import os
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pandas as pd

from schedlab.core.errors import InputError, unknown
from schedlab.core.files import data_folder
from schedlab.core.notes import warn
from schedlab.core.sources import fingerprint, sources
from schedlab.experiments import synthetic
from schedlab.traces import catalog, formats, frames
from schedlab.traces.catalog import Dataset
from schedlab.traces.left_out import weighed
from schedlab.traces.own_tables import remembered
from schedlab.traces.tables import vm_cpu
from schedlab.traces.trace import Trace, restore, store

CHOICES = ("auto", "real", "synthetic")


class SyntheticTraceWarning(UserWarning):
    """A real trace could not be reached, so a synthetic one takes its place."""


def load(
    trace: str | Path | pd.DataFrame,
    traces: str = "auto",
    *,
    format: str | None = None,
    kind: str | None = None,
    continuous: bool = False,
) -> Trace:
    """Read a file or folder, or get a catalog trace such as `planetlab` or `planetlab/20110303`.

    Parameters
    ----------
    trace
        A path, a catalog name, or a data frame with the columns that its CSV would have.
        `schedlab describe --help` lists the catalog, and each study's help names the columns.
        `google-2011:0-27` takes a range of a trace that comes in numbered files.
    traces
        For a catalog trace, `real`, `synthetic`, or `auto`, which is real if it can be reached.
    format
        The name of its format. By default it is guessed.
    kind
        For a path or a data frame, the kind of table that is wanted, which narrows the guess.
    continuous
        For VMs that come in separate days: whether to make one long trace of them instead.

    Returns
    -------
    Trace
        Its `table`, and in `skipped` the count of rows left out for each reason.

    Examples
    --------
    >>> log = schedlab.load("kth-sp2", "synthetic")
    >>> log.kind, log.synthetic
    ('jobs', True)
    """
    if traces not in CHOICES:
        raise unknown("choice of traces", traces, CHOICES)
    if isinstance(trace, pd.DataFrame):
        return frames.read(trace, format, kind, continuous)
    if not isinstance(trace, str | os.PathLike):
        raise InputError(f"a trace is a path, a catalog name or a data frame, not {trace!r:.60}")
    return remembered(_by_name(os.fspath(trace), traces, format, kind, continuous))


def _by_name(
    trace: str, traces: str, format: str | None, kind: str | None, continuous: bool
) -> Trace:
    name, _, part = trace.partition("/")
    if Path(trace).exists():
        return formats.read(Path(trace), format, kind, continuous)
    if Path(trace).parent.is_file():
        return formats.read(Path(trace).parent, format, kind).part(Path(trace).name)
    if not catalog.knows(name):
        names = ", ".join(catalog.datasets())
        raise InputError(f"{trace}: no such file or folder, and not a catalog name ({names})")
    dataset = catalog.dataset(name)
    if format not in (None, dataset.format):
        return _in_other_format(dataset, traces, format, continuous)
    whole = _automatic(dataset) if traces == "auto" else prepare(dataset, traces)
    if continuous and not (whole.synthetic or part):
        return _continuous(dataset, whole)
    chosen = whole.part(part) if part else whole
    return vm_cpu.end_to_end(chosen) if continuous else chosen


def _in_other_format(dataset: Dataset, traces: str, format: str, continuous: bool) -> Trace:
    """A catalog trace read in another format than its own, such as `surf-22` as `opendc`."""
    from schedlab.traces import download

    formats.module_of(format)
    if traces == "synthetic":
        raise InputError(f"format: the synthetic {dataset.name} is no file, and has no format")
    read = formats.read(download.fetch(dataset), format, continuous=continuous)
    return replace(read, name=dataset.name)


def _continuous(dataset: Dataset, days: Trace) -> Trace:
    from schedlab.traces import download

    days.expect(vm_cpu.KIND)
    read = formats.read(download.fetch(dataset), dataset.format, continuous=True)
    return replace(read, name=f"{dataset.name} (continuous)")


def origin_of(dataset: Dataset, traces: str) -> tuple[str, str | None]:
    """Resolve `auto` to `real` or `synthetic`. The second value says why it is not real."""
    from schedlab.traces import download  # requests is slow to import, and seldom needed

    if traces != "auto":
        return traces, None
    obstacle = download.obstacle(dataset) if dataset.generator else None
    return "synthetic" if obstacle else "real", obstacle


def prepared_folder(dataset: Dataset, origin: str) -> Path:
    return data_folder() / "prepared" / origin / dataset.name


def ingredients(dataset: Dataset, origin: str) -> list[Path]:
    """The code, and for a synthetic trace the model, that a prepared trace is made with."""
    if origin == "real" or dataset.generator is None:
        return sources(formats.module_of(dataset.format))
    return [*sources(dataset.generator), synthetic.model_path(_plain(dataset))]


def _plain(dataset: Dataset) -> Dataset:
    """The dataset without its range, since all ranges of a series share one synthetic trace."""
    return catalog.datasets()[dataset.name.partition(":")[0]] if dataset.series else dataset


def _fingerprint(dataset: Dataset, origin: str) -> str:
    return fingerprint(ingredients(dataset, origin), dataset.path, dataset.files, dataset.cores)


def prepare(dataset: Dataset, origin: str) -> Trace:
    """The dataset's canonical table, cached as Parquet."""
    folder, version = prepared_folder(dataset, origin), _fingerprint(dataset, origin)
    if (cached := restore(folder, version)) is not None:
        return cached
    made = _read(dataset) if origin == "real" else synthetic.generate(_plain(dataset))
    store(replace(made, name=dataset.name), folder, version)
    del made  # a large table should not be held twice
    cached = restore(folder, version)  # read it back, so that the first use equals later ones
    if cached is None:
        raise InputError(f"{folder}: changed by another process while it was prepared. Try again")
    return cached


def _read(dataset: Dataset) -> Trace:
    """Read a dataset. A series needs its format's `read_part` and `assemble` functions."""
    from schedlab.traces import download

    path = download.fetch(dataset)
    if not dataset.parts:
        read = formats.read(path, dataset.format)
        size = {"cores": dataset.cores} if dataset.cores else {}
        return replace(read, details=read.details | size)
    parts = ((file.path, prepare_part(dataset, number)) for number, file in dataset.parts.items())
    others = [download.raw_path(file.path) for file in dataset.files[len(dataset.parts) :]]
    return weighed(import_module(formats.module_of(dataset.format)).assemble(parts, others))


def part_folder(dataset: Dataset, number: int | str) -> Path:
    return data_folder() / "prepared" / "parts" / _plain(dataset).name / str(number)


def prepare_part(dataset: Dataset, number: int) -> pd.DataFrame:
    """One file of a series as a table, cached for every range that includes it."""
    from schedlab.traces import download

    file, folder = dataset.parts[number], part_folder(dataset, number)
    version = fingerprint(ingredients(dataset, "real"), file)
    if (cached := restore(folder, version)) is not None:
        return cached.table
    table = import_module(formats.module_of(dataset.format)).read_part(download.fetch_file(file))
    store(Trace(file.path, "part", dataset.format, table), folder, version)
    return table


def _automatic(dataset: Dataset) -> Trace:
    cached = restore(prepared_folder(dataset, "real"), _fingerprint(dataset, "real"))
    if cached is not None:
        return cached
    origin, obstacle = origin_of(dataset, "auto")
    if obstacle:
        warn(
            f"{dataset.name} cannot be reached ({obstacle}), so a synthetic one is used. "
            + how_to_get(dataset),
            SyntheticTraceWarning,
        )
    return prepare(dataset, origin)


def how_to_get(dataset: Dataset) -> str:
    first, more = dataset.files[0], len(dataset.files) - 1
    return (
        f"For the real {dataset.name}, run again with a network or with SCHEDLAB_MIRROR set, or "
        f"save {first.urls[0]} as {data_folder() / 'raw' / first.path}"
        + (f", and likewise its {more} other files." if more else ".")
    )
