"""Where files are kept, and how they are written whole or not at all."""

import fcntl
import json
import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs

from schedlab.core.errors import InputError

PACKAGE = Path(__file__).resolve().parents[1]


def checkout() -> Path | None:
    """The repository's root, unless schedlab was installed as a library."""
    root = PACKAGE.parents[1]
    return root if (root / "Snakefile").exists() else None


def data_folder() -> Path:
    """The home of downloaded (`raw/`) and prepared (`prepared/`) traces."""
    if chosen := os.environ.get("SCHEDLAB_DATA"):
        return Path(chosen).resolve()
    root = checkout()
    return root / "data" if root else platformdirs.user_cache_path("schedlab") / "data"


@contextmanager
def atomic(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` only if the block succeeds."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    # The name ends like the final one, since some writers choose their format by it.
    scratch = path.with_name(f".{uuid.uuid4().hex[:12]}-{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def locked(folder: Path, shared: bool = False) -> Iterator[None]:
    """Keep other runs out of a folder, except that `shared` ones allow each other.

    The system holds the lock for this process, so it ends with it, however that ends.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("a+") as file:
        try:
            fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                f"{folder}: another run is writing there. Wait for it, or choose another folder"
            ) from None
        except OSError:
            pass  # some clusters' file systems have no locks
        yield


def check_replaceable(path: str | Path, is_ours: Callable[[Path], bool], what: str) -> None:
    """Refuse to write over anything but an empty file, or `what` that schedlab wrote."""
    path = Path(path)
    if path.is_dir():
        raise InputError(f"{path}: this is a folder. Name a file")
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_ours(path))):
        raise InputError(
            f"{path}: it exists, and is not {what} that schedlab wrote. "
            "Move it away, or choose another path"
        )


def write_text(path: str | Path, text: str) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def to_json(value: Any, indent: int | None = 1) -> str:
    """Strict JSON: NumPy values become plain ones, and what is not finite becomes null."""
    lenient = json.dumps(value, default=lambda numpy_value: numpy_value.tolist())
    plain = json.loads(lenient, parse_constant=lambda _: None)
    return json.dumps(plain, indent=indent, ensure_ascii=False)


def write_json(path: str | Path, value: Any) -> None:
    write_text(path, to_json(value) + "\n")
