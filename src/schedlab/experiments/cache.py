"""The one cache: results kept on disk, so that no sweep or notebook computes one twice.

A result's file is named after its arguments and after the code that made it. For one of schedlab's
functions that code is its module and all that it imports, so such a function belongs in a module
that imports no plots or claims.

No such name can cover all that a user's policy depends on, which may be any file or a variable of
the environment. So its results only serve to finish interrupted work, and then expire.
"""

import dataclasses
import json
import os
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import joblib
import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.core.files import atomic, data_folder
from schedlab.core.policy.digest import inspect_code
from schedlab.core.policy.loading import policy_file
from schedlab.core.policy.snapshot import Snapshot
from schedlab.core.settings import Record
from schedlab.core.sources import file_of, fingerprint, sources, version_of
from schedlab.experiments import progress, studies, workers
from schedlab.traces.content import content
from schedlab.traces.trace import Trace

Answer = TypeVar("Answer")


def folder() -> Path:
    """The cache's own folder, beside the prepared traces. It is safe to delete."""
    return data_folder() / "runs"


def cached(function: Callable[..., Answer], /, *arguments: Any, **keywords: Any) -> Answer:
    """`function(*arguments, **keywords)`, computed only if it has not been before.

    Parameters
    ----------
    function
        Yours or schedlab's. It is computed again when its code, or a value that it refers to, has
        changed. Files that it opens are not watched, so give their paths as arguments.
    *arguments, **keywords
        Plain values, paths, arrays, tables, loaded traces, options or functions. If one of them is
        a policy or a function of your own, the answer is not kept.

    Returns
    -------
    Any
        Its answer, which is kept in `data/runs/`.

    Examples
    --------
    >>> log = schedlab.load("kth-sp2", "synthetic")
    >>> schedlab.cached(schedlab.simulate, "backfilling", log, backfill="none").synthetic
    True
    """
    return cached_map(partial(function, **keywords), [arguments])[0]


def cached_map(function: Callable[..., Answer], calls: Iterable[Sequence[Any]]) -> list[Answer]:
    """`cached` for many calls, of which the new ones are computed on all cores.

    Parameters
    ----------
    function
        As for `cached`.
    calls
        The arguments of each call.

    Returns
    -------
    list
        The answers, in the order of the calls.

    Examples
    --------
    >>> schedlab.cached_map(schedlab.evidence.mean_interval, [([9, 10, 11],)])
    [10 [7.516, 12.48] (n = 3)]
    """
    calls, key = list(calls), Keys()
    code = key.describe(function.func if isinstance(function, partial) else function)
    fixed = (function.args, function.keywords) if isinstance(function, partial) else ()
    entries, expiring = [], set()
    for each in calls:
        key.met_own_code = False
        entries.append(folder() / "calls" / f"{key(code, fixed, each)}.pickle")
        expiring |= {entries[-1]} if key.met_own_code else set()
    distinct = dict(zip(entries, calls, strict=True))
    pending = [(e, Snapshot((function, each))) for e, each in distinct.items() if read(e) is None]
    with expire_after(expiring):
        # The first call is made here, so that workers find its kernels compiled.
        for first in progress.counted(pending[:1], len(pending[:1])):
            _compute(*first)
        computed = workers.starmap(_compute, pending[1:], workers.worker_count(), folder())
        list(progress.counted(computed, len(pending[1:])))
        # Always read back, so that the first use equals later ones.
        return [read(entry)[0] for entry in entries]


def _compute(entry: Path, call: Snapshot) -> None:
    function, arguments = call.value
    write(entry, [function(*arguments)])  # in a list, since None means that nothing is kept


def write(entry: Path | None, outcome: Any) -> None:
    """Sweeps keep JSON, because their folders are passed on and a pickle can run code."""
    if entry is None:
        return
    with atomic(entry) as scratch:
        if entry.suffix == ".json":
            scratch.write_text(json.dumps(outcome, default=lambda number: number.item()))
        else:
            scratch.write_bytes(pickle.dumps(outcome))


def read(entry: Path | None, even_expired: bool = False) -> Any:
    """What an entry holds, or None if it is missing."""
    if entry is None:
        return None
    loads: Any = json.loads if entry.suffix == ".json" else pickle.loads
    try:
        return loads(entry.read_bytes())
    except (FileNotFoundError, ValueError, EOFError, pickle.UnpicklingError):  # or cut short
        return read(_expired(entry)) if even_expired else None


@contextmanager
def expire_after(entries: Iterable[Path]) -> Iterator[None]:
    """Expire these entries when the block ends, unless it is interrupted.

    An error ends it too, since whatever the user changes to mend that may change other results.
    """
    try:
        yield
    except (KeyboardInterrupt, ChildProcessError):  # the second means that a worker was killed
        entries = ()
        raise
    finally:
        for entry in entries:
            with suppress(FileNotFoundError):
                entry.replace(_expired(entry))


def _expired(entry: Path) -> Path:
    return entry.with_stem(f"{entry.stem}-expired")


class Keys:
    """Names values by their content. It reads each trace once, so it is for one job only."""

    def __init__(self) -> None:
        self._contents: dict[Trace, Any] = {}
        self.met_own_code = False  # whether any of the values was a user's policy or function

    def __call__(self, *values: Any) -> str:
        return fingerprint([], self.describe(values))

    def describe(self, value: Any) -> Any:
        """Plain values that are equal only if the content is."""
        describe = self.describe
        if file := policy_file(value):
            self.met_own_code = True
            return value, fingerprint([file] if file.is_file() else [])
        if isinstance(value, str | Path) and os.path.isfile(value):  # noqa: PTH113 (takes any text)
            return str(value), fingerprint([Path(value)])
        if value is None or isinstance(value, str | int | float | range | np.generic):
            return value
        if isinstance(value, Trace):
            if value not in self._contents:
                self._contents[value] = fingerprint([], value.skipped, content(value))
            return self._contents[value]
        if isinstance(value, pd.DataFrame | pd.Series):
            names = list(value.columns) if isinstance(value, pd.DataFrame) else value.name
            return names, describe(pd.util.hash_pandas_object(value).to_numpy())
        if isinstance(value, np.ndarray):
            return joblib.hash(np.ascontiguousarray(value))
        if isinstance(value, Record | Mapping):
            return type(value).__name__, describe(list(dict(value).items()))
        if isinstance(value, list | tuple):
            return [describe(item) for item in value]
        if isinstance(value, partial):
            return describe([value.func, value.args, value.keywords])
        if dataclasses.is_dataclass(value) and not callable(value):
            return type(value).__name__, describe(vars(value))
        self.met_own_code |= callable(value) and not _is_ours(value)
        return _code(value)


def _is_ours(value: Any) -> bool:
    module, name = getattr(value, "__module__", ""), getattr(value, "__qualname__", "<object>")
    return bool(file_of(module)) and "<" not in name and not hasattr(value, "__self__")


def _code(value: Any) -> Any:
    module, name = getattr(value, "__module__", ""), getattr(value, "__qualname__", "")
    ours = _is_ours(value)
    if ours and file_of("schedlab") not in sources(module) and not module.startswith(__package__):
        return module, name, version_of(module)
    # It may reach any study by its name, and the tuner through `schedlab`, without importing them.
    reached = [version_of(f"schedlab.{each}") for each in (*studies.NAMES, "experiments.tuner")]
    if ours:
        return module, name, version_of(module), reached
    found = inspect_code(value)
    if found.obstacle:
        raise InputError(f"cannot tell when a result of {value!r} is stale: {found.obstacle}")
    return found.digest, reached
