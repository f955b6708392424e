"""What a run is given: the machine, the scheduler and its policies."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from schedlab.backfilling.carbon import CarbonSpec, Grid
from schedlab.backfilling.cluster import Cluster, Instant
from schedlab.core.policy.loading import PolicySpec
from schedlab.core.settings import Record
from schedlab.traces.tables.jobs import MAX_CORES


class Options(Record):
    """The options of `schedlab.simulate("backfilling", ...)`, and the keys of a sweep's grid.

    `schedlab backfill --help` lists the built-in policies, each with its rule.
    `help(schedlab.simulate)` says how to give your own.
    """

    predictor: PolicySpec = "request"
    """How long a job is expected to run."""
    order: PolicySpec = "fcfs"
    """Which waiting job goes first, and which are held."""
    placement: PolicySpec = "first-fit"
    """Which nodes a job gets, if the cluster file has any."""
    scheduler: PolicySpec | None = None
    """What sees the whole cluster at each instant, and says which jobs start."""
    correction: Literal["request", "incremental", "doubling"] = "request"
    """What a prediction becomes when its job outlives it."""
    head: Literal["arrival", "order"] | None = None
    """Which job is first in line. By default the first by the order, but under sjbf the oldest."""
    backfill: Literal["easy", "conservative", "none"] = "easy"
    """Whom a backfilled job must not delay: the first waiting job, or all of them."""
    cores: int | None = Field(default=None, ge=1, le=MAX_CORES)
    """The machine's size, if not the log's own."""
    load: float = Field(default=1, ge=0.001, le=1000)
    """A factor on the rate of arrivals: 1.2 submits the same jobs 20% faster."""
    preempt: bool = False
    """Whether a backfilled job is suspended if it outlives its prediction and blocks the head."""
    moldable: bool = False
    """Whether a job with a parallel_fraction takes the width predicted to finish it soonest."""
    cluster: Path | Cluster | None = None
    """A YAML file of nodes, outages and priorities: see help(schedlab.backfilling.Cluster)."""
    carbon: CarbonSpec | None = None
    """A trace of the grid's carbon intensity: a file, or carbon-nl."""
    carbon_start: Instant | None = None
    """The date in that trace of the log's first submission. By default the log's own, if any."""
    forecast: Literal["usual-day", "oracle"] = "usual-day"
    """Of carbon, for an order: the mean day of the last four weeks, or an oracle's true future."""
    resource: Literal["cores", "gpus"] | None = None
    """What widths and sizes count. By default cores, unless the log has only GPUs."""
    overruns: Literal["grace", "cut", "keep"] = "grace"
    """Which jobs are cut to their request: those up to five minutes over it, all, or none."""

    @model_validator(mode="after")
    def _fit_the_scheduler(self) -> Self:
        if self.preempt and self.backfill != "easy":
            raise ValueError("preempt needs backfill easy")
        if self.backfill == "conservative" and self.moldable:
            raise ValueError("moldable needs backfill easy or none")
        if self.preempt and self.correction != "request":
            raise ValueError("preempt needs the correction request")
        for name in ("cluster", "scheduler", "carbon") if self.preempt or self.moldable else ():
            if getattr(self, name) is not None:
                raise ValueError(f"preempt and moldable do not work with a {name}")
        if self.carbon is None and (self.carbon_start is not None or self.forecast == "oracle"):
            raise ValueError("carbon_start and forecast need the option carbon")
        return self

    def _unused(self) -> set[str]:
        return {"forecast"} if self.carbon is None else set()

    def _resolve_files(self) -> Self:
        resolved = super()._resolve_files()
        if self.carbon is None:
            return resolved
        return resolved.model_copy(update={"carbon": Grid.of(self.carbon)})
