"""Consolidation under `strict` semantics in plain Python. Tests hold the compiled engine to it."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from schedlab.consolidation import policies, views
from schedlab.consolidation.datacenter import HostType
from schedlab.consolidation.options import Options
from schedlab.consolidation.scenario import Scenario
from schedlab.core.policy.loading import load_policy

HISTORY = 30  # samples that a policy is shown
MIGRATION_COST = 0.1  # of a VM's CPU: it loses this, and its destination bears it
TIE = 1e-9  # costs this close are equal


@dataclass(eq=False)
class Vm:
    number: int
    cores: float
    mips: float
    memory_mb: float
    samples: np.ndarray  # in MIPS, and NaN while it does not exist
    memory_samples: np.ndarray  # in MB
    history: np.ndarray = field(
        init=False
    )  # the samples that the manager has seen, the latest last
    use_mb: float = 0.0  # as the manager last saw it
    since: int = 0  # the interval in which it came
    starts_s: float = 0.0  # of its migration
    ends_s: float = math.inf  # finite while it is on its way


@dataclass(eq=False)
class Host:
    number: int
    type: HostType
    limit_mb: float  # to which its VMs' sizes may add up
    running: list[Vm] = field(default_factory=list)  # in order of arrival
    planned: list[Vm] = field(default_factory=list)  # once their migrations have ended
    at_start: list[Vm] = field(default_factory=list)  # those planned when the round began
    ready_s: float | None = None  # since when it is up; None while it is off
    vacated: bool = False  # its last VM left just now. It stays on if this round gives it another

    @property
    def capacity(self) -> float:
        return self.type.cores * self.type.core_mips

    def power_w(self, mips: float) -> float:
        loads = np.linspace(0, 1, len(self.type.power_w))
        return float(np.interp(mips / self.capacity, loads, self.type.power_w))

    def gets(self, vm: Vm, mips: float) -> float:
        """A VM gets no more than its cores give here."""
        return min(mips, vm.cores * self.type.core_mips)

    def served_at_start(self) -> float:
        return min(sum(self.gets(vm, vm.history[-1]) for vm in self.at_start), self.capacity)

    def view(self, now_s: float, newcomer: Vm | None = None) -> views.Host:
        vms = [*self.planned, newcomer] if newcomer else self.planned
        loads = np.array([vm.history for vm in vms]) / self.capacity
        return views.Host(
            load=demand(vms) / self.capacity,
            history=np.trim_zeros(loads.sum(axis=0), "f"),
            spread=math.sqrt(loads.var(axis=1).sum()),
            vms=len(vms),
            memory_mb=sum(vm.memory_mb for vm in vms),
            capacity_mips=self.capacity,
            idle_w=self.power_w(0),
            id=self.number,
            time_s=now_s,
            newcomer=newcomer.number if newcomer else -1,
            memory_use_mb=sum(vm.use_mb for vm in vms),
            memory_capacity_mb=self.type.memory_mb,
            wake_s=self.type.wake_s,
            wake_j=self.type._wake_j,
        )

    def guests(self, vms: list[Vm], now_s: float, draw: float) -> views.Guests:
        return views.Guests(
            memory_mb=np.array([vm.memory_mb for vm in vms]),
            sample=np.array([vm.history[-1] / vm.mips for vm in vms]),
            history=np.array([vm.history for vm in vms]) / self.capacity,
            draw=draw,
            vm=np.array([vm.number for vm in vms]),
            host=self.number,
            time_s=now_s,
            memory_use_mb=np.array([vm.use_mb for vm in vms]),
        )

    def candidate(self, now_s: float, vm: Vm, start_mips: float) -> views.Candidate:
        before, after = demand(self.planned), demand([*self.planned, vm])
        return views.Candidate(
            load=before / self.capacity,
            load_after=after / self.capacity,
            start_power_w=self.power_w(start_mips),
            power_w=self.power_w(before) if self.planned else 0.0,
            power_after_w=self.power_w(after),
            vms=len(self.planned),
            capacity_mips=self.capacity,
            peak_w=self.type.power_w[-1],
            host=self.number,
            vm=vm.number,
            time_s=now_s,
            memory_after_mb=sum(each.memory_mb for each in [*self.planned, vm]),
            memory_limit_mb=self.limit_mb,
            wake_s=self.type.wake_s,
            wake_j=self.type._wake_j,
        )

    def lacks_memory(self, vms: list[Vm]) -> bool:
        sizes_mb, use_mb = sum(vm.memory_mb for vm in vms), sum(vm.use_mb for vm in vms)
        return sizes_mb > self.limit_mb or use_mb > self.type.memory_mb

    def has_room(self, vm: Vm, enforce_memory: bool | None) -> bool:
        vms, wanted = [*self.planned, vm], vm.history[-1]
        if vm.cores > self.type.cores or (enforce_memory and self.lacks_memory(vms)):
            return False
        return self.gets(vm, wanted) == wanted and demand(vms) <= self.capacity


class Move(NamedTuple):
    vm: Vm
    source: Host
    destination: Host


def demand(vms: list[Vm]) -> float:
    """In MIPS, as the manager last saw it."""
    return sum(vm.history[-1] for vm in vms)


def largest_first(vms: list[Vm]) -> list[Vm]:
    return sorted(vms, key=lambda vm: -vm.history[-1])


def cheapest(costs: Mapping[Host, float]) -> Host | None:
    """The lowest of the cheapest. One that is off yields to one that has just been vacated."""
    least = min(costs.values(), default=math.inf)
    tied = [host for host, cost in costs.items() if math.inf > cost <= least + TIE]
    if tied and tied[0].ready_s is None and not tied[0].planned:
        return next((host for host in tied if host.vacated and not host.planned), tied[0])
    return tied[0] if tied else None


class Manager:
    """Plans each round's migrations. It changes only what is `planned` for the hosts."""

    def __init__(self, hosts: list[Host], options: Options, draws: Iterator[float]) -> None:
        self.hosts, self.options, self.draws = hosts, options, draws
        self.now_s = 0.0
        self.overloaded: list[Host] = []
        self.overload = load_policy(options.overload, policies.OVERLOAD)
        self.violation = load_policy(options.violation, policies.VIOLATION)
        self.select = load_policy(options.select, policies.SELECT)
        place = "first-fit" if options.framework == "dvfs" else options.placement
        self.place = load_policy(place, policies.PLACEMENT)
        self.drain = load_policy(options.drain, policies.DRAIN)

    def find_host(
        self, vm: Vm, among: list[Host], start: Callable[[Host], float] = Host.served_at_start
    ) -> Host | None:
        """The cheapest host with room that the VM would not overload."""
        fitting = (host for host in among if host.has_room(vm, self.options.enforce_memory))
        costs = {host: self.place(host.candidate(self.now_s, vm, start(host))) for host in fitting}
        while (host := cheapest(costs)) and demand(host.planned):
            if not self.overload(host.view(self.now_s, vm)):
                break
            del costs[host]
        return host

    def fails(self, host: Host, test: Callable[[views.Host], bool]) -> bool:
        short = self.options.enforce_memory and host.lacks_memory(host.planned)
        return bool(host.planned) and (short or test(host.view(self.now_s)))

    def migrate(self, under_way: list[Move]) -> list[Move]:
        """A host that a VM is still leaving takes none. One that is awaited is not drained."""
        self.overloaded = [host for host in self.hosts if self.fails(host, self.overload)]
        others = self.open_hosts(under_way)
        moves = self.relieve(others)
        held = {move.destination for move in under_way}
        held |= {host for host in others if (host.ready_s or 0) > self.now_s}
        return moves + self.empty([host for host in others if host.at_start], held)

    def open_hosts(self, under_way: list[Move]) -> list[Host]:
        closed = {*self.overloaded, *(move.source for move in under_way)}
        return [host for host in self.hosts if host not in closed]

    def relieve(self, others: list[Host]) -> list[Move]:
        """Select VMs from the overloaded hosts, and place them. One that fits nowhere stays."""
        too_full = self.violation if self.options.framework == "slavda" else self.overload
        source, moves = {}, []
        for host in self.overloaded:
            movable = [vm for vm in host.planned if vm.ends_s == math.inf]
            while movable and self.fails(host, too_full):
                vm = movable.pop(self.select(host.guests(movable, self.now_s, next(self.draws))))
                host.planned.remove(vm)
                source[vm] = host
        for vm in largest_first(list(source)):
            destination = self.find_host(vm, others)
            (destination or source[vm]).planned.append(vm)
            if destination:
                moves.append(Move(vm, source[vm], destination))
        return moves

    def empty(self, hosts: list[Host], held: set[Host]) -> list[Move]:
        """Try to drain each of these hosts onto the others, the least loaded first."""
        moves: list[Move] = []
        for host in sorted(hosts, key=lambda host: host.served_at_start() / host.capacity):
            if (
                host not in held | {move.destination for move in moves}
                and host.served_at_start() < host.capacity
                and self.drain(host.view(self.now_s))
            ):
                hosts.remove(host)
                if placed := self.place_all(largest_first(host.planned), hosts):
                    moves += [Move(vm, host, destination) for vm, destination in placed.items()]
                    host.planned = []
        return moves

    def place_all(self, vms: list[Vm], among: list[Host], *start: Any) -> dict[Vm, Host]:
        """Plan all of these VMs onto hosts, or none of them."""
        placed: dict[Vm, Host] = {}
        for vm in vms:
            if not (destination := self.find_host(vm, among, *start)):
                for each, host in placed.items():
                    host.planned.remove(each)
                return {}
            destination.planned.append(vm)
            placed[vm] = destination
        return placed

    def pack(self, vms: list[Vm]) -> list[Move]:
        """Static packing: place every VM as if all hosts were empty, largest mean demand first."""
        source = {vm: host for host in self.hosts for vm in host.running}
        for host in self.hosts:
            host.planned = []
        by_mean = sorted(vms, key=lambda vm: -vm.history.sum())
        if not (placed := self.place_all(by_mean, self.hosts, lambda host: 0)):
            for host in self.hosts:
                host.planned = list(host.running)
        return [Move(vm, source[vm], to) for vm, to in placed.items() if to is not source[vm]]

    def admit(self, vm: Vm, under_way: list[Move], start_mips: dict[Host, float]) -> Host | None:
        return self.find_host(vm, self.open_hosts(under_way), start_mips.__getitem__)

    def roomiest(self, vm: Vm) -> Host:
        """If no host takes a VM: the least loaded with memory for it, else the least short."""

        def cost(host: Host) -> tuple[float, float]:
            vms = [*host.planned, vm]
            lacking_mb = max(sum(each.memory_mb for each in vms) - host.limit_mb, 0)
            return lacking_mb, demand(vms) / host.capacity

        return min((host for host in self.hosts if vm.cores <= host.type.cores), key=cost)


