"""What a run is given: the datacenter, the policies and the simulator's semantics."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field

from schedlab.consolidation.datacenter import FILES, MAX_HOSTS, Datacenter, shipped
from schedlab.core.errors import InputError
from schedlab.core.policy.loading import PolicySpec
from schedlab.core.settings import Record
from schedlab.traces.tables import vm_cpu
from schedlab.traces.trace import Trace

# Where CloudSim 3.0.3 departs from its own paper.
SEMANTICS = {
    "cloudsim": {
        "idle_vms": "deleted",
        "overload_time": "incoming",
        "regression": "unweighted",
        "monitoring": "instant",
    },
    "strict": {
        "idle_vms": "kept",
        "overload_time": "unmet",
        "regression": "weighted",
        "monitoring": "interval",
    },
}


class Options(Record):
    """The options of `schedlab.simulate("consolidation", ...)`, and the keys of a sweep's grid.

    `schedlab consolidate --help` lists the built-in policies, each with its rule.
    `help(schedlab.simulate)` says how to give your own.
    """

    overload: PolicySpec = "lr:1.2"
    """When a host is overloaded."""
    select: PolicySpec = "mmt"
    """Which VM leaves an overloaded host."""
    placement: PolicySpec = "pabfd"
    """Where a VM goes."""
    drain: PolicySpec = "always"
    """Whether to try to empty a host."""
    planner: PolicySpec | None = None
    """What plans each round for the whole datacenter. Under static it stops after pack_round."""
    framework: Literal["standard", "slavda", "static", "dvfs", "npa"] = "standard"
    """slavda moves VMs only on a violation; static packs for good; dvfs and npa never migrate."""
    violation: PolicySpec = "thr:1"
    """Under slavda, when an overloaded host violates the SLA. Any overload policy will do."""
    pack_round: int = Field(default=12, ge=1)
    """Under static, the round of the final packing. Round 1 packs the VMs for the time being."""
    semantics: Literal["strict", "cloudsim"] = "strict"
    """The preset for the next four switches."""
    idle_vms: Literal["kept", "deleted"] | None = None
    """Whether a VM with two zero samples in a row is deleted for good."""
    overload_time: Literal["unmet", "incoming"] | None = None
    """Whether a host also counts as short of CPU while a VM migrates in."""
    regression: Literal["weighted", "unweighted"] | None = None
    """Whether lr and lrr apply their weights."""
    monitoring: Literal["interval", "instant"] | None = None
    """Whether a sample is the mean of an interval, known at its end, or is seen at once."""
    enforce_memory: bool | None = None
    """Whether VMs must fit in memory. Yes, unless hosts and VM sizes are the published ones."""
    hosts: int = Field(default=800, ge=1, le=MAX_HOSTS)
    """The number of hosts, unless the datacenter counts them."""
    datacenter: Path | Datacenter | None = None
    """Other hosts: present-day, or a YAML file as in help(schedlab.consolidation.Datacenter)."""
    shuffle: bool = False
    """Whether the seed shuffles the VMs, which decides their types and first hosts."""
    overcommit: float = Field(default=1, ge=1)
    """A VM that has not been measured yet is placed as if it needed its MIPS divided by this."""
    recorded_hosts: bool = True
    """Whether VMs start on the hosts that the trace names, if it names any."""
    advice: bool = True
    """Whether to work out the hosts needed, and the energy saved against never migrating."""

    def _switch(self, name: str) -> str:
        return getattr(self, name) or SEMANTICS[self.semantics][name]

    def _unused(self) -> set[str]:
        unused = {"violation"} if self.framework != "slavda" else set()
        unused |= {"pack_round"} if self.framework != "static" else set()
        if self.planner is not None or self.framework in ("dvfs", "npa"):
            unused |= {"overload", "violation", "select", "placement", "drain"}
        return unused

    def _resolve_files(self) -> Self:
        datacenter, enforce = self._hardware(), self.enforce_memory
        hosts = datacenter._count or self.hosts
        if "hosts" in self.model_fields_set and hosts != self.hosts:
            raise InputError(f"hosts: the datacenter counts its own, and has {hosts:,}")
        if enforce is None and (self._names_a_file() or datacenter != shipped("published")):
            enforce = True
        settled = {"datacenter": datacenter, "hosts": hosts, "enforce_memory": enforce}
        return self.model_copy(update=settled)

    def _resolved_for(self, trace: Trace) -> Self:
        """After this, `enforce_memory` is None only in the model of 2012, which has no memory."""
        settled = self._resolve_files()
        if settled.enforce_memory is None and any(size in trace.table for size in vm_cpu.SIZES):
            return settled.model_copy(update={"enforce_memory": True})
        return settled

    def _names_a_file(self) -> bool:
        given = self.datacenter
        return isinstance(given, Path) and (given.is_file() or str(given) not in FILES)

    def _hardware(self) -> Datacenter:
        if isinstance(self.datacenter, Datacenter):
            return self.datacenter
        name = str(self.datacenter or "published")
        return Datacenter.read(name) if self._names_a_file() else shipped(name)
