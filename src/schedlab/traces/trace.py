"""A trace: one canonical table, and an account of what did not make it in."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd

from schedlab.core.errors import InputError, unknown
from schedlab.core.files import write_json
from schedlab.core.tables import facts_html, write_parquet

_STORE_VERSION = 1


@dataclass(frozen=True, repr=False, eq=False)
class Trace:
    """A workload as one table, with a count of what was left out. `schedlab.load` makes one."""

    name: str
    kind: str  # which canonical table this is
    format: str  # what it was read from
    table: pd.DataFrame
    skipped: dict[str, int] = field(default_factory=dict)  # reason -> count
    details: dict[str, Any] = field(default_factory=dict)  # plain facts, such as a machine's size
    extras: dict[str, pd.DataFrame] = field(default_factory=dict)  # further tables
    synthetic: bool = False
    record_key: str | None = None  # the column that names a record, if one may span several rows

    @property
    def records(self) -> int:
        """The number of jobs, VMs or tasks kept."""
        return int(self.table[self.record_key].nunique()) if self.record_key else len(self.table)

    @property
    def parts(self) -> list[str]:
        """The names of the pieces that stand alone, such as PlanetLab's days. Most have none."""
        return list(self.table["part"].unique()) if "part" in self.table else []

    def part(self, name: str) -> "Trace":
        """The part of this name, as a trace."""
        parts = self.parts
        if name not in parts:
            raise unknown(f"part of {self.name}:", name, parts)
        if len(parts) == 1:
            return self
        rows = self.table[self.table["part"] == name].reset_index(drop=True)
        return replace(self, name=f"{self.name}/{name}", table=rows)

    def split(self) -> list["Trace"]:
        """One trace for each part."""
        return [self.part(name) for name in self.parts] or [self]

    def windows(self, count: int | None = None, *, days: float | None = None) -> list["Trace"]:
        """A batch log as consecutive logs: `count` with equally many jobs, or one for so many days.

        Jobs that were submitted together stay together, and there is no empty window. Each window
        is replayed from an empty machine.
        """
        from schedlab.traces.windows import windows  # it imports this module

        return windows(self, count, days)

    def split_by_time(self, share: float = 0.5) -> tuple["Trace", "Trace"]:
        """A batch log as two: the jobs submitted in the first `share` of its span, and the rest."""
        from schedlab.traces.windows import split_by_time

        return split_by_time(self, share)

    def expect(self, kind: str) -> None:
        """Raise an `InputError` unless the trace is of this kind."""
        if self.kind != kind:
            raise InputError(f"{self.name}: this is a {self.kind} trace, but {kind} is needed")

    def describe(self) -> dict[str, Any]:
        """The facts that `schedlab describe` prints."""
        return {
            "trace": self.name,
            "format": self.format,
            "kind": self.kind,
            "synthetic": self.synthetic,
            "records": self.records,
            "skipped": {reason: int(count) for reason, count in self.skipped.items() if count},
            **({"parts": self.parts} if len(self.parts) > 1 else {}),
            **self.details,
        }

    def __repr__(self) -> str:
        label = "synthetic " if self.synthetic else ""
        return f"<{label}{self.kind} trace {self.name}: {self.records:,} records>"

    def _repr_html_(self) -> str:
        return facts_html(self.describe()) + self.table.head().to_html(max_cols=12)


def store(trace: Trace, folder: Path, fingerprint: str) -> None:
    """Keep a prepared trace as Parquet. `trace.json` is written last and vouches for the rest."""
    (folder / "trace.json").unlink(missing_ok=True)
    for name, table in {"table": trace.table, **trace.extras}.items():
        write_parquet(folder / f"{name}.parquet", table)
    fields = {key: value for key, value in vars(trace).items() if key not in ("table", "extras")}
    stamp = {"version": _STORE_VERSION, "fingerprint": fingerprint}
    write_json(folder / "trace.json", {**stamp, "fields": fields, "extras": list(trace.extras)})


def restore(folder: Path, fingerprint: str) -> Trace | None:
    """The trace kept in `folder`, unless it is missing or was made from other files or code."""
    try:
        stored = json.loads((folder / "trace.json").read_text(encoding="utf-8"))
        if (stored["version"], stored["fingerprint"]) != (_STORE_VERSION, fingerprint):
            return None
        extras = {name: pd.read_parquet(folder / f"{name}.parquet") for name in stored["extras"]}
        table = pd.read_parquet(folder / "table.parquet")
    except (OSError, ValueError):  # it is only a cache, and will be made again
        return None
    return Trace(table=table, extras=extras, **stored["fields"])