def in_use(host: Host, moves: list[Move]) -> bool:
    return bool(host.running) or any(move.destination is host for move in moves)


def meter(hosts: list[Host], moves: list[Move], sample: int, now_s: float) -> Counter[str]:
    """What a second costs, while these migrations are under way."""
    rates: Any = Counter()
    copying = [move for move in moves if move.vm.starts_s <= now_s]
    for host in hosts:
        if not in_use(host, moves):
            continue  # it is off
        asked = sum(vm.samples[sample] for vm in host.running)
        incoming = [move.vm for move in copying if move.destination is host]
        overhead = MIGRATION_COST * sum(host.gets(vm, vm.samples[sample]) for vm in incoming)
        wanted = sum(host.gets(vm, vm.samples[sample]) for vm in host.running) + overhead
        up = host.ready_s is not None and host.ready_s <= now_s
        served = min(wanted, host.capacity) * up
        unmet = asked + overhead - served
        rates.update(energy_j=host.power_w(served) * up, on_s=1, short_s=int(unmet > 0))
        rates.update(demanded=asked, unmet=unmet)
        for vm in set(host.running) & {move.vm for move in copying}:
            got = host.gets(vm, vm.samples[sample]) * host.capacity / max(wanted, host.capacity)
            rates["denied"] += vm.samples[sample] - (1 - MIGRATION_COST) * got
    return rates


