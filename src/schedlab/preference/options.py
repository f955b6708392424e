"""What a run is given: the platforms, the bags of tasks and the policies."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from schedlab.core.policy.loading import PolicySpec
from schedlab.core.settings import Record
from schedlab.traces.tables.runtimes import LONGEST_S

MAX_CORES = 1_000_000
MAX_TASKS = 10**15  # in one bag; a float still counts them exactly

Seconds = Annotated[float, Field(ge=0, le=LONGEST_S)]


class Platform(Record):
    """A cluster, grid or cloud. Each of its cores is held by a pilot job, which runs the tasks."""

    name: str
    machine: str | None = None
    """Whose runtimes apply: a `platform` of the trace. By default, the one of the same name."""
    cores: int = Field(default=100, ge=1, le=MAX_CORES)
    cpu_score: float | None = Field(default=None, gt=0)
    """By default, the trace's score for the machine."""
    wait_s: tuple[Seconds, ...] = Field(default=(0.0,), min_length=1)
    """A pilot's wait in the queue: one value, or samples to draw from."""
    boot_s: Seconds = 0.0
    """The time from the end of the wait to the first task. It is paid for."""
    wall_time_s: float | None = Field(default=None, gt=0, le=LONGEST_S)
    """How long a pilot may run tasks. Then its task is killed, and a new pilot queues."""
    failure_rate: float = Field(default=0.0, ge=0, le=0.9)
    """The chance that an attempt at a task fails, at a random point of it."""
    price_per_core_hour: float = Field(default=0.0, ge=0)
    """Paid from the start of the boot until the core is given up."""

    @field_validator("wait_s", mode="before")
    @classmethod
    def _one_wait_is_a_sample(cls, value: Any) -> Any:
        return (value,) if isinstance(value, int | float | str) else value


class Testbed(Record):
    """The platforms that the applications share. As a file:

        platforms:
          - {name: campus, machine: xeon, cores: 128, wait_s: [0, 60, 900]}
          - {name: cloud, machine: epyc, boot_s: 120, price_per_core_hour: 0.05}

    `help(schedlab.preference.Platform)` explains each key. Without a file there are no delays.
    """

    __test__ = False  # pytest would take the name for one of its own

    version: Literal[1] = 1
    name: str = "own"
    platforms: list[Platform] = Field(min_length=1)
    """Each is a `Platform`, or a dict of its fields."""

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        names = [platform.name for platform in self.platforms]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two platforms are named {twice[0]!r}")
        return self


class Options(Record):
    """The options of `schedlab.simulate("preference", ...)`, and the keys of a sweep's grid.

    `schedlab prefer --help` lists the built-in policies, each with its rule.
    `help(schedlab.simulate)` says how to give your own.
    """

    preference: PolicySpec = "throughput"
    """How an application ranks platforms."""
    scheduler: PolicySpec = "turns"
    """How cores are handed out."""
    tasks: int = Field(default=10_000, ge=1, le=MAX_TASKS)
    """The number of tasks of each application."""
    alone_s: float | None = Field(default=None, gt=0, le=LONGEST_S)
    """Instead of a number of tasks, equal work: each bag would take this long on all the cores."""
    applications: str | None = None
    """Those that run, in order of arrival, separated by commas. By default, all."""
    arrival_gap_s: Seconds = 0.0
    """The time from one application's arrival to the next one's."""
    platforms: Path | Testbed | None = None
    """A YAML file as in help(schedlab.preference.Testbed). Without one, each has 100 cores."""
    profile_error: float = Field(default=0.0, ge=0, le=5)
    """The standard deviation of the error in the logarithm of each throughput that policies see."""
    mode: Literal["auto", "tasks", "aggregated"] = "auto"
    """Simulate each task, or their flow; auto aggregates over 2 million tasks in long bags."""

    @field_validator("tasks", mode="before")
    @classmethod
    def _read_exponents(cls, value: Any) -> Any:
        """Accept a count in scientific notation, such as 1e9."""
        mantissa, e, exponent = str(value).lower().partition("e")
        spelled = e and mantissa.replace(".", "", 1).isdecimal() and exponent.isdecimal()
        return float(value) if spelled else value

    @model_validator(mode="after")
    def _one_size(self) -> Self:
        if self.alone_s is not None and self.tasks != type(self).model_fields["tasks"].default:
            raise ValueError("tasks and alone_s both size the bags: give one of them")
        return self
