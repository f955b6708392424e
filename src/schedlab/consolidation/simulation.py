"""The study's entry point: run each part of a trace to its end."""

from schedlab.consolidation import capacity_planning, metrics
from schedlab.consolidation.options import Options
from schedlab.consolidation.replay import DECISIONS, Replay
from schedlab.consolidation.scenario import set_up
from schedlab.core.policy.cross_check import again_if_miscompiled
from schedlab.core.policy.running import PolicySet
from schedlab.core.study import Result, Study
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.traces.tables import vm_cpu


@again_if_miscompiled
def simulate(trace: TraceOrFrame, options: Options | None = None, seed: int = 0) -> Result:
    """Consolidate a trace's VMs. If it has several parts, such as days, each is run apart.

    The result's tables are `intervals` (the timeline), `migrations`, `hosts` and `vms`.

    Parameters
    ----------
    trace
        Each VM's use in each interval.
    options
        By default `Options()`, whose fields say what each means.
    seed
        For `shuffle`, and for policies that draw at random.

    Returns
    -------
    Result
        `help(schedlab.consolidation)` explains its metrics and tables.

    Examples
    --------
    >>> day = schedlab.load("planetlab/day01", "synthetic")
    >>> simulate(day, Options(framework="dvfs")).metrics["migrations"]
    0
    """
    trace = as_trace(trace, STUDY.kind)
    trace.expect(vm_cpu.KIND)
    options = (options or Options())._resolved_for(trace)
    policy_set = PolicySet(options, DECISIONS)
    scenarios = (set_up(part, options, seed) for part in trace.split())
    with policy_set.watched():
        replays = (Replay(each, options, policy_set, seed) for each in scenarios)
        parts = [capacity_planning.finish(replay, options) for replay in replays]
    return metrics.result(trace, parts, options.enforce_memory)


STUDY = Study(
    name="consolidation",
    kind=vm_cpu.KIND,
    options=Options,
    decisions=DECISIONS,
    simulate=simulate,
    metrics={
        "energy_kwh": "Energy (kWh)",
        "slatah": "Share of host time short of CPU",
        "migrations": "Migrations",
        "ept": "EPT (kWh × SLAV)",
    },
    other_metrics=(
        "arrivals_without_room",
        "baseline_energy_kwh",
        "baseline_memory_overload_hours",
        "baseline_overload_hours",
        "energy_saved_kwh",
        "host_hours",
        "hosts_needed",
        "hosts_needed_with_spare",
        "lower_bound_kwh",
        "memory_overload_hours",
        "overload_hours",
        "overload_per_1000_vms",
        "pdm",
        "peak_hosts_on",
        "peak_memory_ratio",
        "simulated_hours",
        "slav",
        "unmet",
        "vms",
        "vms_at_end",
        "wakeups",
    ),
    example="planetlab/20110303",
)
