"""Green placement in plain Python. Tests hold the compiled engine to it."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from schedlab.core.policy.loading import load_policy
from schedlab.core.units import HOUR_S, J_PER_KWH
from schedlab.green import clustering, policies
from schedlab.green.options import Options
from schedlab.green.views import Candidate
from schedlab.traces.trace import Trace

MILLION = 1_000_000  # sizes are whole millionths, so that their sums are exact


@dataclass(eq=False)
class Run:
    row: int  # of the trace's table
    task: int
    job: int
    cpu: int
    memory: int
    priority: int
    recorded_machine: int
    group: int  # of the machines that `clustered` prefers for it
    start_s: float  # as recorded
    left_s: float  # of its work when it was last placed. Infinite if the trace cut it off
    end_s: float = math.inf  # known while it is running
    wait_s: float = 0.0
    machine: int = -1  # its last
    state: str = "unplaced"

    @property
    def request(self) -> tuple[int, int, int]:
        return self.cpu, self.memory, self.priority


@dataclass(eq=False)
class Machine:
    number: int
    cpu: int
    memory: int
    group: int
    up: bool  # whether it is part of the cluster
    on: bool = False
    sleep_s: float = math.inf  # known while it is on and empty
    runs: list[Run] = field(default_factory=list)  # in order of placement

    def free(self, overcommit: float) -> tuple[int, int]:
        return (
            round(overcommit * self.cpu) - sum(run.cpu for run in self.runs),
            round(overcommit * self.memory) - sum(run.memory for run in self.runs),
        )

    def has_room(self, run: Run, overcommit: float) -> bool:
        cpu, memory = self.free(overcommit)
        return self.up and run.cpu <= min(cpu, self.cpu) and run.memory <= min(memory, self.memory)

    def candidate(self, run: Run, overcommit: float, now_s: float) -> Candidate:
        free_cpu, free_memory = self.free(overcommit)
        return Candidate(
            cpu=run.cpu / MILLION,
            memory=run.memory / MILLION,
            priority=run.priority,
            machine=self.number,
            machine_cpu=self.cpu / MILLION,
            machine_memory=self.memory / MILLION,
            free_cpu=free_cpu / MILLION,
            free_memory=free_memory / MILLION,
            tasks=len(self.runs),
            asleep=not self.on,
            matched=self.group == run.group,
            task=run.task,
            time_s=now_s,
        )


def read(trace: Trace, options: Options, method: str, seed: int) -> tuple[list[Machine], list[Run]]:
    """The machines, and the runs that some machine is large enough for, in order of submission."""
    of_jobs = clustering.job_groups(trace, options.job_groups, method, seed)
    of_machines = clustering.machine_groups(trace, options.machine_groups, method, seed)
    matches, machines, runs = clustering.match(of_jobs, of_machines), [], []
    for number, row in enumerate(trace.extras["machines"].to_dict("records")):
        cpu, memory = round(row["cpu"] * MILLION), round(row["memory"] * MILLION)
        group = of_machines.of(np.array([row["cpu"], row["memory"]]))
        machines.append(Machine(number, cpu, memory, int(group), row["up"]))
    recorded = load_policy(options.placement, policies.PLACEMENT).function is policies.recorded
    share = 1 if recorded else min(options.overcommit, 1)  # of a machine, that one run may take
    scheduled = trace.table.dropna(subset=["start_s", "cpu", "memory"]).reset_index()
    for row in scheduled.sort_values("submit_s", kind="stable").to_dict("records"):
        cpu, memory = round(row["cpu"] * MILLION), round(row["memory"] * MILLION)
        if any(cpu <= share * each.cpu and memory <= share * each.memory for each in machines):
            group = matches[of_jobs.of(np.array([cpu, memory]) / MILLION)]
            length_s = math.inf if row["outcome"] == "running" else row["end_s"] - row["start_s"]
            task = (row["task"], row["job"], cpu, memory, row["priority"], row["machine"])
            runs.append(Run(row["index"], *task, int(group), row["start_s"], length_s))
    return machines, runs


class Replay:
    """One pass over a trace. It leaves each run's fate in `runs`, and the meters in `totals`."""

    def __init__(self, trace: Trace, options: Options, seed: int = 0) -> None:
        self.options, self.policy = options, load_policy(options.placement, policies.PLACEMENT)
        method: str = options.linkage
        if self.policy.function is policies.clustered_kmeans:
            method, self.policy = "kmeans", load_policy("clustered", policies.PLACEMENT)
        self.machines, self.runs = read(trace, options, method, seed)
        self.changes = trace.extras["changes"].to_dict("records")
        self.start_s, self.end_s = trace.details["start_s"], trace.details["end_s"]
        self.batch_s = options.batch_s
        if self.policy.function is policies.recorded:
            self.runs = [run for run in self.runs if run.recorded_machine >= 0]
            self.changes, self.batch_s = [], 0  # the trace's own evictions follow its removals
        self.now_s, self.last_chosen = self.start_s, -1
        self.waiting: list[Run] = []  # in the order in which they began to wait
        self.totals: dict[str, float] = defaultdict(float)

    def arrivals(self) -> list[tuple[float, Run, Run | None]]:
        """In order: when each run arrives, and the equal task before it in its batch, if any."""
        batches: dict[tuple[float, ...], list[Run]] = defaultdict(list)
        for run in self.runs:
            if self.batch_s:
                windows = math.ceil((run.start_s - self.start_s) / self.batch_s)
                release_s = min(self.start_s + windows * self.batch_s, self.end_s)
                batches[release_s, run.job, run.cpu, run.memory, run.priority].append(run)
            else:
                batches[run.start_s, run.row].append(run)
        return [
            (time_s, run, leader)
            for (time_s, *_), batch in sorted(batches.items(), key=lambda item: item[0][:2])
            for run, leader in zip(batch, [None, *batch], strict=False)
        ]

    def cost(self, run: Run, machine: Machine) -> float:
        if self.policy.function is policies.recorded:
            return 0 if machine.number == run.recorded_machine else math.inf
        if not machine.has_room(run, self.options.overcommit):
            return math.inf
        if self.policy.function is policies.round_robin:
            return (machine.number - self.last_chosen - 1) % len(self.machines)
        return self.policy(machine.candidate(run, self.options.overcommit, self.now_s))

    def choose(self, run: Run, leader: Run | None) -> Machine | None:
        """The machine of the batch's previous run until it is full, or else the cheapest."""
        if leader and leader.machine >= 0:
            machine = self.machines[leader.machine]
            if self.cost(run, machine) < math.inf:
                return machine
        machine = min(self.machines, key=lambda machine: self.cost(run, machine))
        return machine if self.cost(run, machine) < math.inf else None

    def place(self, run: Run, leader: Run | None = None) -> None:
        behind_its_like = any(other.request == run.request for other in self.waiting)
        if behind_its_like or not (machine := self.choose(run, leader)):
            self.waiting.append(run)
            return
        if not machine.on and self.now_s > self.start_s:  # the first runs find their machines on
            self.totals["wakes"] += 1
            self.totals["woken_cpu"] += machine.cpu / MILLION
            self.spend(machine, 1, self.options.wake_s)
        machine.on, machine.sleep_s = True, math.inf
        machine.runs.append(run)
        run.state, run.machine, run.end_s = "running", machine.number, self.now_s + run.left_s
        self.last_chosen = machine.number

    def retry(self, machine: Machine) -> None:
        """A machine has gained room: try the waiting runs that fit there, the oldest first."""
        waiting, self.waiting = self.waiting, []
        for run in waiting:
            if machine.has_room(run, self.options.overcommit):
                self.place(run)
            else:
                self.waiting.append(run)

    def finish(self, run: Run) -> None:
        machine = self.machines[run.machine]
        machine.runs.remove(run)
        run.state, run.end_s = "finished", math.inf
        if not machine.runs:
            machine.sleep_s = self.now_s + self.options.sleep_after_s
        self.retry(machine)

    def change(self, machine: Machine, up: bool) -> None:
        """A machine comes, asleep, or goes. Its runs then go elsewhere, the latest placed first."""
        evicted, machine.runs = machine.runs, []
        machine.up, machine.on, machine.sleep_s = up, False, math.inf
        for run in reversed(evicted):
            self.totals["evictions"] += 1
            run.state, run.left_s, run.end_s = "displaced", run.end_s - self.now_s, math.inf
            self.place(run)
        if up:
            self.retry(machine)

    def spend(self, machine: Machine, share_of_peak: float, length_s: float) -> None:
        peak_w = self.options.peak_w * machine.cpu / MILLION
        self.totals["energy_kwh"] += share_of_peak * peak_w * length_s / J_PER_KWH

    def advance(self, to_s: float) -> None:
        """Meter a stretch of time in which nothing happens."""
        length_s, idle = to_s - self.now_s, self.options.idle_share
        for machine in self.machines:
            if machine.on:
                wanted = self.options.use_ratio * sum(run.cpu for run in machine.runs)
                used = min(wanted, machine.cpu)
                self.spend(machine, idle + (1 - idle) * used / machine.cpu, length_s)
                self.totals["on_cpu_h"] += machine.cpu / MILLION * length_s / HOUR_S
                self.totals["used_cpu_h"] += used / MILLION * length_s / HOUR_S
                self.totals["mean_machines_on"] += length_s / (self.end_s - self.start_s)
        for run in self.runs:
            if run.state in ("unplaced", "displaced"):  # being held for a batch counts too
                run.wait_s += max(to_s - max(self.now_s, run.start_s), 0)
        self.now_s = to_s

    def play(self) -> None:
        arrivals, changes = self.arrivals(), self.changes
        self.runs = [run for _, run, _ in arrivals]  # runs that end together do so in this order
        while True:
            run = min(self.runs, key=lambda run: run.end_s)
            machine = min(self.machines, key=lambda machine: machine.sleep_s)
            change_s = changes[0]["time_s"] if changes else math.inf
            arrival_s = arrivals[0][0] if arrivals else math.inf
            next_s = min(run.end_s, machine.sleep_s, change_s, arrival_s)
            self.advance(min(next_s, self.end_s))
            if next_s > self.end_s:
                return
            # One event at a time, and at one instant in this order.
            if run.end_s == next_s:
                self.finish(run)
            elif machine.sleep_s == next_s:
                machine.on, machine.sleep_s = False, math.inf
            elif change_s == next_s:
                change = changes.pop(0)
                self.change(self.machines[change["machine"]], change["up"])
            else:
                _, run, leader = arrivals.pop(0)
                self.place(run, leader)
