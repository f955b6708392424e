"""What a model of a batch log holds.

Its unit is the *campaign*: a user's consecutive jobs of one program, width and request.
Campaigns that follow one another closely make a *session*.
"""

from typing import Annotated

from pydantic import Field

from schedlab.core import limits
from schedlab.core.settings import Record
from schedlab.core.units import DAY_S
from schedlab.traces.tables.jobs import LONGEST_S, MAX_CORES
from schedlab.workloads.classes import Choice, Share
from schedlab.workloads.distributions import Distribution
from schedlab.workloads.moldability import SpeedUp

LONGEST_GAP_S = 3 * DAY_S  # a longer pause ends a campaign
SESSION_GAP_S = 3600  # and a session


class Stream(Record):
    """When the jobs of the light classes arrive, or those of the heavy ones."""

    cycle: list[Annotated[float, Field(ge=1e-3, le=1e3)]] = Field(min_length=1)
    """The rate in equal parts of the week."""
    follow: Share
    """The chance that a campaign continues a session."""
    follow_s: Distribution
    """The pause before it, on the steady clock."""
    pacing: float = Field(default=0, ge=0, le=2)
    """How fully users make up for excess work. See `arrivals.pace`."""
    memory_h: float = Field(default=24, ge=1, le=1e6)
    """How long they take over it. Files of version 1 do not say: there it was always a day."""


class JobClass(Record):
    jobs: int = Field(ge=1, le=limits.ROWS)
    """How many of the log's jobs were of this class."""
    heavy: bool
    """Whether its jobs are among the large ones that carry most of the work."""
    program: str = ""
    speed_up: SpeedUp | None = None
    campaign_jobs: Choice
    gap_s: Distribution
    """Between the jobs of a campaign, on the steady clock."""
    cores: Choice
    request_s: Choice
    shortest_s: float = Field(ge=0, le=LONGEST_S)
    """The time that even a job which fails at once takes."""
    used: Distribution
    """The share of the rest of its request that a job uses. One that draws above 1 is killed."""
    size_link: float = Field(default=0, ge=-1, le=1)
    """The correlation between that share and the core-seconds requested. Version 1 had none."""
    repeat: Share
    """The chance that a job runs as long as the one before it."""
    regularity: Share
    """The correlation between such repeats: some campaigns are all repeats, and some have none."""
    likeness: Share
    """The correlation between the other runtimes of a campaign, beyond what its size explains."""
    users: Choice
    """Users' numbers, from the one who uses least of a request to the one who uses most."""
    habit: Share
    """The correlation between that order and what a campaign uses."""


class JobParameters(Record):
    cores: int | None = Field(ge=1, le=MAX_CORES)
    """The machine's size, if the log gave one."""
    busy_cores: float | None = Field(gt=0)
    """The work submitted in a second. None if all jobs came at once."""
    longest_s: float | None = Field(default=None, gt=0)
    """A cap on runtimes, for a log whose requests are far too long to serve as one."""
    users: int = Field(ge=0, le=limits.ROWS)
    start_unix_s: float | None = Field(ge=0, le=1e11)
    """Where the cycles begin."""
    light: Stream
    heavy: Stream
    classes: list[JobClass] = Field(min_length=1)

    @property
    def records(self) -> int:
        return sum(each.jobs for each in self.classes)
