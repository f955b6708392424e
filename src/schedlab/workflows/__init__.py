"""Workflows: what task graphs are like, and how to order them, scale for them and save energy.

A trace is `wfinstances`, a file in WfFormat or DAX, or what `from_tasks` builds.
`help(schedlab.workflows.Machines)` shows how to describe machines of different speeds.

`schedlab new workflows` writes a policy to start from. `help(schedlab.workflows.Options)`
lists the options of a run. These take a policy, which is a function of the view that is named.

- `order`, of a `Task`: which ready task starts first.
- `autoscaler`, of a `Cluster`: how many cores to supply.
- `placement`, of an `Offer`: which machine a ready task gets.
- `planner`, of a `Problem`: a machine for every task, beforehand.

A run has these metrics.

- `tasks`, `workflows`: how many ran.
- `makespan_s`, `lower_bound_s`: from the first arrival to the last end, and what nothing can beat.
- `critical_path_s`: the longest of any workflow.
- `mean_wait_s`: of a task, from ready to start.
- `mean_makespan_s`, `mean_slowdown`: of a workflow. Slowdown is makespan over critical path.
- `mean_supply_cores`, `core_hours`: what was switched on.
- `shortfall`, `surplus`: demand above supply, and the reverse, as shares of the cores.
- `shortfall_normalised`, `surplus_normalised`: the same as shares of the demand, and of the supply.
- `time_short`, `time_surplus`: the shares of the time with each.
- `instability`: the share of decisions at which supply and demand moved in opposite directions.
- `energy_kwh`, `energy_with_idle_kwh`: of busy cores, and of idle ones too. `power_assumed` says
  whether the watts are our assumption.
- `cost`, `rental_cost`: for the cores that tasks held, and for whole machines while in use.
- `data_moved_mb`: over all dependencies between two machines.
- `planned_makespan_s`: what the planner expected.

Its tables are `tasks` and `workflows`. With an autoscaler there is also `decisions`, and on
heterogeneous machines `machines`.
"""

from schedlab.core.help_text import document_fields
from schedlab.traces.tables.task_rows import from_tasks
from schedlab.workflows import planners, policies, views
from schedlab.workflows.building import combine, select
from schedlab.workflows.characterisation import annotate, characterise, hurst
from schedlab.workflows.export import export_wta
from schedlab.workflows.hardware import Machines
from schedlab.workflows.options import Options
from schedlab.workflows.plans import evaluate
from schedlab.workflows.simulation import STUDY, simulate
from schedlab.workflows.taskflow import static_energy
from schedlab.workflows.views import Cluster, Offer, Pending, Problem, Task

__all__ = [
    "STUDY",
    "Cluster",
    "Machines",
    "Offer",
    "Options",
    "Pending",
    "Problem",
    "Task",
    "annotate",
    "characterise",
    "combine",
    "evaluate",
    "export_wta",
    "from_tasks",
    "hurst",
    "planners",
    "policies",
    "select",
    "simulate",
    "static_energy",
]

document_fields(views)
