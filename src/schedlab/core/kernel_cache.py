"""The disk cache of compiled kernels. Whatever is wrong with it costs time, and nothing else.

numba numbers a function's cached signatures without a lock, so two processes can give different
machine code one file name. Here each signature has a folder of its own, an entry, and processes
that write to one entry at once write the same code.
"""

import logging
import os
import shutil
import sys
import time
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from llvmlite.binding import get_host_cpu_features, get_host_cpu_name

from schedlab.core.sources import fingerprint
from schedlab.core.units import DAY_S

_MAX_VERSIONS = 3  # of one module, so that a few checkouts do not evict each other
_MAX_UNUSED_S = 30 * DAY_S
_config: Any = numba.config


def attach(dispatcher: Any, module: str, version: str) -> None:
    """Keep what `dispatcher` compiles in a folder named after a version of `module`."""
    folder = platformdirs.user_cache_path("schedlab") / "kernels" / f"{module}-{version}"
    function, load_or_compile = dispatcher.py_func, dispatcher.compile
    name = function.__code__.co_filename, function.__qualname__

    def compile_in_entry(signature: Any) -> Any:
        if signature in dispatcher.overloads:
            return load_or_compile(signature)
        entry = folder / fingerprint([], name, signature, _target())
        if not (sound := _is_sound(entry)):
            shutil.rmtree(entry, ignore_errors=True)
        writable = _enable_caching(dispatcher, entry)
        if not (sound and writable):
            _before_compiling(folder.parent, writable)
        with suppress(OSError):  # such as a full disk, which leaves the code in memory
            load_or_compile(signature)
            _checksum_file(entry).touch()
            os.utime(folder)  # marks it as in use
        return load_or_compile(signature)

    dispatcher.compile = compile_in_entry


@cache
def _target() -> list[str]:
    """What else decides the machine code. The nodes of a cluster may share one cache."""
    target = [sys.version, numba.__version__, _config.CPU_NAME, _config.CPU_FEATURES]
    with suppress(RuntimeError):  # LLVM cannot list the features of every processor
        target.append(get_host_cpu_features().flatten())
    return [*target, get_host_cpu_name()]


def _checksum_file(entry: Path) -> Path:
    """An empty file, named after what the entry holds. numba would run damaged code unchecked."""
    return entry / fingerprint(sorted(entry.glob("*/*.nb[ic]")))


def _is_sound(entry: Path) -> bool:
    with suppress(OSError):
        return _checksum_file(entry).exists()
    return False


def _enable_caching(dispatcher: Any, entry: Path) -> bool:
    """Whether numba can write there. It may not fall back on a folder that tells no version."""
    usual = _config.CACHE_DIR, _config.CACHE_LOCATOR_CLASSES
    _config.CACHE_DIR, _config.CACHE_LOCATOR_CLASSES = str(entry), "UserProvidedCacheLocator"
    try:
        dispatcher.enable_caching()
    except RuntimeError:
        return False
    finally:
        _config.CACHE_DIR, _config.CACHE_LOCATOR_CLASSES = usual
    return True


@cache
def _before_compiling(root: Path, writable: bool) -> None:
    why = "This is done once" if writable else f"Each run does so, as {root} cannot be written to"
    logging.getLogger("schedlab").info("compiling the simulation. %s", why)
    with suppress(OSError):  # another process may be pruning too
        prune(root)


def prune(root: Path) -> None:
    """Remove the folders that are long unused, and all but a module's last used versions."""
    used = {folder: folder.stat().st_mtime for folder in root.iterdir()}
    versions: Counter[str] = Counter()
    for folder in sorted(used, key=used.__getitem__, reverse=True):
        module = folder.name.rpartition("-")[0]
        versions[module] += 1
        if versions[module] > _MAX_VERSIONS or time.time() - used[folder] > _MAX_UNUSED_S:
            shutil.rmtree(folder, ignore_errors=True)