class Run:
    """`draws` are the random numbers that the selection policy is shown."""

    def __init__(self, scenario: Scenario, options: Options, draws: Iterator[float]) -> None:
        self.scenario, self.options, datacenter = scenario, options, scenario.datacenter
        types = (datacenter.host_types[kind] for kind in scenario.host_kinds)
        self.hosts = [
            Host(number, kind, kind.memory_mb * datacenter.memory_overcommit)
            for number, kind in enumerate(types)
        ]
        use = np.ones_like(scenario.use) if scenario.memory_use is None else scenario.memory_use
        sizes = zip(scenario.cores, scenario.mips, scenario.memory_mb, strict=True)
        vms = [
            Vm(row, cores, mips, mb, mips * scenario.use[row], mb * np.nan_to_num(use[row], nan=1))
            for row, (cores, mips, mb) in enumerate(sizes)
        ]
        self.all_vms = [vms[row] for row in scenario.order]
        self.vms: list[Vm] = []  # those that exist, in the order in which they came to their hosts
        self.under_way: list[Move] = []
        self.manager = Manager(self.hosts, options, draws)
        self.totals: Any = Counter()
        self.sample, self.now_s, self.pack_due = 0, 0.0, False

    def simulate(self) -> Counter[str]:
        """The summed meters."""
        for sample in range(self.scenario.use.shape[1]):
            self.sample = sample
            self.now_s = self.manager.now_s = self.sample * self.scenario.interval_s
            self.observe()
            for move in self.plan() if self.sample else []:
                self.begin(move)
            self.admit()
            self.meter_interval()
        return self.totals

    def observe(self) -> None:
        self.vms = [vm for vm in self.vms if not np.isnan(vm.samples[self.sample])]
        self.under_way = [move for move in self.under_way if move.vm in self.vms]
        for vm in self.vms:  # its first sample also stands for the time before it came
            seen = np.arange(max(self.sample - HISTORY, 0), self.sample)
            vm.history = vm.samples[seen.clip(vm.since)]
            vm.use_mb = vm.memory_samples[self.sample - 1]
        going_to = {move.vm: move.destination for move in self.under_way}
        for host in self.hosts:
            host.running = [vm for vm in host.running if vm in self.vms]
            here = dict.fromkeys(host.running, host) | going_to
            host.planned = [vm for vm in self.vms if here.get(vm) is host]
            host.at_start = list(host.planned)
            host.vacated = host.ready_s is not None and not in_use(host, self.under_way)

    def plan(self) -> list[Move]:
        if self.options.framework in ("standard", "slavda"):
            return self.manager.migrate(self.under_way)
        self.pack_due |= self.sample in (1, self.options.pack_round)
        if self.options.framework == "static" and self.pack_due and not self.under_way:
            self.pack_due = False
            return self.manager.pack(self.vms)
        return []

    def wake(self, host: Host) -> float:
        """When it will be up."""
        if host.ready_s is None and self.sample:
            host.ready_s = self.now_s + host.type.wake_s
            self.totals.update(wakeups=1, energy_j=host.type._wake_j)
        host.ready_s = host.ready_s or 0.0
        return host.ready_s

    def host_of(self, vm: Vm) -> Host:
        return next(host for host in self.hosts if vm in host.running)

    def begin(self, move: Move) -> None:
        vm = move.vm
        vm.starts_s = max(self.now_s, self.wake(self.host_of(vm)), self.wake(move.destination))
        vm.ends_s = vm.starts_s + vm.memory_mb / self.scenario.datacenter.migration_mb_per_s
        self.under_way.append(move)
        self.totals["migrations"] += 1

    def admit(self) -> None:
        """Place the VMs that come now. Until a sample is seen, their demand is assumed."""
        start_mips = {host: demand(host.planned) for host in self.hosts}
        still = self.options.framework == "dvfs"
        for vm in self.all_vms:
            if vm in self.vms or np.isnan(vm.samples[self.sample]):
                continue
            known = min(self.sample, HISTORY) or 1
            vm.history = np.full(known, vm.mips / self.options.overcommit)
            vm.use_mb, vm.since, vm.ends_s = vm.memory_mb, self.sample, math.inf
            recorded = self.scenario.recorded_host[vm.number]
            if recorded >= 0 and (still or not self.sample):
                host = self.hosts[recorded]
            elif not self.sample:
                vm.use_mb = 0  # only the sizes count at the start
                host = self.first_host(vm, policies.first_fit if still else policies.pabfd)
            else:
                found = self.manager.admit(vm, self.under_way, start_mips)
                host = found or self.manager.roomiest(vm)
                self.totals["without_room"] += found is None
            self.wake(host)
            for vms in (self.vms, host.running, host.planned):
                vms.append(vm)

    def first_host(self, vm: Vm, cost: Callable[[views.Candidate], float]) -> Host:
        fitting = (host for host in self.hosts if host.has_room(vm, enforce_memory=True))
        if not (host := cheapest({host: cost(host.candidate(0, vm, 0)) for host in fitting})):
            raise ValueError("the hosts are too few")
        return host

    def meter_interval(self) -> None:
        now_s, last_s = self.now_s, self.now_s + self.scenario.interval_s
        while now_s < last_s:
            events = [host.ready_s or 0 for host in self.hosts]
            events += [move.vm.ends_s for move in self.under_way]
            end_s = min(each for each in [*events, last_s] if each > now_s)
            for host in self.hosts:
                if not in_use(host, self.under_way):
                    host.ready_s = None
            rates = meter(self.hosts, self.under_way, self.sample, now_s)
            self.totals.update({name: rate * (end_s - now_s) for name, rate in rates.items()})
            ended = [move for move in self.under_way if move.vm.ends_s == end_s]
            for vm, _, destination in ended:  # one that was moved twice ends on its last host
                self.host_of(vm).running.remove(vm)
                destination.running.append(vm)
                self.vms.append(self.vms.pop(self.vms.index(vm)))
                vm.ends_s = math.inf
            self.under_way, now_s = [move for move in self.under_way if move not in ended], end_s
        for host in self.hosts:
            use_mb = sum(vm.memory_samples[self.sample] for vm in host.running)
            self.totals["memory_short_s"] += self.scenario.interval_s * (
                use_mb > host.type.memory_mb
            )
