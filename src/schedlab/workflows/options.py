"""What a run is given: the cluster, the policies and the arrivals."""

from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from schedlab.core import limits
from schedlab.core.documents import Record
from schedlab.core.policies import PolicySpec
from schedlab.traces.task_graph import MAX_CORES


class Options(Record):
    _common_names: ClassVar = {"policy": "order"}

    policy: PolicySpec = "fcfs"
    """The order of the queue of ready tasks."""
    cores: int = Field(default=64, ge=1, le=MAX_CORES)
    """The size of the cluster, and the most that an autoscaler can supply."""
    machine_cores: int | None = Field(default=None, ge=1)
    """Cores in a machine. By default all, or with an autoscaler the fewest that fit any task."""
    placement: Literal["best-fit", "worst-fit", "fast-first", "efficient-first", "taskflow"] = (
        "best-fit"
    )
    """Where a task runs. The last three split the cores into a fast and an efficient pool."""
    autoscaler: PolicySpec | None = None
    """What sets the supply of cores."""
    interval_s: float = Field(default=30, gt=0)
    """The time between an autoscaler's decisions."""
    demand: Literal["ready", "all"] = "ready"
    """Whether demand counts running and ready tasks, or also those with unfinished parents."""
    arrivals: Literal["recorded", "together", "drawn"] = "recorded"
    """Whether workflows arrive as in the trace, all at once, or are drawn from it at a load."""
    load: float = Field(default=0.4, gt=0, le=10)
    """For drawn arrivals, their work as a share of what the cluster could do meanwhile."""
    days: float = Field(default=2, gt=0, le=limits.SPAN_DAYS)
    """For drawn arrivals, how long they go on."""
    idle_share: float = Field(default=0.3, ge=0, le=1)
    """With two pools, the power of an idle core as a share of a busy one's."""

    @property
    def _pooled(self) -> bool:
        return not self.placement.endswith("-fit")

    @model_validator(mode="after")
    def _describe_one_cluster(self) -> Self:
        if self._pooled and (self.autoscaler is not None or self.machine_cores):
            raise ValueError(
                f"placement {self.placement} has two fixed pools: "
                "it takes no autoscaler and no machine_cores"
            )
        if self._pooled and self.cores % 2:
            raise ValueError(f"cores: two equal pools need an even number, not {self.cores}")
        if self.machine_cores and self.cores % self.machine_cores:
            raise ValueError(
                f"cores: {self.cores} is not a whole number of machines of {self.machine_cores}"
            )
        return self
