"""Backfilling: let later batch jobs start early, as far as their predicted runtimes allow.

A trace is a log of jobs, such as `kth-sp2`, a file in SWF, or the output of Slurm's `sacct`. A CSV
file or a data frame needs `submit_s`, `run_s` and `cores`, and may have `request_s` and `user`.
`help(schedlab.backfilling.Cluster)` shows how to describe nodes, GPUs, watts and priorities.

`schedlab new backfilling` writes a policy to start from. `help(schedlab.backfilling.Options)`
lists the options of a run. These take a policy, which is a function of the view that is named.

- `predictor`, of a `Submission`: how long a job will run.
- `order`, of a `Candidate`: which waiting job goes first, and which are held.
- `placement`, of an `Offer`: which nodes a job gets.
- `scheduler`, of a `State`: which jobs start. It answers as for `Simulation.step`.

A run has these metrics.

- `mean_bounded_slowdown`: the mean of max(1, (wait + run) / max(run, 10 s)).
- `mean_wait_s`, `median_wait_s`, `p95_wait_s`, `p99_wait_s`, `max_wait_s`: time in the queue.
- `recorded_mean_wait_s`, `recorded_median_wait_s`, `recorded_p95_wait_s`: the log's own waits, of
  the `recorded_jobs` that have one.
- `accuracy`: the mean of the smaller of prediction and runtime over the larger.
- `mean_response_s`: from a job's submission to its end.
- `makespan_s`: from the first submission to the last end.
- `utilization`, `gpu_utilization`: work over capacity, during the makespan.
- `offered_load`: work over capacity, between the first and the last submission.
- `jobs`, `too_wide`: the jobs replayed, and those too wide for the machine.
- `corrected_share`, `suspensions`: jobs that outlived their prediction, and that were suspended.
- `fragmented_core_hours`, `fragmented_gpu_hours`: on nodes, what is idle while it would hold a
  waiting job in sum, but not node by node.
- `energy_kwh`, `carbon_kg`: with watts in the cluster, and the option `carbon`.
- `job_carbon_kg`: the emissions above idle, which are all that a schedule can move.

Its tables are `jobs`, and the waits of `users`, `partitions` and `queues`. On nodes there is also
`allocations`, and with watts `power`.
"""

from schedlab.backfilling import policies, views
from schedlab.backfilling.cluster import Cluster
from schedlab.backfilling.options import Options
from schedlab.backfilling.simulation import STUDY, simulate
from schedlab.backfilling.stepping import Simulation, Step
from schedlab.backfilling.views import Candidate, Ended, Offer, State, Submission
from schedlab.core.help_text import document_fields

__all__ = [
    "STUDY",
    "Candidate",
    "Cluster",
    "Ended",
    "Offer",
    "Options",
    "Simulation",
    "State",
    "Step",
    "Submission",
    "policies",
    "simulate",
]

document_fields(views)
