"""The canonical table of a cluster's tasks: one row for each attempt to run a task.

A task that is evicted, fails or is killed may be submitted again, and then has several rows.

- `task`: its job times `TASKS_PER_JOB`, plus its index in the job; `job`
- `submit_s`, `start_s`, `end_s`: within the trace's span. `start_s` is NaN if it never started.
  An attempt that started is a *run*
- `began_before`: it was already running when the trace began, so `start_s` is censored
- `outcome`: one of `OUTCOMES`. With `running` and `pending`, `end_s` is censored
- `machine`: its row in the machines' table, or -1
- `cpu`, `memory`: the request, where the largest machine has 1. NaN if none is given
- `priority`

The trace's `details` give its span as `start_s` and `end_s`. Its `extras` are:

- `machines`: `id`, `platform`, `cpu`, `memory`, and whether it is `up` at the start
- `changes`: `time_s`, `machine`, `up`, for each later arrival or removal of a machine
- `usage`: `task`, `cpu`, `memory`, `cpu_used`, `memory_used`, for the tasks that were measured
"""

import numpy as np

KIND = "tasks"
TASKS_PER_JOB = 1_000_000
OUTCOMES = ("evicted", "failed", "finished", "killed", "lost", "running", "pending")

COLUMNS = {
    "task": np.int64,
    "job": np.int64,
    "submit_s": np.float64,
    "start_s": np.float64,
    "end_s": np.float64,
    "began_before": np.bool_,
    "outcome": np.int8,
    "machine": np.int32,
    "cpu": np.float32,
    "memory": np.float32,
    "priority": np.int8,
}
