"""The processes that do runs in parallel."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import joblib
from joblib.externals.loky.process_executor import TerminatedWorkerError

from schedlab.core.errors import InputError

Answer = TypeVar("Answer")


def worker_count(cores: int | None = None) -> int:
    """How many processes to run: `cores`, or `SCHEDLAB_CORES`, but no more than there are cores."""
    given = cores if cores is not None else os.environ.get("SCHEDLAB_CORES") or joblib.cpu_count()
    if not str(given).isdigit() or int(given) < 1:
        raise InputError(f"cores: should be a whole number of at least 1, not {given!r}")
    return min(int(given), joblib.cpu_count())


def starmap(
    function: Callable[..., Answer],
    calls: Sequence[Sequence[Any]],
    workers: int,
    cache_folder: str | Path | None,
) -> Iterator[Answer]:
    """`function(*arguments)` for each call, in order.

    If a worker is killed, the error names `cache_folder` as the place of the finished runs.
    """
    pool = joblib.Parallel(
        workers if len(calls) > 1 else 1,
        return_as="generator",
        max_nbytes=None,  # shared read-only arrays have other types, and would recompile kernels
        initializer=_start_worker,
        initargs=(os.getpid(),),
    )
    here = _Surroundings(Path.cwd(), dict(os.environ), list(sys.path))
    try:
        yield from pool(joblib.delayed(_call)(here, function, *arguments) for arguments in calls)
    except TerminatedWorkerError:
        advice = (
            f"The finished runs are kept in {cache_folder}: run the same again to resume"
            if cache_folder
            else "With `resume=FOLDER`, a sweep keeps its finished runs and goes on from them"
        )
        raise ChildProcessError(
            f"a worker was killed. If memory ran out, use fewer cores. {advice}"
        ) from None


class _Surroundings(NamedTuple):
    """The folder, environment and import path of the parent process, which a policy may read.

    Workers outlive a sweep, so they would otherwise miss later changes to these.
    """

    folder: Path
    environment: dict[str, str]
    import_path: list[str]

    def __reduce__(self) -> Any:
        # A worker applies them while it unpickles this object, before it imports any argument.
        return _take_on, tuple(self)


def _take_on(folder: Path, environment: dict[str, str], import_path: list[str]) -> None:
    os.chdir(folder)
    sys.path[:] = import_path
    for name in os.environ.keys() - environment.keys():
        # Joblib sets the thread counts, so that workers share the cores.
        if not name.endswith("_THREADS"):
            del os.environ[name]
    os.environ.update(environment.items() - os.environ.items())


def _call(_: _Surroundings | None, function: Callable[..., Answer], *arguments: Any) -> Answer:
    return function(*arguments)


def _start_worker(parent: int) -> None:
    gc.set_threshold(200_000)  # as in the command; frequent collections slow imports and compiling
    _end_with(parent)


def _end_with(parent: int) -> None:
    """Make this worker end soon after its parent, however that ends."""

    def look(*_: Any) -> None:
        if os.getppid() != parent:
            os._exit(1)

    # A timer and not a thread: kernels hold the interpreter's lock, but look for signals.
    signal.signal(signal.SIGALRM, look)
    signal.setitimer(signal.ITIMER_REAL, 1, 1)
