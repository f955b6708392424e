"""What one run simulated, in words: its machine, its scheduler, and the records that it read."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from schedlab.core.study import Result, Study
from schedlab.core.tables import readable
from schedlab.traces.steps import Integral, intensity_over
from schedlab.traces.trace import Trace

_MOST_LISTED = 6
_BACKFILL = {"easy": "EASY", "conservative": "Conservative", "none": "No"}


class Run(NamedTuple):
    study: Study
    trace: Trace | None
    options: Any  # with their files read
    result: Result


def describe(run: Run) -> dict[str, str]:
    """A study that is not listed here gets only its policies and its records."""
    own = _STUDIES[run.study.name](run) if run.study.name in _STUDIES else {}
    facts = {"Machine": "", "Scheduler": _policies(run), "Records": _records(run)} | own
    return {name: words for name, words in facts.items() if words}


def intensity(run: Run) -> Integral | None:
    """Of the grid's carbon on the run's clock, if the run had a trace of it."""
    if getattr(run.options, "carbon", None) is None:
        return None
    jobs = run.result.tables["jobs"]
    offset_s = jobs.attrs["carbon_offset_s"]
    first_s = jobs["submit_s"].min() + offset_s
    found = intensity_over(run.options.carbon.table, first_s, first_s)
    return found._replace(edges=found.edges - offset_s)


def _count(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'s' * (number != 1)}"


def _listed(items: Iterable[str]) -> str:
    every = list(items)
    more = len(every) - _MOST_LISTED
    return "; ".join(every[:_MOST_LISTED] + [f"and {more:,} more"] * (more > 0))


def _policies(run: Run, more: Iterable[str] = (), without: Iterable[str] = ()) -> str:
    """The policies in force, and `more` options that belong with them, unless those are off."""
    unused = run.options._unused() | set(without)
    names = [*(decision.name for decision in run.study.decisions), *more]
    given = {name: getattr(run.options, name) for name in names if name not in unused}
    return ", ".join(
        name if value is True else f"{name} {readable(value)}"
        for name, value in given.items()
        if value
    )


def _records(run: Run, noun: str = "record", kept: float | None = None) -> str:
    if run.trace is None:
        return "None were read. The workload is drawn from the study's model"
    source = f"the synthetic {run.trace.name}" if run.trace.synthetic else run.trace.name
    left_out = sum(run.result.skipped.values())
    taken = _count(run.trace.records if kept is None else kept, noun)
    rest = f"{_count(left_out, 'record')} left out (see below)" if left_out else "none left out"
    return f"{taken} from {source}, and {rest}"


def _hardware(kind: Any) -> str:
    sizes = [_count(n, noun) for n, noun in ((kind.cores, "core"), (kind.gpus, "GPU")) if n]
    sizes += [f"{kind.memory_mb:,} MB"] if kind.memory_mb else []
    sizes += [f"{kind.idle_w:,g} to {kind.busy_w:,g} W"] if kind.busy_w else []
    return ", ".join(sizes)


def _partition(partition: Any) -> str:
    nodes = (f"{_count(kind.count, 'node')} ({_hardware(kind)})" for kind in partition.nodes)
    return f"{partition.name} has {' and '.join(nodes) or f'one pool ({_hardware(partition)})'}"


def _backfilling(run: Run) -> dict[str, str]:
    options, facts = run.options, run.result.tables["jobs"].attrs
    cluster = options.cluster
    partitions = cluster.partitions if cluster else []
    machine = _count(facts["capacity"], "GPU" if facts["resource"] == "gpus" else "core")
    if facts["gpus"] and facts["resource"] != "gpus":
        machine += f" and {_count(facts['gpus'], 'GPU')}"
    machine += f": {_listed(map(_partition, partitions))}" if partitions else " in one pool"
    machine += (
        f". It has {_count(len(cluster.outages), 'outage')}" if cluster and cluster.outages else ""
    )

    scheduler = f"{_BACKFILL[options.backfill]} backfilling, with "
    without = [] if any(each.nodes for each in partitions) else ["placement"]
    if cluster and cluster.priority:
        factors = ("age", "size", "fair_share", "queue", "partition", "tiers")
        used = (name.replace("_", " ") for name in factors if getattr(cluster.priority, name))
        scheduler += f"priority by {' and '.join(used)}, "
        without += ["order"] * (options.order == "fcfs")
    more = ["head", "preempt", "moldable", *["correction"] * (options.correction != "request")]
    records = _records(run, "job", run.result.metrics["jobs"])
    records += f". They arrive at {options.load:g} times the log's rate" * (options.load != 1)
    words = {"Machine": machine, "Scheduler": scheduler + _policies(run, more, without)}
    words["Records"] = records
    if grid := options.carbon:
        words["Carbon"] = f"{'The synthetic ' * grid.synthetic}{grid}, forecast {options.forecast}"
        words["Carbon"] += f", from {options.carbon_start}" * (options.carbon_start is not None)
    return words


def _consolidation(run: Run) -> dict[str, str]:
    hosts = run.result.tables["hosts"].drop_duplicates("host")
    counts = hosts.groupby(["type", "capacity_mips", "memory_mb"], sort=False).size()
    kinds = (
        f"{count:,} {name} ({mips:,.0f} MIPS, {memory_mb:,.0f} MB)"
        for (name, mips, memory_mb), count in counts.items()
    )
    return {
        "Machine": f"{_count(len(hosts), 'host')}: {_listed(kinds)}",
        "Scheduler": _policies(run, ["framework", "pack_round", "semantics"]),
        "Records": _records(run, "VM"),
    }


def _admission(run: Run) -> dict[str, str]:
    return {"Machine": f"{_count(run.options.cores, 'core')} in one pool"}


def _preference(run: Run) -> dict[str, str]:
    if testbed := run.options.platforms:
        cores = {each.name: each.cores for each in testbed.platforms}
    else:
        from schedlab.preference import Platform  # only the chosen study is imported

        names = run.result.tables["pairs"]["platform"].unique()
        cores = dict.fromkeys(names, Platform.model_fields["cores"].default)
    platforms = (f"{name} ({_count(size, 'core')})" for name, size in cores.items())
    return {
        "Machine": f"{_count(len(cores), 'platform')}: {_listed(platforms)}",
        "Records": _records(run, "runtime"),
    }


def _green(run: Run) -> dict[str, str]:
    machines = _count(len(run.trace.extras["machines"]), "machine") if run.trace else ""
    return {
        "Machine": f"The trace's {machines}, with an over-commit of {run.options.overcommit:g}",
        "Scheduler": _policies(run, ["batch_s"]),
    }


def _workflows(run: Run) -> dict[str, str]:
    options = run.options
    machine = f"{'Up to ' * (options.autoscaler is not None)}{_count(options.cores, 'core')}"
    machine += f", in machines of {options.machine_cores}" if options.machine_cores else ""
    if options.machines:
        machine = _listed(
            f"{kind.count:,} {kind.name} ({_count(kind.cores, 'core')}, speed {kind.speed:g})"
            for kind in options.machines.machines
        )
    records = _records(run, "task")
    if options.arrivals == "drawn":
        records += f". From them, {_count(run.result.metrics['workflows'], 'workflow')} were drawn"
    return {"Machine": machine, "Records": records}


_STUDIES: dict[str, Callable[[Run], dict[str, str]]] = {
    "admission": _admission,
    "backfilling": _backfilling,
    "consolidation": _consolidation,
    "green": _green,
    "preference": _preference,
    "workflows": _workflows,
}
