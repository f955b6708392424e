"""The disk cache of compiled kernels. Whatever is wrong with it costs time, and nothing else."""

import logging
import os
import pickle
import shutil
import time
import zlib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching
from numba.core.serialize import dumps

from schedlab.core.units import DAY_S

_MAX_VERSIONS = 3  # of one module, so that a few checkouts do not evict each other
_MAX_UNUSED_S = 30 * DAY_S


def attach(dispatcher: Any, function: Callable[..., Any], module: str, version: str) -> None:
    """Keep what `dispatcher` compiles in a folder named after a version of `module`."""
    folder = platformdirs.user_cache_path("schedlab") / "kernels" / f"{module}-{version}"
    config: Any = numba.config
    usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        with suppress(RuntimeError):  # numba found no folder at all that it may write to
            dispatcher._cache = _Cache(function, folder)
    finally:
        config.CACHE_DIR = usual


class _Cache(caching.FunctionCache):
    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        super().__init__(function)
        self._root = folder.parent
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFile(self.cache_path, self._impl.filename_base, stamp)
        # If it cannot write there, numba falls back on a folder whose name tells no version.
        if not Path(self.cache_path).is_relative_to(folder):
            self.disable()
        with suppress(OSError):
            os.utime(folder)  # marks it as in use

    def load_overload(self, signature: Any, context: Any) -> Any:
        found = super().load_overload(signature, context)
        if found is None:
            _before_compiling(self._root, self._enabled)
        return found

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # such as a full disk
            super().save_overload(signature, compiled)


class _CheckedFile(caching.IndexDataCacheFile):
    """Stores machine code with a checksum, and with its key.

    Two processes that compile one function for different types can pick the same file name.
    """

    def save(self, key: Any, data: Any) -> None:
        stored = dumps((key, data))
        super().save(key, (zlib.crc32(stored), stored))

    def load(self, key: Any) -> Any:
        with suppress(Exception):  # a damaged pickle can raise anything
            checksum, stored = super().load(key)
            if checksum == zlib.crc32(stored):
                stored_key, data = pickle.loads(stored)
                return data if stored_key == key else None
        return None

    def _load_index(self) -> dict[Any, str]:
        with suppress(Exception):
            index = super()._load_index()
            names = {self._data_name(number) for number in range(1, len(index) + 1)}
            if set(index.values()) == names:
                return dict(index)
        return {}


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
