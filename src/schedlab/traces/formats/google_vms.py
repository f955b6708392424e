"""The Google VMs: a file `vm_JOB_DAY` for each VM-day, with 288 lines of percent CPU and memory.

It reads one file, a folder or a tar archive. Each day is a part.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path, PurePath

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError, at_line
from schedlab.traces.formats import planetlab
from schedlab.traces.parsing.archives import is_archive
from schedlab.traces.parsing.text import peek, visible
from schedlab.traces.tables import vm_cpu
from schedlab.traces.trace import Trace

KIND = vm_cpu.KIND
_NAME = re.compile(r"vm_\d+_(\d{1,9})(\.\w+)*")
_NUMBER = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?", re.IGNORECASE)
_MAX_FILES_TRIED = 20


def matches(path: Path) -> bool:
    if is_archive(path):
        try:
            files = list(islice(planetlab.contents(path), _MAX_FILES_TRIED))
        except InputError:  # PlanetLab's reader takes any archive, and says what is wrong
            return False
        starts = [(file.name, content[:1024].decode(errors="replace")) for file, content in files]
    else:
        entries = visible(path)[:_MAX_FILES_TRIED] if path.is_dir() else [path]
        starts = [(entry.name, peek(entry, 1024)) for entry in entries]
    return any(_NAME.fullmatch(name) and _has_two_columns(text) for name, text in starts)


def read(path: Path) -> Trace:
    percent: dict[tuple[str, str], np.ndarray] = {}

    def day_and_cpu(file: PurePath, text: str) -> tuple[str, str]:
        day, cpu, memory = _day_and_columns(file, text)
        percent[day, file.name] = _last_numbers(memory)
        return day, "\n".join(cpu)

    trace = planetlab.read_vms(path, "google-vms", day_and_cpu)
    days, vms = trace.table["part"], trace.table["vm"]
    memory = np.array([percent[key] for key in zip(days, vms, strict=True)]) / 100
    adjusted = {
        "memory readings above 100%, cut to it": int((memory > 1).sum()),
        "memory readings that are no percentage, taken as 100%": int((~(memory >= 0)).sum()),
    }
    table = vm_cpu.table(days, vms, np.where(memory >= 0, memory.clip(max=1), np.nan))
    details = {"adjusted": dict(+Counter(adjusted))}
    return replace(trace, details=details, extras={"memory": table})


def read_continuous(path: Path) -> Trace:
    """A job is one VM, on all the days on which it occurs."""
    return vm_cpu.end_to_end(read(path), lambda name: re.sub(r"(?<=\d)_\d+(\.\w+)*$", "", name))


def _last_numbers(cells: list[str]) -> np.ndarray:
    """The last day's worth of numbers. Any before those belong to a title."""
    day = [cell.replace(",", ".") for cell in cells[-vm_cpu.SAMPLES :]]
    return pd.to_numeric(np.array(day, object), errors="coerce")


def _has_two_columns(text: str) -> bool:
    # A line such as 12,5 may be one number with a decimal comma, so it is no evidence.
    rows = (_fields(line) for line in text.splitlines() if not re.fullmatch(r"\d+,\d+", line))
    return any(len(row) == 2 and all(map(_NUMBER.fullmatch, row)) for row in rows)


def _fields(line: str) -> list[str]:
    """Split at the first kind of separator that the line has. A comma may be a decimal mark."""
    line = line.strip().rstrip(",;|")
    separator = next((mark for mark in (";", "\t", "|", ", ") if mark in line), None)
    separator = separator or ('","' if '","' in line else None if " " in line else ",")
    return [field.strip(' "') for field in line.split(separator)]


def _day_and_columns(file: PurePath, text: str) -> tuple[str, list[str], list[str]]:
    """The day that a file's name gives, or else its folder's name, and its CPU and memory use."""
    cpu, memory = [], []
    for number, line in enumerate(text.splitlines(), 1):
        fields = _fields(line)
        if len(fields) != 2 and _NUMBER.fullmatch(fields[0]):
            raise at_line(file, number, f"{len(fields)} fields where 2 are expected: CPU, memory")
        if not fields[0] and any(fields):
            raise at_line(file, number, "CPU use is missing")
        if fields[0].lower().startswith("mem"):
            raise at_line(file, number, "the first column must be CPU use, and the second memory")
        cpu.append(fields[0])
        memory += fields[1:2] if fields[0] else []
    named = _NAME.fullmatch(file.name)
    return f"{int(named[1]):02}" if named else file.parent.name or "day", cpu, memory
