"""The schedulers in SimPy. Each starts every job just when the compiled engine does.

`Easy` is EASY backfilling. `ByPriority` is the scheduler that a cluster file describes.
"""

import math
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import simpy

from schedlab.backfilling.cluster import Priority
from schedlab.core.units import DAY_S

Process = Generator[simpy.Event, Any, None]


@dataclass(eq=False)
class Job:
    submit_s: float
    run_s: float
    request_s: float
    cores: int
    prediction_s: float
    start_s: float = float("nan")
    due_s: float = float("nan")  # when the scheduler expects it to end
    user: str = ""
    partition: str = ""
    queue: str = ""


Order = Callable[[Job], float]  # the lowest goes first


class Easy:
    def __init__(
        self, env: simpy.Environment, cores: int, order: Order, head: Order | None = None
    ) -> None:
        self.env, self.free, self.order, self.head = env, cores, order, head or order
        self.queue: list[Job] = []
        self.running: list[Job] = []

    def submit(self, jobs: Sequence[Job]) -> Process:
        for job in jobs:
            yield self.env.timeout(job.submit_s - self.env.now)
            self.queue.append(job)

    def execute(self, job: Job) -> Process:
        yield self.env.timeout(min(job.prediction_s, job.run_s))
        if job.run_s > job.prediction_s:
            job.due_s = job.start_s + job.request_s  # the prediction was too short
            yield self.env.timeout(job.run_s - job.prediction_s)
        self.running.remove(job)
        self.free += job.cores

    def start(self, job: Job) -> None:
        job.start_s, job.due_s = self.env.now, self.env.now + job.prediction_s
        self.queue.remove(job)
        self.running.append(job)
        self.free -= job.cores
        self.env.process(self.execute(job))

    def free_at(self, time_s: float) -> int:
        return self.free + sum(job.cores for job in self.running if job.due_s <= time_s)

    def schedule(self) -> None:
        line = sorted(self.queue, key=self.head)
        while line and line[0].cores <= self.free:
            self.start(line.pop(0))
        if not line:
            return
        # The head reserves the "shadow time", at which it will leave some "extra" cores over.
        head = line[0]
        shadow_s = min(job.due_s for job in self.running if self.free_at(job.due_s) >= head.cores)
        for job in sorted(line[1:], key=self.order):
            extra = self.free_at(shadow_s) - head.cores
            in_time = self.env.now + job.prediction_s <= shadow_s
            if job.cores <= self.free and (in_time or job.cores <= extra):
                self.start(job)


class Claim(NamedTuple):
    """Cores of a partition that a job, a reservation or an outage takes for a time."""

    partition: str
    from_s: float
    until_s: float
    cores: int
    known_s: float = -math.inf  # from when the scheduler plans for it


@dataclass
class Site:
    sizes: Mapping[str, int]  # of the partitions
    outages: Sequence[Claim]
    priority: Priority | None
    reservations: float  # in each partition: 0 without backfilling, 1 for EASY, or infinity


class ByPriority(Easy):
    def __init__(self, env: simpy.Environment, jobs: Sequence[Job], site: Site) -> None:
        super().__init__(env, sum(site.sizes.values()), lambda job: -self.priority(job))
        self.jobs, self.site = jobs, site
        for outage in site.outages:
            env.timeout(outage.until_s)  # the scheduler runs when nodes come back

    def use(self, user: str, half_life_s: float) -> float:
        """Core-seconds, of which each counts half as much after every half-life."""
        now, use = self.env.now, 0.0
        for job in self.jobs:
            if job.user == user and job.start_s <= now:
                since_start, since_end = now - job.start_s, max(now - job.start_s - job.run_s, 0)
                use += job.cores * (
                    0.5 ** (since_end / half_life_s) - 0.5 ** (since_start / half_life_s)
                )
        return use * half_life_s / math.log(2)

    def priority(self, job: Job) -> float:
        if (weights := self.site.priority) is None:
            return 0
        total = sum(self.site.sizes.values())
        size = (total + 1 - job.cores if weights.favor_small else job.cores) / total
        rank = weights.queues.get(job.queue, 0) / max(weights.queues.values(), default=1)
        tier = weights.partitions.get(job.partition, 0) / max(
            weights.partitions.values(), default=1
        )
        age = min((self.env.now - job.submit_s) / (weights.max_age_days * DAY_S), 1)
        shares = {each.user: weights.shares.get(each.user, 1) for each in self.jobs}
        use = {user: self.use(user, weights.half_life_days * DAY_S) for user in shares}
        used = use[job.user] / (sum(use.values()) or 1)
        fairness = 2 ** (-used / (shares[job.user] / sum(shares.values())))
        fixed = weights.size * size + weights.queue * rank + weights.partition * tier
        return round(fixed + weights.age * age + weights.fair_share * fairness)

    def earliest(self, job: Job, claims: Sequence[Claim]) -> float:
        """The first time from which a job has room for as long as it is predicted to run."""
        claims = [claim for claim in claims if claim.partition == job.partition]

        def has_room(time_s: float) -> bool:
            taken = sum(claim.cores for claim in claims if claim.from_s <= time_s < claim.until_s)
            return taken + job.cores <= self.site.sizes[job.partition]

        def fits(start_s: float) -> bool:
            later = (c.from_s for c in claims if start_s < c.from_s < start_s + job.prediction_s)
            return start_s >= self.env.now and all(map(has_room, (start_s, *later)))

        return min(filter(fits, (self.env.now, *(claim.until_s for claim in claims))))

    def schedule(self) -> None:
        claims = [Claim(job.partition, job.start_s, job.due_s, job.cores) for job in self.running]
        claims += [outage for outage in self.site.outages if outage.known_s <= self.env.now]
        blocked = dict.fromkeys(self.site.sizes, 0)  # jobs of a higher priority that must wait
        for job in sorted(self.queue, key=self.order):
            start_s = self.earliest(job, claims)
            claim = Claim(job.partition, start_s, start_s + job.prediction_s, job.cores)
            if start_s == self.env.now and (self.site.reservations or not blocked[job.partition]):
                self.start(job)
                claims.append(claim)
                continue
            blocked[job.partition] += 1
            if blocked[job.partition] <= self.site.reservations:
                claims.append(claim)


def replay(jobs: Sequence[Job], cores: int, order: Order, head: Order | None = None) -> list[float]:
    """The start times under EASY of `jobs`, which are in order of submission.

    The `order` sorts the whole queue, unless another says who is at its `head`, as under SJBF.
    Times should be whole seconds: SimPy adds up delays, and rounding would split an instant.
    """
    return _run(Easy(simpy.Environment(), cores, order, head), jobs)


def replay_on(jobs: Sequence[Job], site: Site) -> list[float]:
    """The same under a cluster's rules."""
    return _run(ByPriority(simpy.Environment(), jobs, site), jobs)


def _run(scheduler: Easy, jobs: Sequence[Job]) -> list[float]:
    env = scheduler.env
    env.process(scheduler.submit(jobs))
    while env.peek() < simpy.core.Infinity:
        env.step()
        if env.peek() > env.now:  # all that happens at this instant has happened
            scheduler.schedule()
    return [job.start_s for job in jobs]
