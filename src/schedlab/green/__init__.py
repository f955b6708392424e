"""Green placement: fill few of a cluster's machines with its tasks, and let the others sleep.

A trace is `google-2011`, or a folder of tasks and machines in that layout. A task has a *run* for
each time that the trace schedules it.

`schedlab new green` writes a policy to start from. `help(schedlab.green.Options)`
lists the options of a run. These take a policy, which is a function of the view that is named.

- `placement`, of a `Candidate`: the cost of putting a task on a machine.

A run has these metrics.

- `energy_kwh`: an estimate, since the trace's sizes are normalised. The power model is applied to
  `on_cpu_h`, `used_cpu_h` and `woken_cpu`.
- `lower_bound_kwh`: the least energy for the same work, if tasks and machines could be cut freely.
- `work_done`: CPU time served, as a share of that offered. Compare energy only where it is equal.
- `mean_wait_s`, `max_wait_s`: beyond the recorded start.
- `mean_machines_on`, `wakes`: how many machines were on, and how often one was woken.
- `evictions`: those caused by a machine's removal.
- `peak_load`: the most ever requested of one machine, as a multiple of its size.
- `tasks`, `never_scheduled`: all tasks, and those without a run, which are not replayed.
- `runs`: the sum of `finished`, `running`, `displaced` (evicted, and still waiting) and `unplaced`.
- `unplaced`: runs never started: `too_large`, `without_request`, `without_machine` or left waiting.

Its tables are `intervals`, with a row for each five minutes, and `runs`.
"""

from schedlab.core.help_text import document_fields
from schedlab.green import policies, views
from schedlab.green.options import Options
from schedlab.green.simulation import STUDY, simulate
from schedlab.green.views import Candidate

__all__ = ["STUDY", "Candidate", "Options", "policies", "simulate"]

document_fields(views)
