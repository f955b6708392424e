"""The task-level model in SimPy: a process for each core, and an event for each task.

The allocation is redone when an application arrives, hands out its last task, or gets a killed one
back after that. A running task is never preempted: its core changes hands when it ends.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, count
from typing import Any

import numpy as np
import simpy
from numpy.typing import ArrayLike

from schedlab.preference import pilots
from schedlab.preference.allocating import Allocator
from schedlab.preference.scenario import Outcome, Scenario

Process = Generator[simpy.Event, Any, None]

_BATCH = 256  # random numbers drawn at a time


def _stream(draw: Callable[[], np.ndarray]) -> Iterator[float]:
    return chain.from_iterable(draw().tolist() for _ in count())


def _deck(samples: ArrayLike, rng: np.random.Generator) -> Iterator[float]:
    """Samples, dealt in shuffled rounds, so that luck hardly changes their total."""
    rounds = np.tile(samples, (1 + _BATCH // max(np.size(samples), 1), 1))
    return _stream(lambda: rng.permuted(rounds, axis=1).ravel())


class _SharedCore:
    """A core whose time is split: the next task is that of whoever is furthest behind."""

    def __init__(self, share: dict[int, float]) -> None:
        self.share, self.used_s = share, dict.fromkeys(share, 0.0)

    def next_owner(self) -> int:
        return min(self.share, key=lambda a: self.used_s[a] / self.share[a])


Owner = int | _SharedCore | None


def _owners(held: np.ndarray, cores: int) -> list[Owner]:
    """Who has each core of a platform. Fractions are packed onto the cores after the whole ones."""
    whole = np.floor(held + 1e-9).astype(int)
    owners: list[Owner] = [*np.repeat(np.arange(len(held)), whole).tolist()]
    rest = (held - whole).clip(0)
    ends = rest.cumsum()
    for position in range(round(ends[-1])):
        overlap = np.minimum(ends, position + 1) - np.maximum(ends - rest, position)
        shares = {int(a): float(overlap[a]) for a in np.flatnonzero(overlap > 0)}
        owners.append(_SharedCore(shares))
    return owners + [None] * (cores - len(owners))


class _Model:
    def __init__(self, scenario: Scenario, allocate: Allocator, rng: np.random.Generator) -> None:
        self.scenario, self.allocate = scenario, allocate
        self.env = simpy.Environment()
        self.owners: list[list[Owner]] = []  # by platform and core
        self.idle: list[dict[int, simpy.Event]] = [{} for _ in scenario.cores]
        self.waiting = [0] * len(scenario.tasks)  # tasks in each bag
        # Separate streams, so that two policies meet the same waits and runtimes.
        self.decks = [[_deck(pair, *rng.spawn(1)) for pair in row] for row in scenario.samples]
        self.waits = [_deck(each.wait_s, *rng.spawn(1)) for each in scenario.platforms]
        self.luck = _stream(lambda: rng.random(_BATCH))
        self.killed: list[list[list[float]]] = [[[] for _ in row] for row in scenario.samples]
        self.finish_s = [0.0] * len(scenario.tasks)
        self.done = [[0] * len(scenario.cores) for _ in scenario.tasks]
        self.paid_s = [0.0] * len(scenario.cores)

    def arrivals(self) -> Process:
        for moment in np.unique(self.scenario.arrival_s).tolist():
            if moment > self.env.now:
                yield self.env.timeout(moment - self.env.now)
            for application in np.flatnonzero(self.scenario.arrival_s == moment):
                self.waiting[application] = int(self.scenario.tasks[application])
            self.reallocate()

    def reallocate(self) -> None:
        allocation = self.allocate(self.env.now, np.array(self.waiting))
        self.owners = list(map(_owners, allocation.T, self.scenario.cores))
        for owners, idle in zip(self.owners, self.idle, strict=True):
            for core in self.needed(owners, idle):
                idle.pop(core).succeed()

    def needed(self, owners: list[Owner], idle: Iterable[int]) -> list[int]:
        """The idle cores of a platform that should queue: no more than their owners have tasks."""
        wanted = {application: tasks for application, tasks in enumerate(self.waiting) if tasks}
        cores = []
        for core in idle:
            if not wanted:
                break
            if isinstance(owner := owners[core], _SharedCore):
                cores.append(core)
            elif owner in wanted:
                cores.append(core)
                wanted[owner] -= 1
                if not wanted[owner]:
                    del wanted[owner]
        return cores

    def core(self, platform: int, core: int) -> Process:
        """Queue for one pilot after another, for as long as the core has an owner."""
        boot_s = self.scenario.platforms[platform].boot_s
        while True:
            self.idle[platform][core] = self.env.event()
            yield self.idle[platform][core]
            while self.owners[platform][core] is not None:
                yield self.env.timeout(next(self.waits[platform]))
                if self.owners[platform][core] is None:
                    break
                started = self.env.now
                yield self.env.timeout(boot_s)
                yield from self.pilot(platform, core)
                self.paid_s[platform] += self.env.now - started

    def pilot(self, platform: int, core: int) -> Process:
        """Run the owner's tasks until there are none, or until the wall time."""
        env, failure_rate = self.env, self.scenario.platforms[platform].failure_rate
        time_left_s = allowed_s = pilots.allowance_s(self.scenario.platforms[platform])
        while (owner := self.owners[platform][core]) is not None:
            application = owner if isinstance(owner, int) else owner.next_owner()
            runtime_s = busy_s = self.next_runtime_s(
                application, platform, time_left_s == allowed_s
            )
            while failure_rate and next(self.luck) < failure_rate:  # retried here, at once
                busy_s += runtime_s * next(self.luck)
            if not isinstance(owner, int):
                owner.used_s[application] += min(busy_s, time_left_s)
            self.waiting[application] -= 1
            if not self.waiting[application]:
                self.reallocate()
            if busy_s > time_left_s:
                yield env.timeout(time_left_s)
                self.killed[application][platform].append(runtime_s)
                self.waiting[application] += 1
                if self.waiting[application] == 1:
                    self.reallocate()
                return
            yield env.timeout(busy_s)
            time_left_s -= busy_s
            self.done[application][platform] += 1
            self.finish_s[application] = env.now

    def next_runtime_s(self, application: int, platform: int, new_pilot: bool) -> float:
        """The next task's runtime.

        A killed task is retried with the same runtime, as the first task of a new pilot. Drawing
        again would lose the long tasks.
        """
        killed = self.killed[application][platform]
        if killed and (new_pilot or self.waiting[application] <= len(killed)):
            return killed.pop()
        return next(self.decks[application][platform])


def run(scenario: Scenario, allocate: Allocator, rng: np.random.Generator) -> Outcome:
    model = _Model(scenario, allocate, rng)
    for platform, cores in enumerate(scenario.cores):
        for core in range(cores):
            model.env.process(model.core(platform, core))
    model.env.process(model.arrivals())
    model.env.run()
    return Outcome(np.array(model.finish_s), np.array(model.done, float), np.array(model.paid_s))
