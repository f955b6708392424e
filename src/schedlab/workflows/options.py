"""What a run is given: the cluster, the policies and the arrivals."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from schedlab.core import limits
from schedlab.core.policy.loading import Loaded, PolicySpec, label_of
from schedlab.core.settings import Record
from schedlab.traces.tables.task_graph import MAX_CORES
from schedlab.workflows import policies
from schedlab.workflows.hardware import Machines


class Options(Record):
    """The options of `schedlab.simulate("workflows", ...)`, and the keys of a sweep's grid.

    `schedlab schedule --help` lists the built-in policies, each with its rule.
    `help(schedlab.simulate)` says how to give your own.
    """

    order: PolicySpec = "fcfs"
    """The order of the queue of ready tasks."""
    cores: int = Field(default=64, ge=1, le=MAX_CORES)
    """The size of the cluster, and the most that an autoscaler can supply."""
    machine_cores: int | None = Field(default=None, ge=1)
    """Cores in a machine. By default all, or with an autoscaler the fewest that fit any task."""
    placement: PolicySpec = "best-fit"
    """Where a task runs. With a machines file the default is earliest-finish."""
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
    """The power of an idle core as a share of a busy one's, unless a machines file gives it."""
    machines: Path | Machines | None = None
    """A YAML file of machines, in place of cores: see help(schedlab.workflows.Machines)."""
    planner: PolicySpec | None = None
    """What plans all tasks beforehand, in place of an order and a placement."""
    runtime_error: float = Field(default=0, ge=0, le=3)
    """The standard deviation of the logarithm of a true runtime over its estimate."""
    measure_until: Literal["end", "last-arrival"] = "end"
    """Where the means of supply and demand over time stop."""

    @model_validator(mode="before")
    @classmethod
    def _suit_the_machines(cls, values: Any) -> Any:
        online = values.get("machines") is not None and values.get("planner") is None
        return {"placement": "earliest-finish", **values} if online else values

    def _unused(self) -> set[str]:
        planned = {"order", "placement"} if self.planner is not None else set()
        drawn = {"load", "days"} if self.arrivals != "drawn" else set()
        return planned | drawn | ({"interval_s"} if self.autoscaler is None else set())

    @property
    def _rule(self) -> Any:
        """The placement if it is a rule of the identical cluster, and otherwise None."""
        spec: Any = self.placement
        spec = spec.call.function if isinstance(spec, Loaded) else spec
        if isinstance(spec, str):
            spec = policies.PLACEMENT.builtins.get(spec.lower().partition(":")[0].strip())
        return next((rule for rule in policies.OF_THE_CLUSTER if rule is spec), None)

    @property
    def _pooled(self) -> bool:
        return self._rule in policies.POOLED

    @property
    def _heterogeneous(self) -> bool:
        """Whether machines are told apart, and tasks are given to them."""
        return self.machines is not None or self.planner is not None or self._rule is None

    @model_validator(mode="after")
    def _fit_the_machines(self) -> Self:
        defaults = {name: field.default for name, field in type(self).model_fields.items()}
        for name in ("order", "placement") if self.planner is not None else ():
            if label_of(getattr(self, name)) != defaults[name]:
                raise ValueError(f"a planner decides the {name} itself: give only one")
        for name in ("cores", "machine_cores") if self.machines is not None else ():
            if getattr(self, name) != defaults[name]:
                raise ValueError(f"{name}: the machines file says how many there are")
        if self.machines is not None and self.planner is None and self._rule:
            raise ValueError(f"placement {label_of(self.placement)} takes no machines file")
        if self._heterogeneous and self.autoscaler is not None:
            raise ValueError("an autoscaler needs identical machines, under best-fit or worst-fit")
        return self

    @model_validator(mode="after")
    def _describe_one_cluster(self) -> Self:
        if self._pooled and (self.autoscaler is not None or self.machine_cores):
            raise ValueError(
                f"placement {label_of(self.placement)} has two fixed pools: "
                "it takes no autoscaler and no machine_cores"
            )
        if self._pooled and self.cores % 2:
            raise ValueError(f"cores: two equal pools need an even number, not {self.cores}")
        if self.machine_cores and self.cores % self.machine_cores:
            raise ValueError(
                f"cores: {self.cores} is not a whole number of machines of {self.machine_cores}"
            )
        return self
