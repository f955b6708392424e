"""An operator's questions: how many hosts do these VMs need, and what did migrating save?"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from schedlab.consolidation.metrics import Measured
from schedlab.consolidation.options import SEMANTICS, Options
from schedlab.consolidation.replay import DECISIONS, NoRoomError, Replay
from schedlab.consolidation.scenario import Scenario
from schedlab.core.errors import RunWarning
from schedlab.core.kernels import loop
from schedlab.core.policy.running import PolicySet

_SHARED = ("datacenter", "hosts", "enforce_memory", "overcommit", "semantics", *SEMANTICS["strict"])
_PEAKS = 3  # of each resource, at which the VMs are packed
_MAX_PARTS = 4  # a VM is large if it takes more than a half, a third or a quarter of a host

_Needs = Sequence[tuple[np.ndarray, np.ndarray]]  # each VM's size, and its shares over time


class TooFewHostsWarning(RunWarning):
    """The datacenter's hosts cannot hold the VMs' peak, or cannot if one of them fails."""


def finish(replay: Replay, options: Options) -> Measured:
    """Run to the end, and add the answers if the options ask for them."""
    measured = replay.finish()
    if not options.advice:
        return measured
    baseline = _left_in_place(replay, options, measured)
    measured.totals["baseline_j"] = baseline.totals["energy_j"]
    measured.totals["baseline_short_s"] = baseline.totals["short_s"]
    measured.totals["baseline_memory_short_s"] = baseline.totals["memory_short_s"]
    for column in ("power_w", "hosts_on", "hosts_short", "hosts_short_of_memory"):
        measured.tables["intervals"][f"baseline_{column}"] = baseline.tables["intervals"][column]
    needed, with_spare = hosts_needed(replay.scenario, measured.notes)
    measured.peaks.update(hosts_needed=needed, hosts_needed_with_spare=with_spare)
    return measured


def _left_in_place(replay: Replay, options: Options, measured: Measured) -> Measured:
    """The same VMs under `dvfs`: on their recorded hosts, or else packed once by first fit."""
    still = Options(framework="dvfs", **{name: getattr(options, name) for name in _SHARED})
    scenario, policy_set = replay.scenario, PolicySet(still, DECISIONS)
    try:
        return Replay(scenario, still, policy_set, 0, replay.workload).finish()
    except NoRoomError:  # first fit can fail where the run's own start did not
        scenario = replace(scenario, recorded_host=measured.tables["vms"]["first_host"])
        return Replay(scenario, still, policy_set, 0, replay.workload).finish()


def hosts_needed(scenario: Scenario, notes: list[RunWarning]) -> tuple[float, float]:
    """The hosts that hold the VMs at their peaks of CPU and of memory; and so if any one fails.

    If the datacenter has too few, more of its best type are counted. If it has enough, but of the
    wrong types, the answer is infinite. Either adds to `notes`.
    """
    present, limit_mb = ~np.isnan(scenario.use), scenario.of_hosts("memory_mb")
    cores, core_mips = scenario.of_hosts("cores"), scenario.of_hosts("core_mips")
    allowed_mb = limit_mb * scenario.datacenter.memory_overcommit
    room = np.column_stack([cores * core_mips, allowed_mb, limit_mb])
    memory_use = present if scenario.memory_use is None else scenario.memory_use
    needs = (
        (scenario.mips, scenario.use),
        (scenario.memory_mb, present),
        (scenario.memory_mb, memory_use),
    )
    totals = np.array([sizes @ np.nan_to_num(shares) for sizes, shares in needs])
    # The best host holds the largest share of whichever resource it is shortest of.
    best_first = np.argsort(-(room / totals.max(axis=1).clip(1e-9)).min(axis=1), kind="stable")
    best, of_each_type = best_first[0], np.unique(scenario.host_kinds, return_index=True)[1]
    hosts = np.concatenate(
        [best_first, *(np.tile(h, len(present) + 1) for h in (best, of_each_type))]
    )
    holds = (scenario.cores[:, None] <= cores[of_each_type]) & (
        scenario.memory_mb[:, None] <= allowed_mb[of_each_type]
    )
    fastest = (holds * core_mips[of_each_type]).max(axis=1)

    def packed(vms: tuple[np.ndarray, np.ndarray, np.ndarray], among: np.ndarray) -> np.ndarray:
        """For each VM, a position in `hosts`."""
        up = hosts[among]
        found = np.zeros(len(vms[0]), np.int64)
        _first_fit(*vms, room[up], cores[up], core_mips[up], 0 * room[up], found)
        return among[found]

    everyone, counts = np.arange(len(hosts)), np.zeros(2)  # with all hosts up, and one down
    homeless: dict[int, int] = {}  # for each count, a VM that none of the real hosts had room for
    for moment in _hardest(needs, totals, room[best]):
        sizes = np.nan_to_num(np.column_stack([size * shares[:, moment] for size, shares in needs]))
        order = np.argsort(-(sizes / room[best]).max(axis=1), kind="stable")
        order = order[present[order, moment]]
        speeds = np.minimum(sizes[:, 0] / scenario.cores, fastest)
        vms = sizes[order], scenario.cores[order], speeds[order]
        packings = [packed(vms, everyone)]
        used = kept = np.unique(packings[0])
        # A host of each type fails in turn. The hosts that are kept already take what they can.
        for failed in used[np.unique(scenario.host_kinds[hosts[used]], return_index=True)[1]]:
            others = np.append(kept[kept != failed], np.delete(everyone, kept))
            packings.append(packed(vms, others))
            kept = np.union1d(kept, packings[-1])
        counts = np.maximum(counts, [len(used), max(len(kept), len(used) + 1)])
        for failures, packing in enumerate(packings):
            if (beyond := packing >= len(cores)).any():
                homeless.setdefault(min(failures, 1), order[beyond][0])

    name, (needed, with_spare) = scenario.trace.name, map(int, counts)
    if with_spare > len(cores):
        kind = scenario.datacenter.host_types[scenario.host_kinds[best]].name
        note = (
            f"{name} needs {needed:,} hosts at its peak, and {with_spare:,} with "
            f"one to spare, but there are {len(cores):,}"
        )
        note += f". The rest are counted as of the type {kind} where that will do" * bool(kind)
        notes.append(TooFewHostsWarning(note))
    elif homeless:
        vm = scenario.trace.table["vm"].iloc[homeless[min(homeless)]]
        cannot = "hold the peak" if 0 in homeless else "survive a failure"
        note = f"{name}: these hosts cannot {cannot}, since no other has room for VM {vm}"
        notes.append(TooFewHostsWarning(f"{note}. Add a host that can hold it"))
        return math.inf if 0 in homeless else needed, math.inf
    return needed, with_spare


def _hardest(needs: _Needs, totals: np.ndarray, room: np.ndarray) -> np.ndarray:
    """The samples with most use of a resource, or with most VMs that are too large to share well.

    Three VMs at 60% of a host need three hosts, although two at 100% use more.
    """
    scores = [np.lexsort(np.roll(totals, -first, axis=0)[::-1]) for first in range(len(totals))]
    for (sizes, shares), total, size in zip(needs, totals, room, strict=True):
        for parts in range(2, _MAX_PARTS + 1):
            large = sizes > size / parts
            count = (shares[large] > (size / parts / sizes[large])[:, None]).sum(axis=0)
            scores += [np.lexsort((total, count))] * bool(count.any())
    return np.unique([order[-_PEAKS:] for order in scores])


@loop
def _first_fit(
    sizes: np.ndarray,
    cores: np.ndarray,
    speeds: np.ndarray,
    room: np.ndarray,
    host_cores: np.ndarray,
    host_speeds: np.ndarray,
    taken: np.ndarray,
    host_of: np.ndarray,
) -> None:
    """Fill in each VM's host. One that uses more than its host has is alone there.

    The columns of `sizes`, `room` and `taken` are CPU, memory held and memory used.
    `taken` starts at 0.
    """
    for vm in range(len(sizes)):
        for host in range(len(room)):
            empty, fits = taken[host, 1] == 0, True
            for column in range(3):
                enough = taken[host, column] + sizes[vm, column] <= room[host, column]
                fits &= enough or (empty and column != 1)
            if fits and cores[vm] <= host_cores[host] and speeds[vm] <= host_speeds[host]:
                for column in range(3):
                    taken[host, column] += sizes[vm, column]
                host_of[vm] = host
                break
