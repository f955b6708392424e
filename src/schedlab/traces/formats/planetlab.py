"""PlanetLab: a folder for each day, and in it a file for each VM with 288 lines of percent CPU.

It reads one day's folder, a folder of days, or a tar archive of either. A file whose name starts
with `synthetic` marks the trace as such.
"""

import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError, at_line
from schedlab.core.settings import decode
from schedlab.traces.parsing import parse_values
from schedlab.traces.parsing.archives import is_archive, members
from schedlab.traces.parsing.text import is_hidden, peek, read_bytes, visible
from schedlab.traces.tables import vm_cpu
from schedlab.traces.tally import NoWork
from schedlab.traces.trace import Trace

KIND = vm_cpu.KIND
GENERIC = True
_NOTES = ("readme", "license", "licence")


def matches(path: Path) -> bool:
    if not path.is_dir():
        return is_archive(path)
    if any(path.glob("*.parquet")):  # a Parquet file's first bytes may look like text
        return False
    # One column of text is enough. A file that is not all numbers gets its own message.
    starts = (peek(file, 256).split() for _, file in zip(range(20), _files(path), strict=False))
    return any(words and max(map(len, words)) < 24 and ";" not in words[0] for words in starts)


def read(path: Path) -> Trace:
    return read_vms(path, "planetlab", lambda file, text: (file.parent.name or "day", text))


def read_vms(path: Path, format: str, parse: Callable[[PurePath, str], tuple[str, str]]) -> Trace:
    """Read a file for each VM. `parse` gives a file's day, and its column of CPU use as text."""
    rows: dict[tuple[str, str], np.ndarray] = {}
    skipped: Counter[str] = Counter()
    synthetic = False
    for file, content in contents(path):
        if file.stem.lower() in _NOTES or is_hidden(file.name):
            skipped[NoWork("file of notes")] += 1
            continue
        day, text = parse(file, decode(content, str(file)))
        rows[day, file.name] = _percentages(file, text)
        synthetic |= file.name.startswith("synthetic")
    if not rows:
        raise InputError(f"{path}: no VM files")
    keys = sorted(rows)
    days, vms = zip(*keys, strict=True)
    table = vm_cpu.table(days, vms, np.array([rows[key] for key in keys]) / 100)
    return Trace(str(path), KIND, format, table, dict(skipped), synthetic=synthetic)


def write(trace: Trace, path: str | Path) -> None:
    """Write a day's folder, or a folder of days, in whole percent as CloudSim needs it.

    It takes the place of an empty folder, or of one with only synthetic VMs, and of nothing else.
    """
    path, table = Path(path), trace.table
    percent = np.rint(100 * vm_cpu.days(trace)).astype(int)
    if path.exists() and not (path.is_dir() and all(map(_is_ours, path.rglob("*")))):
        raise InputError(f"{path}: it exists, and holds more than synthetic VMs. Name a new folder")
    days = {
        part: f"day{n:0{max(2, len(str(len(trace.parts))))}}"
        for n, part in enumerate(trace.parts, 1)
    }
    prefix = "synthetic" if trace.synthetic else "vm"
    lines = np.array([f"{value}\n" for value in range(101)], dtype=object)
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as scratch:
        whole = Path(scratch, "new")
        for part, rows in table.groupby("part").indices.items():
            folder = whole / days[part] if len(days) > 1 else whole
            folder.mkdir(parents=True)
            for number, samples in enumerate(percent[rows]):
                (folder / f"{prefix}-{number:06}").write_bytes("".join(lines[samples]).encode())
        if path.exists():
            path.rename(Path(scratch, "old"))
        whole.rename(path)


def _is_ours(entry: Path) -> bool:
    """Whether `write` could have made this file or folder for a synthetic trace."""
    return bool(re.fullmatch(r"day\d+" if entry.is_dir() else r"synthetic-\d{6}", entry.name))


def _files(folder: Path) -> Iterator[Path]:
    for entry in visible(folder):
        yield from filter(Path.is_file, visible(entry) if entry.is_dir() else [entry])


def contents(path: Path) -> Iterator[tuple[PurePath, bytes]]:
    """The name and bytes of each file in a folder, a folder of folders or an archive."""
    if path.is_dir():
        return ((file, read_bytes(file)) for file in _files(path))
    if is_archive(path):
        return ((path / name.lstrip("/"), content) for name, content in members(path))
    return iter([(path, read_bytes(path))])


def _percentages(file: PurePath, text: str) -> np.ndarray:
    lines = text.splitlines()
    try:
        values = np.array(lines, dtype=float)
        if len(values) == vm_cpu.SAMPLES and np.all((values >= 0) & (values <= 100)):
            return values
    except ValueError:
        pass
    # The slow way finds the line at fault, and copes with empty lines and decimal commas.
    column = pd.Series(lines, index=range(1, len(lines) + 1), name="CPU use", dtype=str)
    column = column.str.strip(' \t",;')
    column = column[column != ""]
    # Leading words are a title only while a whole day follows. After that they are bad samples.
    in_last_day = np.arange(len(column)) >= len(column) - vm_cpu.SAMPLES
    column = column[column.str.match(r"[-+.]*\d").cummax() | in_last_day]
    percent = parse_values.numbers(str(file), column)
    parse_values.refuse(str(file), column, percent.isna(), "is not a number")
    parse_values.refuse(str(file), column, ~percent.between(0, 100), "is outside 0 to 100")
    if len(percent) != vm_cpu.SAMPLES:
        cause = f"{len(percent)} samples, but a day has {vm_cpu.SAMPLES}"
        raise at_line(file, max(len(lines), 1), cause)
    return percent.to_numpy()
