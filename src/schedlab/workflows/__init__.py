"""Workflows: what task graphs are like, and how to order them, scale for them and save energy.

`help(schedlab.workflows.Options)` lists the options of a run.
"""

from schedlab.traces.tables.task_rows import from_tasks
from schedlab.workflows import planners, policies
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
