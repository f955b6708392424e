"""A machines file: the kinds of machine that there are, and the network between them."""

from typing import Annotated, Literal, Self

import numpy as np
import pandas as pd
from pydantic import Field, model_validator

from schedlab.core.errors import InputError, RunWarning
from schedlab.core.notes import warn
from schedlab.core.settings import Record
from schedlab.traces.tables import task_graph
from schedlab.traces.trace import Trace

MAX_MACHINES, MAX_MACHINE_CORES = 10_000, 4096
_NUMBERS = ("speed", "price_per_hour", "busy_w", "idle_w")
_Amount = Annotated[float, Field(ge=0, le=1e12)]


class UnusedRuntimeWarning(RunWarning):
    """A runtime is given for a task or a kind of machine that the run does not have."""


class Kind(Record):
    name: str
    count: int = Field(default=1, ge=1, le=MAX_MACHINES)
    cores: int = Field(default=1, ge=1, le=MAX_MACHINE_CORES)
    speed: float = Field(default=1, ge=1e-6, le=1e6)
    """Of a core. A task takes its recorded runtime over this."""
    price_per_hour: _Amount = 0
    """Of the whole machine."""
    busy_w: _Amount | None = None
    """With all cores busy."""
    idle_w: _Amount | None = None
    runtime_s: dict[str, _Amount] = Field(default={})
    """Of tasks or programs, by name, that do not follow `speed`."""

    @model_validator(mode="after")
    def _power_rises(self) -> Self:
        if self.idle_w is not None and (self.busy_w is None or self.busy_w < self.idle_w):
            raise ValueError("idle_w needs a busy_w that is at least as high")
        return self


class Machines(Record):
    """Heterogeneous machines, numbered from 0 in the order given. As a file:

        bandwidth_mb_per_s: 10
        machines:
          - {name: small, count: 2, cores: 1, speed: 1, price_per_hour: 0.05}
          - {name: large, count: 1, cores: 4, speed: 3, price_per_hour: 0.2}

    `help(schedlab.workflows.hardware.Kind)` explains the keys of each kind.

    Examples
    --------
    >>> machines = Machines(machines=[{"name": "slow"}, {"name": "fast", "speed": 4}])
    >>> one = schedlab.workflows.from_tasks([{"task": "t", "runtime_s": 60}])
    >>> schedlab.simulate("workflows", one, machines=machines).metrics["makespan_s"]
    15.0
    """

    version: Literal[1] = 1
    bandwidth_mb_per_s: float | None = Field(default=None, ge=1e-9)
    """10^6 bytes a second, between any two machines. Without it, transfers take no time."""
    machines: list[Kind] = Field(min_length=1)
    """Each kind of machine, with its name, count and speed."""

    @model_validator(mode="after")
    def _are_few_and_named(self) -> Self:
        if len({kind.name for kind in self.machines}) < len(self.machines):
            raise InputError("machines: a name is given twice")
        if sum(kind.count for kind in self.machines) > MAX_MACHINES:
            raise InputError(f"machines: more than the limit of {MAX_MACHINES:,}")
        return self

    def _columns(self) -> dict[str, np.ndarray]:
        """Each machine's `kind`, and the fields of that. A power that is not given is NaN."""
        kind = np.repeat(np.arange(len(self.machines)), [each.count for each in self.machines])
        types = {"name": object, "cores": int} | dict.fromkeys(_NUMBERS, float)
        return {"kind": kind} | {
            field: np.array([getattr(each, field) for each in self.machines], dtype)[kind]
            for field, dtype in types.items()
        }


def runtimes_s(trace: Trace, machines: Machines) -> np.ndarray:
    """Of each row of the trace on each kind of machine: infinite where it cannot run."""
    table, kinds = trace.table, {kind.name: kind for kind in machines.machines}
    own = {c.removeprefix(task_graph.ON): table[c] for c in table if c.startswith(task_graph.ON)}
    if absent := sorted(own.keys() - kinds.keys()):
        note = f"{trace.name} has runtimes on {absent[0]!r:.80}, and no machines file has that kind"
        if len(absent) == len(own):
            raise InputError(note)
        note += ". Add the kind, or correct its name"
        warn(note, UnusedRuntimeWarning)
    found = table["runtime_s"].to_numpy()[:, None] / [kind.speed for kind in kinds.values()]
    if own:
        given = pd.DataFrame(own).reindex(columns=list(kinds))
        listed = given.notna().any(axis=1).to_numpy()
        found[listed] = given.fillna(np.inf).to_numpy()[listed]
    for column, kind in zip(found.T, kinds.values(), strict=True):
        unused = set(kind.runtime_s)
        for key in filter(table.__contains__, ("program", "task") if unused else ()):
            named = table[key].isin(kind.runtime_s).to_numpy()
            column[named] = table[key][named].map(kind.runtime_s)
            unused -= set(table[key][named])
        if unused:
            note = f"machines: {trace.name} has no task or program named {min(unused)!r:.80}"
            note += ". Correct that name under runtime_s, or remove it"
            warn(note, UnusedRuntimeWarning)
        column[table["cores"].to_numpy() > kind.cores] = np.inf
    if (homeless := np.isinf(found).all(axis=1)).any():
        cause = f"needs {table['cores'].to_numpy()[homeless][0]:,} cores, and no machine fits it"
        task_graph.refuse(trace.name, table, homeless, cause)
    return found


def work_s(runtime_s: np.ndarray, machines: Machines) -> np.ndarray:
    """Each task's runtime at speed 1, as the machines that can run it would get through it."""
    cores, speeds = np.array([(k.count * k.cores, k.speed) for k in machines.machines]).T
    with np.errstate(divide="ignore"):
        return (np.isfinite(runtime_s) * cores * speeds).sum(axis=1) / (cores / runtime_s).sum(
            axis=1
        )
