"""A cluster file: partitions and their nodes, outages, and the weights of a job's priority."""

import re
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from typing import Annotated, Any, Literal, Self

import pandas as pd
from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from schedlab.core import limits
from schedlab.core.errors import InputError, unknown
from schedlab.core.settings import Record
from schedlab.traces.parsing import zones
from schedlab.traces.tables.jobs import MAX_CORES

_Weight = Annotated[float, Field(ge=0, lt=2**32)]
_Count = Annotated[int, Field(ge=0, le=MAX_CORES)]
_Watts = Annotated[float, Field(ge=0, le=1e10)]
_MAX_ITEMS, _MAX_KINDS, MAX_NODES = 10_000, 100, 200_000
MAX_MEMORY_MB = 10**12
_FACTORS = ("age", "size", "fair_share", "queue", "partition")


def _with_zone(text: str) -> datetime:
    clock, zone = (each.item() for each in zones.split(pd.Series([text.strip()])))
    known = zones.named(zone, set()) if isinstance(zone, str) else None
    date = pd.Timestamp(clock if known else text).to_pydatetime()
    return date.replace(tzinfo=known) if known else date


def _dated(value: Any) -> Any:
    """Text that is no number must be a date that begins with its year."""
    if not isinstance(value, str) or re.fullmatch(r"[\d.e+]+", value.strip()):
        return value
    with suppress(ValueError):
        if re.match(r"\s*\d{4}[-/.]", value):
            return _with_zone(value)
    raise ValueError(f"{value!r:.40} should be seconds, or a date like 2026-03-02 09:00")


Instant = Annotated[float | datetime, Field(union_mode="left_to_right"), BeforeValidator(_dated)]


class _Part(Record):
    def __init__(self, /, **values: Any) -> None:
        for key, value in values.items():
            grouped = re.fullmatch(r"[1-9]\d{0,2}([.,]\d{3})+", str(value))
            if (grouped and isinstance(value, str) and key != "name") or (
                key.isdecimal() and value is None
            ):
                raise InputError("write numbers without a thousands separator")
        super().__init__(**values)


class _Hardware(_Part):
    cores: _Count | None = None
    gpus: _Count | None = None
    memory_mb: int | None = Field(None, ge=1, le=MAX_MEMORY_MB)
    """Without it, memory is not counted."""
    idle_w: _Watts | None = None
    busy_w: _Watts | None = None
    """The power with all cores or all GPUs in use."""

    @model_validator(mode="after")
    def _draws_more_when_busy(self) -> Self:
        if (self.idle_w is None) != (self.busy_w is None):
            raise ValueError("idle_w and busy_w need each other")
        if (self.busy_w or 0) < (self.idle_w or 0):
            raise ValueError("busy_w is the whole power of a busy node, so it is at least idle_w")
        return self


class Nodes(_Hardware):
    """So many equal nodes. The sizes and the watts are those of one."""

    count: int = Field(1, ge=1, le=MAX_NODES)


class Partition(_Hardware):
    """Its `nodes`, or else one pool with the other sizes."""

    name: str
    also: list[str] = Field(default=[])
    """Other partitions of the log that use the same nodes."""
    nodes: list[Nodes] = Field(default=[], max_length=_MAX_KINDS)

    @field_validator("nodes", mode="before")
    @classmethod
    def _listed(cls, nodes: Any) -> Any:
        if isinstance(nodes, int | str):
            raise ValueError("describe them, as in [{count: 4, cores: 32, gpus: 8}]")
        return [nodes] if isinstance(nodes, dict | Nodes) else nodes

    @model_validator(mode="after")
    def _described_once(self) -> Self:
        own = [name for name in _Hardware.model_fields if getattr(self, name) is not None]
        if self.nodes and own:
            raise ValueError(f"with nodes, {own[0]} belongs to each kind of node")
        if len({each.memory_mb is None for each in self.nodes}) > 1:
            raise ValueError("give memory_mb for all of a partition's nodes, or for none")
        return self

    @property
    def _kinds(self) -> list[Nodes]:
        """A pool is one large node."""
        pool = {name: getattr(self, name) for name in _Hardware.model_fields}
        return self.nodes or [Nodes.model_construct(**pool)]


class Outage(_Part):
    start: Instant
    """A date, or seconds from the log's start."""
    end: Instant
    partition: str | None = None
    """By default all of them."""
    cores: _Count | None = None
    """That are down, of a pool. By default all of them."""
    gpus: _Count | None = None
    nodes: _Count | None = None
    """That are down, of a partition with nodes: the last so many."""
    announced: bool = True
    """Whether the scheduler knows of it beforehand, and starts no job that would run into it."""

    @model_validator(mode="after")
    def _has_a_length(self) -> Self:
        if isinstance(self.start, datetime) != isinstance(self.end, datetime):
            raise ValueError("start and end should both be dates, or both seconds")
        if seconds(self.end) <= seconds(self.start):
            raise ValueError("end should be after start")
        return self


