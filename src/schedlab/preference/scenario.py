"""From a trace and options to the arrays of one run. What cannot be run is refused here."""

import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np

from schedlab.core import limits
from schedlab.core.errors import InputError, unknown
from schedlab.preference import pilots
from schedlab.preference.options import MAX_CORES, MAX_TASKS, Options, Platform, Testbed
from schedlab.traces.tables import runtimes
from schedlab.traces.trace import Trace

_MAX_APPLICATIONS, _MAX_PAIRS = 500, 5000

Samples = dict[str, dict[str, np.ndarray]]  # application -> machine -> sorted runtimes


class Scenario(NamedTuple):
    """Matrices have a row for each application, in order of arrival, and a column per platform."""

    applications: list[str]
    platforms: list[Platform]
    cores: np.ndarray
    cpu_score: np.ndarray
    price_per_core_hour: np.ndarray
    samples: list[list[np.ndarray]]  # sorted runtimes; none where it cannot run
    runtime_s: np.ndarray  # their mean, or infinity
    rate: np.ndarray  # tasks a second of a core that is up
    throughput: np.ndarray  # tasks per core-hour in the long run
    tasks: np.ndarray
    arrival_s: np.ndarray


class Outcome(NamedTuple):
    """What either engine measures."""

    finish_s: np.ndarray  # of each application
    done: np.ndarray  # tasks, by application and platform
    paid_s: np.ndarray  # core time, by platform


def build(trace: Trace, options: Options) -> Scenario:
    trace.expect(runtimes.KIND)
    measured, machines = _measured(trace, options.applications)
    platforms = _platforms(options.platforms, machines)
    pairs = len(measured) * len(platforms)
    limits.check(pairs, _MAX_PAIRS, "pairs of application and platform", trace.name)
    cores = np.array([platform.cores for platform in platforms])
    limits.check(cores.sum(), MAX_CORES, "cores", "platforms")

    samples = [_usable(trace.name, name, own, platforms) for name, own in measured.items()]
    runtime_s, rate = (
        np.full((len(samples), len(cores)), np.inf),
        np.zeros((len(samples), len(cores))),
    )
    for pair in np.ndindex(rate.shape):
        if len(times := samples[pair[0]][pair[1]]):
            runtime_s[pair] = times.mean()
            rate[pair] = pilots.tasks_per_up_second(times, platforms[pair[1]])
    throughput = 3600 * rate * [pilots.up_share(platform) for platform in platforms]

    tasks = np.full(len(samples), float(options.tasks))
    if options.alone_s is not None:
        tasks = np.ceil(throughput @ cores * options.alone_s / 3600)
        limits.check(tasks.max(), MAX_TASKS, "tasks in a bag", "alone_s")
    return Scenario(
        applications=list(measured),
        platforms=platforms,
        cores=cores,
        cpu_score=_cpu_scores(trace, platforms),
        price_per_core_hour=np.array([platform.price_per_core_hour for platform in platforms]),
        samples=samples,
        runtime_s=runtime_s,
        rate=rate,
        throughput=throughput,
        tasks=tasks,
        arrival_s=np.arange(len(samples)) * options.arrival_gap_s,
    )


def _measured(trace: Trace, chosen: str | None) -> tuple[Samples, list[str]]:
    """The chosen applications' samples, and the names of all machines."""
    application, names = trace.table["application"].factorize()
    machine, machines = trace.table["platform"].factorize()
    seconds = trace.table["runtime_s"].to_numpy(float)
    if not (len(seconds) and np.all((seconds > 0) & (seconds <= runtimes.LONGEST_S))):
        raise InputError(f"{trace.name}: needs runtimes, all positive and finite")
    code = {name: position for position, name in enumerate(names.tolist())}
    wanted = list(code) if chosen is None else _listed(chosen, list(code))
    limits.check(len(wanted), _MAX_APPLICATIONS, "applications", trace.name)
    measured: Samples = {}
    for name in wanted:
        own = application == code[name]
        where, times = machine[own], seconds[own]
        measured[name] = {machines[m]: np.sort(times[where == m]) for m in np.unique(where)}
    return measured, machines.tolist()


def _listed(text: str, names: list[str]) -> list[str]:
    cells = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True)) or [""]
    listed = [_spelled(cell.strip(), names, "application") for cell in cells]
    if twice := [name for name in listed if listed.count(name) > 1]:
        raise InputError(f"applications: {twice[0]!r} is listed twice")
    return listed


def _spelled(name: str, names: list[str], what: str) -> str:
    """The trace's own spelling of a name, which may differ in letter case."""
    matching = [name] if name in names else [each for each in names if each.lower() == name.lower()]
    if not matching:
        raise unknown(what, name, names)
    return matching[0]


def _platforms(given: Path | Testbed | None, machines: list[str]) -> list[Platform]:
    """The platforms, each with its machine named."""
    if given is None:
        return [Platform(name=machine, machine=machine) for machine in machines]
    testbed = Testbed.read(given) if isinstance(given, Path) else given
    try:
        return [
            each.model_copy(
                update={"machine": _spelled(each.machine or each.name, machines, "machine")}
            )
            for each in testbed.platforms
        ]
    except InputError as error:
        raise InputError(f"{given if isinstance(given, Path) else 'platforms'}: {error}") from None


def _usable(
    trace: str, application: str, measured: dict[str, np.ndarray], platforms: list[Platform]
) -> list[np.ndarray]:
    """An application's samples on each platform, except those whose wall time a task exceeds."""
    nothing = np.empty(0)
    offered = {each: measured[each.machine] for each in platforms if each.machine in measured}
    if not offered:
        raise InputError(
            f"{trace}: {application!r} can run nowhere. It has runtimes only for "
            f"{', '.join(map(repr, measured))}, which no platform offers"
        )
    fitting = {
        each: times for each, times in offered.items() if times[-1] <= pilots.allowance_s(each)
    }
    if not fitting:
        causes = (
            f"{times[-1]:g} s against {each.wall_time_s:g} s on {each.name!r}"
            for each, times in offered.items()
        )
        raise InputError(
            f"{trace}: a task of {application!r} is longer than every wall-time limit: "
            + "; ".join(causes)
        )
    return [fitting.get(platform, nothing) for platform in platforms]


def _cpu_scores(trace: Trace, platforms: list[Platform]) -> np.ndarray:
    table = trace.extras.get("scores")
    known = {} if table is None else dict(zip(table["platform"], table["cpu_score"], strict=True))
    return np.array([each.cpu_score or known.get(each.machine, 0.0) for each in platforms])
