"""Trace-driven datacenter scheduling.

Start with `load`, `simulate`, `benchmark` and `sweep`. `help(schedlab.simulate)` leads to each
study's options.
The public interface is `__all__` here and in each study's package. The rest may change.
"""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

__version__ = "0.2.0"

if sys.platform == "win32":
    # The command imports this first, and should end without a traceback.
    _Refusal = SystemExit if Path(sys.argv[0]).stem in ("schedlab", "-m") else ImportError
    raise _Refusal("schedlab runs on Linux and macOS. On Windows, use it inside WSL: wsl --install")

# Imported on first use, so that `schedlab --help` does not wait for pandas and numba.
_HOMES = {
    "InputError": "schedlab.core.errors",
    "Result": "schedlab.core.study",
    "symmetric": "schedlab.core.policy.decisions",
    "Trace": "schedlab.traces.trace",
    "compare": "schedlab.evidence.comparison",
    "plot_comparison": "schedlab.evidence.plots",
    "plot_frontier": "schedlab.evidence.plots",
    "plot_gantt": "schedlab.evidence.gantt",
    "plot_timeline": "schedlab.evidence.timeline",
    "latex_table": "schedlab.evidence.latex",
    "Tuning": "schedlab.experiments.tuning",
    "tune": "schedlab.experiments.tuning",
    "Benchmark": "schedlab.evidence.ranking",
    "Dial": "schedlab.evidence.methods",
    "Goal": "schedlab.evidence.methods",
    "Suite": "schedlab.evidence.suite",
    "Tuner": "schedlab.experiments.tuner",
    "benchmark": "schedlab.experiments.benchmarking",
    "suite_for": "schedlab.experiments.suites",
    "cached": "schedlab.experiments.cache",
    "cached_map": "schedlab.experiments.cache",
    "run_experiment": "schedlab.experiments.experiment",
    "load": "schedlab.experiments.loading",
    "simulate": "schedlab.experiments.studies",
    "sweep": "schedlab.experiments.sweeping",
}
_PACKAGES = (
    "admission",
    "backfilling",
    "consolidation",
    "evidence",
    "green",
    "preference",
    "telemetry",
    "workflows",
    "workloads",
)
__all__ = [
    "Benchmark",
    "Dial",
    "Goal",
    "InputError",
    "Result",
    "Suite",
    "Trace",
    "Tuner",
    "Tuning",
    "benchmark",
    "cached",
    "cached_map",
    "compare",
    "latex_table",
    "load",
    "plot_comparison",
    "plot_frontier",
    "plot_gantt",
    "plot_timeline",
    "run_experiment",
    "simulate",
    "suite_for",
    "sweep",
    "symmetric",
    "tune",
]


def __getattr__(name: str) -> Any:
    if name in _PACKAGES:
        return import_module(f"schedlab.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'schedlab' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, *_PACKAGES]
