"""Trace-driven datacenter scheduling: write a policy, replay a trace, and compare it fairly.

From a shell, `schedlab new backfilling mine` writes a policy and an experiment into the folder
`mine`, and prints the commands that run them. From Python, there are four steps.

First, load a trace, by its path or its name in the catalog (`schedlab describe --help` lists the
names). A catalog trace is downloaded once. Without a network you get a synthetic one, and every
result says so.

    import schedlab

    log = schedlab.load("kth-sp2")

Second, write a policy. It is a function of one *view*, a named tuple of what it may know. Any
further arguments are its parameters. This one predicts a batch job's runtime, and
`help(schedlab.backfilling.Submission)` describes its view.

    def guess(job, share=1.0):
        return share * job.past_run_s[-3:].min() if len(job.past_run_s) else job.request_s

Third, run it once. The first run of a study compiles its engine, which takes some seconds.

    result = schedlab.simulate("backfilling", log, predictor=guess)
    print(result.metrics["mean_wait_s"])

Fourth, rank it among the study's tuned rivals. Its parameter is searched in the range `dial` on
some of the data, and all methods are judged on the rest.

    print(schedlab.benchmark("backfilling", predictor=guess, dial=(0.5, 2)))

Each study's help gives its decisions, views, metrics and tables.

- `help(schedlab.backfilling)`: batch jobs on a cluster.
- `help(schedlab.consolidation)`: VMs on few hosts.
- `help(schedlab.admission)`: which deployments a cluster accepts.
- `help(schedlab.preference)`: many-task applications on several platforms.
- `help(schedlab.green)`: a cluster's tasks on few machines.
- `help(schedlab.workflows)`: task graphs, autoscalers and planners.

`sweep` runs a grid of options, `compare` gives paired intervals for its table, and
`run_experiment` does both from a file. `help(schedlab.workloads)` is about synthetic workloads,
and `help(schedlab.telemetry)` about machine metrics.

The names in the `__all__` of these packages are public. The rest may change.
"""

import sys
from pathlib import Path

import lazy_loader

__version__ = "0.3.0"

if sys.platform == "win32":
    # The command imports this first, and should end without a traceback.
    _Refusal = SystemExit if Path(sys.argv[0]).stem in ("schedlab", "-m") else ImportError
    raise _Refusal("schedlab runs on Linux and macOS. On Windows, use it inside WSL: wsl --install")

# The names are in __init__.pyi, so that `schedlab --help` does not wait for pandas and numba.
__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
_packages = {path.name for path in Path(__file__).parent.iterdir()}
__all__ = [name for name in _names if name not in _packages]
