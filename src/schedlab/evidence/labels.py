"""A metric's name in words, with its unit, and a number as it is printed for a reader."""

from collections.abc import Mapping

_UNITS = {
    "_per_h": "per hour",
    "_cpu_h": "CPU-hours",
    "_kwh": "kWh",
    "_mips": "MIPS",
    "_mb": "MB",
    "_s": "s",
    "_w": "W",
    "_hours": "hours",
}
_OTHERS = {
    "slatah": "Share of host time short of CPU",
    "pdm": "Share of CPU lost to migration",
    "slav": "SLAV (SLATAH × PDM)",
    "ept": "EPT (kWh × SLAV)",
    "unmet": "Share of CPU demand unmet",
    "overload_hours": "Overload (host-hours)",
    "overload_per_1000_vms": "Overload (host-hours a day per 1,000 VMs)",
    "host_hours": "Hosts on (host-hours)",
    "utilization": "Utilisation (share of the cores)",
    "gpu_utilization": "Utilisation (share of the GPUs)",
    "fragmented_core_hours": "Idle through fragmentation (core-hours)",
    "fragmented_gpu_hours": "Idle through fragmentation (GPU-hours)",
    "carbon_kg": "Emissions (kg of CO2)",
    "job_carbon_kg": "Emissions above idle (kg of CO2)",
    "failure_rate": "Share of scale-outs that fail",
    "work_done": "Share of the work done",
    "fairness": "Jain's index of slowdowns",
    "core_hours": "Core-hours",
    "p95_wait_s": "95th percentile of waits (s)",
    "recorded_p95_wait_s": "Recorded 95th percentile (s)",
    "hosts_needed": "Hosts needed at the peak",
    "hosts_needed_with_spare": "Hosts needed with one to spare",
    "baseline_energy_kwh": "Energy with the VMs left in place (kWh)",
    "memory_overload_hours": "Short of memory (host-hours)",
    "cost": "Cost (currency of the prices)",
}


def label(metric: str, labels: Mapping[str, str] | None = None) -> str:
    """The label in `labels`, or else one made from the name, which ends in its unit."""
    if found := (labels or {}).get(metric) or _OTHERS.get(metric):
        return found
    suffix = next((suffix for suffix in _UNITS if metric.endswith(suffix)), "")
    words = metric.removesuffix(suffix).replace("_", " ")
    return words[:1].upper() + words[1:] + (f" ({_UNITS[suffix]})" if suffix else "")


def printed(value: float, form: str) -> str:
    """A number in the format `form`, with a true minus sign, and none before a zero."""
    return f"{value:z{form}}".replace("-", "−")
