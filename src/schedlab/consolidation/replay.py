"""One run of the compiled engine, which can be stopped before any round and told what to do."""

import time
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from schedlab.consolidation import metrics, plans, policies, tables
from schedlab.consolidation._kernel import allocation, engine, placing, pricing, screening, state
from schedlab.consolidation.observing import Observer
from schedlab.consolidation.options import Options
from schedlab.consolidation.scenario import Scenario
from schedlab.consolidation.views import Candidate, Guests, Host, State
from schedlab.core.errors import InputError
from schedlab.core.kernels import entry_for, timed
from schedlab.core.notes import warn
from schedlab.core.policy.compiling import compile_around, compile_policy, read_only
from schedlab.core.policy.decisions import Decision
from schedlab.core.policy.loading import Policy, load_policy
from schedlab.core.policy.running import PolicySet

_ROW, _ROWS = read_only(np.zeros(2)), read_only(np.zeros((3, 3))[:2, :2])
_HOST = Host(0.0, _ROW, 0.0, 0, 0.0, 0.0, 0.0)
_CANDIDATE = Candidate(0.0, 0.0, 0.0, 0.0, 0.0, 0, 0.0, 0.0)

# Each decision that the kernel asks about, in its order, with an example of its view.
_EXAMPLES: dict[Decision, Any] = {
    policies.OVERLOAD: _HOST,
    policies.VIOLATION: _HOST,
    policies.SELECT: Guests(_ROW, _ROW, _ROWS, 0.0, read_only(np.zeros(2, np.int64)), 0, 0.0, _ROW),
    policies.PLACEMENT: _CANDIDATE,
    policies.DRAIN: _HOST,
}
_STILL = ("dvfs", "npa")  # the frameworks that never migrate
DECISIONS = (*_EXAMPLES, policies.PLANNER)


class NoRoomError(InputError):
    """The VMs do not fit at the start."""


