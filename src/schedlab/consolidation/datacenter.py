"""The hardware: types of host and of VM, as a datacenter file gives them."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import (
    ConfigDict,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from schedlab.core.settings import Record

MAX_HOSTS = 100_000
_MAX_DIP = 0.05  # a measured power curve may be a little uneven
# Those that come with schedlab, by the name that `datacenter` takes.
FILES = {"published": "datacenter.yaml", "present-day": "present-day.yaml"}


class HostType(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str = ""
    cores: PositiveInt
    core_mips: PositiveFloat
    memory_mb: PositiveFloat
    power_w: list[NonNegativeFloat] = Field(min_length=2)
    count: int | None = Field(default=None, ge=1, le=MAX_HOSTS)
    hosts: list[str] | None = Field(default=None, min_length=1)  # their names, instead of a count
    wake_s: NonNegativeFloat = 0
    wake_j: NonNegativeFloat | None = None  # by default, idle power for `wake_s`

    @model_validator(mode="after")
    def _one_count(self) -> Self:
        if self.count and self.hosts and self.count != len(self.hosts):
            raise ValueError(f"count is {self.count}, but {len(self.hosts)} hosts are named")
        return self

    @model_validator(mode="after")
    def _power_rises(self) -> Self:
        watts = np.array(self.power_w)
        if watts[0] > watts[-1] or (watts < (1 - _MAX_DIP) * np.maximum.accumulate(watts)).any():
            raise ValueError(
                f"power_w should go from idle up to full load, but {self.power_w} falls. "
                "Write numbers with a decimal point and no thousands separator"
            )
        return self

    @property
    def _count(self) -> int:
        return self.count or len(self.hosts or ())

    @property
    def _wake_j(self) -> float:
        return self.power_w[0] * self.wake_s if self.wake_j is None else self.wake_j


class VmType(Record):
    mips: PositiveFloat  # of all its cores together
    memory_mb: PositiveFloat
    cores: PositiveInt = 1


class Datacenter(Record):
    """Host and VM types. As a file:

        host_types:
          - {name: large, count: 3, cores: 32, core_mips: 2500, memory_mb: 262144,
             power_w: [90, 210, 300], wake_s: 180}
        vm_types:
          - {mips: 5000, cores: 2, memory_mb: 8192}

    `power_w` has the watts at even steps from idle to full load. MHz will do for MIPS, and a VM's
    `mips` are those of all its cores. In place of `count`, `hosts` lists the names that the trace
    uses. `wake_s` and `wake_j` are the time and the energy of switching a host on.
    """

    version: Literal[1, 2] = 1
    """Both mean the same."""
    name: str = "own"
    migration_mb_per_s: PositiveFloat = 62.5
    """The speed at which a migrating VM's memory is copied."""
    host_types: list[HostType] = Field(min_length=1)
    """Each kind of host, with its cores, memory and power curve."""
    vm_types: list[VmType] = []  # noqa: RUF012 (pydantic copies defaults)
    """The sizes for VMs whose trace gives none."""
    memory_overcommit: float = Field(default=1, ge=1)
    """The most memory that a host may promise, as a multiple of what it has."""

    @model_validator(mode="after")
    def _hosts_are_told_apart(self) -> Self:
        if len({each._count > 0 for each in self.host_types}) > 1:
            raise ValueError("give every host type a count or a list of hosts, or none of them")
        names = Counter(name for each in self.host_types for name in each.hosts or ())
        if twice := [name for name, times in names.items() if times > 1]:
            raise ValueError(f"two hosts are named {twice[0]}")
        if self._count > MAX_HOSTS:
            raise ValueError(f"more than the limit of {MAX_HOSTS:,} hosts")
        return self

    @property
    def _count(self) -> int:
        """Of hosts, or 0 if the file leaves that open."""
        return sum(each._count for each in self.host_types)

    def _kinds(self, hosts: int) -> np.ndarray:
        """Each host's position in `host_types`. Types without a count take turns."""
        kinds = np.arange(len(self.host_types))
        counts = [each._count for each in self.host_types]
        return np.repeat(kinds, counts) if self._count else np.arange(hosts) % len(kinds)


def shipped(name: str) -> Datacenter:
    file = Path(__file__).with_name(FILES[name])
    return _read_once(file, file.read_bytes())


@cache
def _read_once(file: Path, _content: bytes) -> Datacenter:
    return Datacenter.read(file)
