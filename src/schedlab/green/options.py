"""What a run is given: the policy, the limit on each machine, and the power model."""

from typing import Literal

from pydantic import Field

from schedlab.core.policy.loading import PolicySpec
from schedlab.core.settings import Record


class Options(Record):
    """The options of `schedlab.simulate("green", ...)`, and the keys of a sweep's grid.

    `schedlab place --help` lists the built-in policies, each with its rule.
    `help(schedlab.simulate)` says how to give your own.
    """

    placement: PolicySpec = "clustered"
    """Where a task goes."""
    batch_s: float = Field(default=0.0, ge=0, le=86_400)
    """Hold tasks for up to this long, and place a job's equal tasks together. 0 is no batching."""
    overcommit: float = Field(default=1.4, ge=0.01, le=100)
    """The most that a machine's tasks may request, as a multiple of its CPU and of its memory."""
    use_ratio: float = Field(default=0.28, ge=0.001, le=10)
    """The CPU that a task uses, as a share of its request."""
    peak_w: float = Field(default=400.0, gt=0, le=1e6)
    """The power of a fully used machine with 1 CPU. Other machines' is in proportion."""
    idle_share: float = Field(default=0.5, ge=0, le=1)
    """The power of a machine that is on but unused, as a share of its peak."""
    sleep_after_s: float = Field(default=300.0, ge=0, le=1e10)
    """How long a machine stays on once it is empty. Asleep, it draws nothing."""
    wake_s: float = Field(default=60.0, ge=0, le=86_400)
    """The energy that waking costs, in seconds at peak power."""
    job_groups: int = Field(default=5, ge=1, le=64)
    """The number of clusters of jobs."""
    machine_groups: int = Field(default=3, ge=1, le=64)
    """The number of clusters of machines."""
    linkage: Literal["ward", "average", "complete", "single"] = "ward"
    """The linkage of hierarchical clustering."""