class Replay:
    """It begins with the VMs placed and the first interval metered, just before the first round."""

    def __init__(
        self,
        scenario: Scenario,
        options: Options,
        policy_set: PolicySet,
        seed: int,
        workload: allocation.VmDemand | None = None,
    ) -> None:
        self.scenario, self._options, self._name = scenario, options, scenario.trace.name
        self._running = policy_set.start(seed)
        self._policies = self._running.policies
        if options.framework in _STILL:
            self._policies["placement"] = load_policy("first-fit", policies.PLACEMENT)
        self._compiled = self._compile_policies()

        start = time.perf_counter()
        self.workload = workload or allocation.make_workload(scenario)
        rules = _rules(options, scenario, self._policies)
        screen = screening.screen_for(self._policies, rules.weighted_regression)
        run = allocation.make_state(scenario, self.workload, options.overcommit, rules, screen)
        self._run, self._work, self._meter = (
            run,
            allocation.make_work(run),
            allocation.make_meter(run),
        )
        display = allocation.make_display(len(run.vms), scenario.draws)
        self._arrays = run, self._work, display, self._meter
        self._seconds = time.perf_counter() - start

        self._place_at_start()
        self._run_until = entry_for(engine.run_until, 0, *self._arrays, *self._compiled)
        self._moves: list[np.ndarray] = []
        self._view: State | None = None
        self._halted = False
        self.interval = 0  # the next to be planned for
        self._asked = self._answered = 0  # of the planner
        with self._running:
            self._advance(1)

    @property
    def done(self) -> bool:
        return self.interval == len(self._meter.intervals)

    @property
    def metered(self) -> np.ndarray:
        """The totals of each interval so far."""
        return self._meter.intervals[: self.interval]

    @property
    def view(self) -> State:
        self._check_not_halted()
        self._view = self._view or self._observer.state()
        return self._view

    @property
    def _planning(self) -> bool:
        """Whether a planner is to be asked in this round."""
        packed = self._options.framework == "static" and self.interval > self._options.pack_round
        return "planner" in self._policies and not packed

    @cached_property
    def _observer(self) -> Observer:
        return Observer(self.scenario, self._run)

    def step(self, told: Mapping[str, Any]) -> None:
        """One round. `told` holds the decisions that are not left to the planner and policies."""
        self._check_not_halted()
        if self._running.notice_changes():
            self._compiled = self._compile_policies()
        with self._running:
            if told or not self._planning:
                self._tell(told)
            else:
                self._ask_planner(self._policies["planner"])
            self._advance(self.interval + 1)

    def finish(self) -> metrics.Measured:
        while self._planning and not self.done:
            self.step({})
        with self._running:
            while not self.done:
                end = self.interval + allocation.LOGGED_ROUNDS
                self._advance(min(end, len(self._meter.intervals)))
        if self._asked and not self._answered:
            note = "returned None in every round, so the other policies made all the decisions"
            warn(str(self._policies["planner"].fault(note)))
        scenario, run, meter = self.scenario, self._run, self._meter
        totals, peaks = metrics.of_run(scenario, self.workload.demand_mips, run, meter)
        made = tables.of_run(scenario, run, meter, np.concatenate(self._moves), self._at_start)
        return metrics.Measured(totals, peaks, made, self._seconds, list(scenario.notes))

    def _compile_policies(self) -> list[Any]:
        return [_compile(self._policies[decision.name]) for decision in _EXAMPLES]

    def _place_at_start(self) -> None:
        vms, hosts, present = self._run.vms, self._run.hosts, self.workload.at_start
        recorded = vms["recorded_host"][present]
        if np.all(recorded != state.NOWHERE):
            vms["planned"][present] = recorded
            hosts["vms"] = np.bincount(recorded, minlength=len(hosts))
            hosts["used_mb"] = np.bincount(recorded, vms["memory_mb"][present], len(hosts))
        else:
            # CloudSim's runs without migration place by first fit. `pabfd` would wake most hosts.
            first = "first-fit" if self._options.framework in _STILL else "pabfd"
            arguments = self._run, self._work, _compile(load_policy(first, policies.PLACEMENT))
            placed, seconds = timed(entry_for(placing.place_at_start, *arguments), *arguments)
            self._seconds += seconds
            if placed < len(present):
                raise self._no_room(placed)
        vms["host"] = vms["first_host"] = vms["planned"]
        hosts["on"] = (hosts["vms"] > 0) | (self._options.framework == "npa")
        self._at_start = hosts["vms"].astype(np.int64)

    def _no_room(self, placed: int) -> NoRoomError:
        present, hosts = self._run.vms[self.workload.at_start], self._run.hosts
        needed_mb, room_mb = present["memory_mb"].sum(), hosts["limit_mb"].sum()
        cause = (
            f"Its VMs have {needed_mb:,.0f} MB of memory, and the hosts {room_mb:,.0f}"
            if needed_mb > room_mb
            else f"Only the first {placed:,} of its {len(present):,} VMs fit at the start. If it "
            f"is CPU that they lack, raise `overcommit` from {self._options.overcommit:g}"
        )
        return NoRoomError(
            f"hosts: {len(hosts):,} are too few, or too small, for {self._name}. {cause}"
        )

    def _ask_planner(self, planner: Policy) -> None:
        start = time.perf_counter()
        answer = planner(self.view)
        self._asked, self._answered = self._asked + 1, self._answered + (answer is not None)
        try:
            self._tell(plans.decisions_in(answer))
        except InputError as error:
            raise planner.fault(f"at {self.view.time_s:g} s of {self._name}: {error}") from None
        self._seconds += time.perf_counter() - start

    def _tell(self, told: Mapping[str, Any]) -> None:
        checked = plans.checked(told, self.view, self._options) if told else {}
        status, hosts, vms = self._run.status, self._run.hosts, self._run.vms
        if "plan" in checked:
            status.told_plan, vms["told_host"] = True, checked["plan"][vms["row"]]
        if "overloaded" in checked:
            status.told_overloaded, hosts["told_overloaded"] = True, checked["overloaded"]
        if "drain" in checked:
            status.told_drain, hosts["told_to_drain"] = True, checked["drain"]

    def _advance(self, end: int) -> None:
        self._halted, self._view = True, None
        finished, seconds = timed(self._run_until, end, *self._arrays, *self._compiled)
        self.interval = int(self._run.status.interval)
        if not finished:
            cause = f"returned {self._run.status.bad_choice}, which is not the position of a VM"
            raise self._policies["select"].fault(cause)
        self._moves.append(self._run.moves[: self._run.status.moves].copy())
        self._run.status.moves = 0
        if self._options.framework == "npa":
            self._charge_peak_power()
        self._seconds += seconds
        self._halted = False

    def _charge_peak_power(self) -> None:
        peak_w, readings = self._run.hosts["peak_w"], self._meter.readings
        interval_s = self.scenario.interval_s
        self.metered["energy_j"] = peak_w.sum() * interval_s
        self.metered["on_s"] = len(peak_w) * interval_s
        readings["on_s"] = self.interval * interval_s
        readings["energy_j"] = peak_w * readings["on_s"]

    def _check_not_halted(self) -> None:
        if self._halted:
            raise InputError("the simulation was stopped in the middle of a round: start a new one")


def _rules(options: Options, scenario: Scenario, in_use: dict[str, Policy]) -> state.Rules:
    types = scenario.datacenter.host_types
    return state.Rules(
        migrate=options.framework in ("standard", "slavda"),
        slavda=options.framework == "slavda",
        pack_round=options.pack_round if options.framework == "static" else 0,
        delete_idle=options._switch("idle_vms") == "deleted",
        incoming_is_short=options._switch("overload_time") == "incoming",
        instant=options._switch("monitoring") == "instant",
        weighted_regression=options._switch("regression") == "weighted",
        enforce_memory=bool(options.enforce_memory),
        every_empty_host=not in_use["placement"].symmetric,
        arrive_as_recorded=options.framework in _STILL,
        always_on=options.framework == "npa",
        slow_wake=any(each.wake_s for each in types),
        interval_s=float(scenario.interval_s),
        most_cores=float(scenario.cores.max()),
        piece_mips=min(t.cores * t.core_mips / (len(t.power_w) - 1) for t in types),
        **{each.name: in_use[each.name].parameter or 0.0 for each in _EXAMPLES},
    )


def _compile(policy: Policy) -> Any:
    if policy.decision is policies.PLACEMENT:
        return compile_around(policy, _CANDIDATE, pricing.around, pricing.ARGUMENTS)
    return compile_policy(policy, _EXAMPLES[policy.decision])
