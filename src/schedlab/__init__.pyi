# The public names. Type checkers read them here, and lazy_loader imports each on first use.
from . import admission as admission
from . import backfilling as backfilling
from . import consolidation as consolidation
from . import evidence as evidence
from . import green as green
from . import preference as preference
from . import telemetry as telemetry
from . import workflows as workflows
from . import workloads as workloads
from .core.errors import InputError as InputError
from .core.policy.decisions import symmetric as symmetric
from .core.study import Result as Result
from .evidence.comparison import compare as compare
from .evidence.gantt import plot_gantt as plot_gantt
from .evidence.latex import latex_table as latex_table
from .evidence.methods import Dial as Dial
from .evidence.methods import Goal as Goal
from .evidence.plots import plot_comparison as plot_comparison
from .evidence.plots import plot_frontier as plot_frontier
from .evidence.ranking import Benchmark as Benchmark
from .evidence.suite import Suite as Suite
from .evidence.timeline import plot_timeline as plot_timeline
from .experiments.benchmarking import benchmark as benchmark
from .experiments.cache import cached as cached
from .experiments.cache import cached_map as cached_map
from .experiments.experiment import run_experiment as run_experiment
from .experiments.loading import load as load
from .experiments.studies import simulate as simulate
from .experiments.suites import suite_for as suite_for
from .experiments.sweeping import sweep as sweep
from .experiments.tuner import Tuner as Tuner
from .experiments.tuning import Tuning as Tuning
from .experiments.tuning import tune as tune
from .traces.trace import Trace as Trace

__version__: str
