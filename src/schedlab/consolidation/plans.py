"""Checking what a planner decides. A plan is held to the rules that built-in placements obey."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from schedlab.consolidation.options import Options
from schedlab.consolidation.views import State
from schedlab.core.errors import InputError

_DECISIONS = ("plan", "overloaded", "drain")


def decisions_in(answer: Any) -> dict[str, Any]:
    """An answer is a plan, None, or some of the three decisions by name."""
    named = answer if isinstance(answer, Mapping) else {"plan": answer}
    for name in named:
        if name not in _DECISIONS:
            raise InputError(
                f"a plan is an array with a host for each VM, and not a mapping from {name!r}. "
                f"A mapping may hold {', '.join(_DECISIONS)}"
            )
    return {name: value for name, value in named.items() if value is not None}


def checked(told: Mapping[str, Any], state: State, options: Options) -> dict[str, np.ndarray]:
    if "plan" in told:
        if len(told) > 1:
            raise InputError("a plan decides the whole round: give it without overloaded or drain")
        return {"plan": _plan(told["plan"], state, bool(options.enforce_memory))}
    if options.framework not in ("standard", "slavda"):
        raise InputError(f"{next(iter(told))}: the framework {options.framework} never asks that")
    return {name: _marks(name, marks, len(state.host_vms)) for name, marks in told.items()}


def _numbers(name: str, given: Any, count: int, wanted: str) -> np.ndarray:
    try:
        values = np.asarray(given)
    except ValueError:  # its rows differ in length
        values = np.asarray(None)
    if values.dtype.kind not in "biuf" or not values.ndim:
        raise InputError(f"{name}: should be {wanted}, not {' '.join(repr(given).split()):.60}")
    if values.shape != (count,):
        found = " by ".join(f"{length:,}" for length in values.shape)
        raise InputError(f"{name}: should be {wanted}, which is {count:,} values, not {found}")
    return values


def _marks(name: str, given: Any, hosts: int) -> np.ndarray:
    marks = _numbers(name, given, hosts, "True or False for each host")
    if len(odd := np.flatnonzero((marks != 0) & (marks != 1))):
        raise InputError(f"{name}: host {odd[0]} has {marks[odd[0]]:g}, not True or False")
    return marks


def _plan(given: Any, state: State, enforce_memory: bool) -> np.ndarray:
    wanted, hosts = "a host for each VM", len(state.host_vms)
    plan, live = _numbers("plan", given, len(state.host_of), wanted), state.host_of >= 0
    if plan.dtype == bool:
        raise InputError(f"plan: should be {wanted}, not True or False")
    lost = live & ~((plan >= 0) & (plan < hosts) & (plan == plan.round()))
    if lost.any():
        vm = lost.argmax()
        raise InputError(
            f"plan: VM {vm} cannot go to host {plan[vm]:g}: the hosts are 0 to {hosts - 1}"
        )
    plan = np.where(live, plan, 0).astype(np.int64)
    moving = np.flatnonzero(live & (plan != state.host_of))
    if len(moving):
        _check_moves(plan, moving, state, enforce_memory)
    return plan


def _check_moves(plan: np.ndarray, moving: np.ndarray, state: State, enforce_memory: bool) -> None:
    if len(early := moving[state.vm_migrating[moving]]):
        vm = early[0]
        raise InputError(f"plan: VM {vm} is still on its way to host {state.host_of[vm]}")
    live, targets = state.host_of >= 0, plan[moving]

    def totals(sizes: np.ndarray) -> np.ndarray:
        """For each VM that moves: the sum over its new host's VMs, the newcomers included."""
        return np.bincount(plan, sizes * live)[targets]

    demand, cores = state.vm_demand_mips, state.vm_cores[moving]
    of_core = demand[moving] / cores
    rules = [
        (cores, state.host_cores, "it has {:g} cores, and the host {:g}"),
        (of_core, state.host_core_mips, "it demands {:,.0f} MIPS, and a core there has {:,.0f}"),
        (totals(demand), state.host_capacity_mips, "its VMs would demand {:,.0f} MIPS of {:,.0f}"),
    ]
    if enforce_memory:
        needed_mb, use_mb = totals(state.vm_memory_mb), totals(state.vm_memory_use_mb)
        rules += [
            (needed_mb, state.host_memory_limit_mb, "its VMs would need {:,.0f} MB of {:,.0f}"),
            (use_mb, state.host_memory_mb, "its VMs would use {:,.0f} MB of {:,.0f}"),
        ]
    for needed, room, cause in rules:
        over = needed > room[targets]
        if over.any():
            move = over.argmax()
            why = cause.format(needed[move], room[targets[move]])
            raise InputError(f"plan: VM {moving[move]} cannot go to host {targets[move]}: {why}")
