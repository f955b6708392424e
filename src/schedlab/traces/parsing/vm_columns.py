"""What the header of a table of VMs says: which column holds what, and in which unit."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from schedlab.core.errors import InputError
from schedlab.core.notes import warn

_USE = "(usage|used?|util|utili[sz]ation|load)"
_PERCENT = f"{_USE}?(avg|average)?(%|pct|percent)"
_MEMORY, _TOTAL = "v?(mem|memory|ram)", "(size|capacity|total|provisioned|allocated|configured)"
# As hypervisors count, a GB is 1,024 MB.
_MB = {"mb": 1.0, "gb": 2.0**10, "tb": 2.0**20, "kb": 2.0**-10, "bytes": 2.0**-20}
_UNIT = "(?P<unit>[kmgt]i?b|bytes)"
# Of names in lower case, and without punctuation.
_SPELLINGS = {
    "cpu": f"cpu{_PERCENT}|%cpu",
    "memory": f"{_MEMORY}{_PERCENT}|%{_MEMORY}",
    "cores": "(num|n)?(v?cpus|vcpu|(cpu)?cores)|(num|n)v?cpu|(v?cpu|core)count",
    "core_mips": "core(mips|mhz)",
    "memory_mb": f"{_TOTAL}?{_MEMORY}{_TOTAL}*{_UNIT}",
    "host": "(vm|esxi?)?host(name)?",
}
# These are taken for percentages only if no column says that it is one.
_WITHOUT_UNIT = {"cpu": f"cpu{_USE}?(avg|average|mean)?", "memory": f"mem|memory|{_MEMORY}{_USE}"}
_RELATED = {"cores": "cpu|core|socket", "memory_mb": "mem|^ram", "host": "host|node"}


class ColumnWarning(UserWarning):
    """A column may have another name or another unit than was meant."""


class Layout(NamedTuple):
    names: dict[str, str]  # our name for a column -> the file's
    mb_per_unit: float = 1  # of `memory_mb`


def _plain(name: str) -> str:
    return re.sub(r"[^a-z0-9%]", "", name.lower())


def _named(header: Sequence[str], pattern: str) -> list[str]:
    return [name for name in header if re.fullmatch(pattern, _plain(name))]


def is_measure(name: str) -> bool:
    """Whether this names what is measured, and so is no VM's name."""
    return bool(_named([name], "|".join([*_SPELLINGS.values(), *_WITHOUT_UNIT.values()])))


def layout(path: Path, header: Sequence[str]) -> Layout:
    """Find each column. What could be read in two ways is refused."""
    found = {column: _named(header, pattern) for column, pattern in _SPELLINGS.items()}
    if found["cpu"] and not found["cores"]:  # beside a percentage, CPU is their number
        found["cores"] = _named(header, "cpu")
    for column, pattern in _WITHOUT_UNIT.items():
        found[column] = found[column] or _named(header, pattern)
    found["memory_mb"] = found["memory_mb"][:1]  # PowerCLI gives it in two units
    for column, given in found.items():
        if len(given) > 1:
            raise InputError(
                f"{path}: both {given[0]} and {given[1]} could be the column {column}. Remove "
                "one, or say what each is, as in `cpu %` and `cores`"
            )
    names = {column: given[0] for column, given in found.items() if given}
    unread = [name for name in header if name not in names.values()]
    if "memory_mb" not in names and (sizes := _named(unread, f"{_TOTAL}?{_MEMORY}{_TOTAL}*")):
        raise InputError(f"{path}: {sizes[0]} has no unit. Name it memory_mb or memory_gb")
    in_doubt = "cores" not in names and _named(list(names.values()), "cpu")
    if in_doubt and (uses := _named(unread, f"cpu({_USE}|demand).*")):
        raise InputError(
            f"{path}: beside {uses[0]}, {in_doubt[0]} could be the cores. Their use is needed in "
            "percent, in a column named `cpu %`"
        )
    for column, pattern in _RELATED.items():
        if column not in names and (related := _named(unread, f".*({pattern}).*")):
            note = f"{', '.join(related):.200} is not read. If it is {column}, give it that name"
            warn(f"{path}: {note}", ColumnWarning)
    unit = re.search(f"{_UNIT}$", _plain(names.get("memory_mb", "")))
    return Layout(names, _MB[unit["unit"].replace("i", "")] if unit else 1)
