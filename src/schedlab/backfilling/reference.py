"""The schedulers in SimPy. Each starts every job just when the compiled engine does.

`Easy` is EASY backfilling. `ByPriority` is the scheduler that a cluster file describes.
"""

import math
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from itertools import groupby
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
    nodes: int = 1
    gpus: int = 0
    memory_mb: int = 0
    component_of: str = ""  # components of one job follow one another
    held_until_s: float = 0  # a multiple of five minutes
    on: tuple[int, ...] = ()  # the nodes that it was given


Order = Callable[[Job], Any]  # the lowest goes first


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


Amounts = tuple[int, int, int]  # cores, GPUs and memory


class Node(NamedTuple):
    partition: str
    size: Amounts


class Claim(NamedTuple):
    """What a job, a reservation or an outage takes of a node for a time."""

    node: int
    from_s: float
    until_s: float
    amounts: Amounts
    known_s: float = -math.inf  # from when the scheduler plans for it


@dataclass
class Site:
    nodes: Sequence[Node]  # a pool is one large node
    outages: Sequence[Claim]
    priority: Priority | None
    reservations: float  # in each partition: 0 without backfilling, 1 for EASY, or infinity
    pooled: bool = False
    best_fit: bool = False


def shares(job: Job) -> list[Amounts]:
    """Equal ones, of which the first take the remainders."""
    wanted = job.cores, job.gpus, job.memory_mb
    split = [[n // job.nodes + (rank < n % job.nodes) for n in wanted] for rank in range(job.nodes)]
    return [(cores, gpus, memory_mb) for cores, gpus, memory_mb in split]


class ByPriority(Easy):
    def __init__(self, env: simpy.Environment, jobs: Sequence[Job], site: Site) -> None:
        super().__init__(env, sum(node.size[0] for node in site.nodes), self.place_in_line)
        self.jobs, self.site = jobs, site
        for time_s in {*(o.until_s for o in site.outages), *(j.held_until_s for j in jobs)}:
            env.timeout(time_s)  # the scheduler runs when nodes come back, or a hold ends

    def use(self, user: str, half_life_s: float) -> float:
        """Core-seconds, of which each counts half as much after every half-life."""
        now, use = self.env.now, 0.0
        for job in self.jobs:
            if job.user == user and job.start_s <= now:
                since_start, since_end = now - job.start_s, max(now - job.start_s - job.run_s, 0)
                weighted_s = since_start - since_end
                if half_life_s:
                    weighted_s = 0.5 ** (since_end / half_life_s) - 0.5 ** (
                        since_start / half_life_s
                    )
                    weighted_s *= half_life_s / math.log(2)
                use += job.cores * weighted_s
        return use

    def fairness(self, user: str, weights: Priority) -> float:
        given = {each.user: weights.shares.get(each.user, 1) for each in self.jobs}
        use = {each: self.use(each, weights.half_life_days * DAY_S) for each in given}
        over_share = {each: use[each] / given[each] * sum(given.values()) for each in given}
        if weights.algorithm == "classic":
            return float(2 ** (-over_share[user] / (sum(use.values()) or 1)))
        ahead = sum(level < over_share[user] * (1 - 1e-9) for level in over_share.values())
        return 1 - ahead / len(given)

    def place_in_line(self, job: Job) -> Any:
        if (weights := self.site.priority) is None:
            return 0
        size = job.cores / sum(node.size[0] for node in self.site.nodes)
        size = size if self.site.pooled else (size + job.nodes / len(self.site.nodes)) / 2
        total = weights.size * (1 - size if weights.favor_small else size)
        for weight, ranks, name in (
            (weights.queue, weights.queues, job.queue),
            (weights.partition, weights.partitions, job.partition),
        ):
            total += weight * ranks.get(name, 0) / max(ranks.values(), default=1)
        total += weights.age * min((self.env.now - job.submit_s) / weights.max_age_days / DAY_S, 1)
        total += weights.fair_share * self.fairness(job.user, weights)
        return -weights.tiers.get(job.partition, 1), -max(int(total + 1e-6), 1)

    def left(self, node: int, time_s: float, claims: Sequence[Claim]) -> list[int]:
        taken = [c.amounts for c in claims if c.node == node and c.from_s <= time_s < c.until_s]
        return [
            n - sum(each[r] for each in taken) for r, n in enumerate(self.site.nodes[node].size)
        ]

    def has_room(self, node: int, job: Job, start_s: float, claims: Sequence[Claim]) -> bool:
        later = (c.from_s for c in claims if start_s < c.from_s < start_s + job.prediction_s)
        return self.site.nodes[node].partition == job.partition and all(
            not needed or needed <= left
            for time_s in (start_s, *later)
            for needed, left in zip(shares(job)[0], self.left(node, time_s, claims), strict=True)
        )

    def place(self, parts: Sequence[Job], start_s: float, claims: list[Claim]) -> list[Claim]:
        """What a job's components would claim from then on, or nothing if they do not all fit."""
        own: list[Claim] = []
        for job in parts:
            known = claims + own
            nodes = [
                n for n in range(len(self.site.nodes)) if self.has_room(n, job, start_s, known)
            ]
            if len(nodes) < job.nodes:
                return []
            if self.site.best_fit and start_s == self.env.now:
                nodes.sort(key=lambda node: self.left(node, start_s, known)[1::-1])
            job.on = tuple(nodes[: job.nodes])
            taken = self.claims_of(job, start_s, start_s + job.prediction_s)
            # A reservation keeps the room that the job will need on each node in order to start.
            largest = [each._replace(amounts=shares(job)[0]) for each in taken]
            own += taken if start_s == self.env.now else largest
        return own

    def claims_of(self, job: Job, from_s: float, until_s: float) -> list[Claim]:
        return [
            Claim(n, from_s, until_s, each) for n, each in zip(job.on, shares(job), strict=True)
        ]

    def schedule(self) -> None:
        now, allowed = self.env.now, self.site.reservations
        claims = [c for job in self.running for c in self.claims_of(job, job.start_s, job.due_s)]
        claims += [outage for outage in self.site.outages if outage.known_s <= now]
        blocked: Counter[str] = Counter()  # jobs of a higher priority that must wait
        whole = [list(parts) for _, parts in groupby(self.queue, lambda j: j.component_of or j)]
        for parts in sorted(whole, key=lambda parts: self.order(parts[0])):
            if parts[0].held_until_s > now:
                continue
            ahead = [blocked[job.partition] for job in parts]
            if (allowed or not any(ahead)) and (own := self.place(parts, now, claims)):
                claims += own
                for job in parts:
                    self.start(job)
                continue
            blocked.update(job.partition for job in parts)
            if min(ahead) < allowed:
                ends_s = sorted(claim.until_s for claim in claims if claim.until_s > now)
                claims += next(filter(None, (self.place(parts, s, claims) for s in ends_s)), [])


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
