"""An output folder, in which no file is overwritten that schedlab did not write."""

import hashlib
import json
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from schedlab.core.errors import InputError
from schedlab.core.files import write_json

FORMAT = "schedlab-results"
_FIRST_OUTPUTS = (
    *(f"{table}.{kind}" for table in ("runs", "comparison") for kind in ("csv", "parquet")),
    *("comparison.png", "comparison.svg", "manifest.json", "report.html"),
)
OUTPUTS = (*_FIRST_OUTPUTS, "comparison.tex")
_RECORD_VERSION = 1


class Writer(NamedTuple):
    name: str
    record: str  # the hidden file that lists what it wrote
    outputs: tuple[str, ...]  # the files that it always writes


SWEEP = Writer("sweep", ".written.json", OUTPUTS)
RUN = Writer("single run", ".run.json", ("result.json", "report.html", "timeline.png"))
BENCHMARK = Writer(
    "benchmark",
    ".benchmark.json",
    (
        *(f"benchmark.{kind}" for kind in ("json", "csv", "tex", "png", "svg")),
        "runs.csv",
        "report.html",
    ),
)


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else ""


def _read(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def check_outputs(folder: Path, writer: Writer = SWEEP, more: Iterable[str] = ()) -> dict[str, str]:
    """Refuse a folder in which a user's file would be lost. Returns the digests of our files."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file. Name a folder")
    names = (*writer.outputs, *more)
    present = {name: _digest(folder / name) for name in names if (folder / name).exists()}
    record, manifest = _read(folder / writer.record), _read(folder / "manifest.json")
    ours = record.get("sha256", [])
    if writer is SWEEP and not record and manifest.get("format") == FORMAT:
        # An older folder lists its outputs only in the manifest.
        known = manifest.get("outputs", _FIRST_OUTPUTS)
        ours = [digest for name, digest in present.items() if name in known]
    for name, digest in present.items():
        if digest not in ours:
            raise InputError(
                f"{folder / name}: no {writer.name} wrote this, or it has been edited since. "
                "Move it away, or choose another folder"
            )
    earlier = (Path(str(name)).name for name in record.get("names", []))
    return {name: found for name in earlier if (found := _digest(folder / name)) in ours} | present


@contextmanager
def replacing_outputs(folder: Path, writer: Writer = SWEEP) -> Iterator[Path]:
    """Yield a scratch folder, whose files replace the outputs only if the block succeeds."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder) as scratch:
        yield Path(scratch)
        made = {file.name: _digest(file) for file in sorted(Path(scratch).iterdir())}
        old = check_outputs(folder, writer, made)
        # The old files' digests are recorded too, in case the replacement is interrupted.
        record = {"names": list(old | made), "sha256": [*old.values(), *made.values()]}
        write_json(folder / writer.record, {"version": _RECORD_VERSION, **record})
        for name in made:
            Path(scratch, name).replace(folder / name)
        for name in old.keys() - made.keys():  # or an earlier run's table would pass for this one's
            (folder / name).unlink()