class Priority(_Part):
    """The weights of Slurm's multifactor plugin. Each factor lies between 0 and 1.

    The factors are a job's wait (`age`), its share of the machine (`size`), its user's standing by
    past use (`fair_share`), and the ranks of its `queue` and its `partition`.
    """

    age: _Weight = 0
    size: _Weight = 0
    fair_share: _Weight = 0
    queue: _Weight = 0
    partition: _Weight = 0
    max_age_days: float = Field(7, gt=0, le=limits.SPAN_DAYS)
    half_life_days: float = Field(7, ge=0, le=limits.SPAN_DAYS)
    """Of past use. With 0 it never decays."""
    algorithm: Literal["fair-tree", "classic"] = "fair-tree"
    """Of fair share. In a file that says `version: 1`, the default is classic."""
    favor_small: bool = False
    shares: dict[str, Annotated[float, Field(gt=0, lt=2**32)]] = Field(default={})
    """By user. Any other user has one."""
    queues: dict[str, _Weight] = Field(default={})
    """The rank of each queue or quality of service. Any other has 0."""
    partitions: dict[str, _Weight] = Field(default={})
    """Likewise of each partition."""
    tiers: dict[str, Annotated[int, Field(ge=0, le=65_533)]] = Field(default={})
    """Each partition's PriorityTier, which outranks all weights. Any other has 1."""

    @model_validator(mode="after")
    def _can_matter(self) -> Self:
        weights = {name: getattr(self, name) for name in _FACTORS}
        if not any(weights.values()) and not self.tiers:
            raise ValueError(f"give a weight, such as 1000, to one of {', '.join(weights)}")
        for name, weight in weights.items():
            if 0 < weight < 10:
                raise ValueError(f"{name}: priorities are whole numbers, so use weights like 1000")
        for name in ("queue", "partition"):
            if bool(weights[name]) != any(getattr(self, f"{name}s").values()):
                raise ValueError(f"the weight `{name}` and the ranks in `{name}s` need each other")
        if self.shares and not self.fair_share:
            raise ValueError("shares need a weight for fair_share")
        return self


class Cluster(Record):
    """What a site's scheduler works with. Each part is optional. As a file:

        version: 2
        partitions:
          - name: gpu  # as the log spells it
            nodes:
              - {count: 4, cores: 32, gpus: 8, memory_mb: 524288, idle_w: 300, busy_w: 3000}
        outages:
          - {start: 2026-03-02 13:00, end: 2026-03-02 14:00}
        priority: {age: 1000, fair_share: 10000}

    The other keys are in `help(schedlab.backfilling.cluster.Partition)`,
    `help(schedlab.backfilling.cluster.Outage)` and `help(schedlab.backfilling.cluster.Priority)`.

    Examples
    --------
    >>> cluster = Cluster(partitions=[{"name": "all", "cores": 100}], priority={"size": 1000})
    >>> log = schedlab.load("kth-sp2", "synthetic")
    >>> schedlab.simulate("backfilling", log, cluster=cluster).metrics["jobs"] == log.records
    True
    """

    version: Literal[1, 2] = 2
    partitions: list[Partition] = Field(default=[], max_length=_MAX_ITEMS)
    """Each with its nodes, or as one pool."""
    outages: list[Outage] = Field(default=[], max_length=_MAX_ITEMS)
    """The times at which cores are out of service."""
    priority: Priority | None = None
    """The weights by which waiting jobs are ordered."""

    @field_validator("priority")
    @classmethod
    def _migrate(cls, priority: Priority | None, known: ValidationInfo) -> Priority | None:
        if priority and known.data.get("version") == 1:
            given = "algorithm" in priority.model_fields_set
            return priority if given else priority.model_copy(update={"algorithm": "classic"})
        return priority

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        kinds = [kind for each in self.partitions for kind in each._kinds]
        limits.check(sum(kind.count for kind in kinds), MAX_NODES, "nodes", "partitions")
        if len({kind.idle_w is None for kind in kinds}) > 1:
            raise InputError("partitions: give idle_w and busy_w for all nodes, or for none")
        if len(self._numbers()) < sum(1 + len(each.also) for each in self.partitions):
            raise InputError("partitions: a name is given twice")
        for outage in self.outages:
            if outage.partition is not None and outage.partition not in self._numbers():
                raise unknown("partition of an outage,", outage.partition, self._numbers())
            partial = (outage.cores, outage.gpus, outage.nodes) != (None, None, None)
            if partial and outage.partition is None and len(self.partitions) > 1:
                raise InputError("outages: one that takes only some nodes needs their partition")
        return self

    def _numbers(self) -> dict[str, int]:
        """The position of the partition that each name stands for."""
        numbered = enumerate(self.partitions)
        return {name: n for n, each in numbered for name in (each.name, *each.also)}


def seconds(instant: float | datetime, zone: tzinfo = UTC) -> float:
    """A date as seconds since 1970. Without a time zone of its own it is in `zone`."""
    if isinstance(instant, datetime):
        return (instant if instant.tzinfo else instant.replace(tzinfo=zone)).timestamp()
    return instant
