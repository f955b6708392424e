"""Preference-based scheduling: many-task applications share clusters, grids and clouds.

A trace has each application's runtimes on each kind of machine, as `gavel` and `lotaru` do. A CSV
file needs `application`, `platform` and `runtime_s`. A file of platforms has the fields of a
`Testbed`.

`schedlab new preference` writes a policy to start from. `help(schedlab.preference.Options)`
lists the options of a run. These take a policy, which is a function of the view that is named.

- `preference`, of an `Application`: its score for each platform.
- `scheduler`, of a `Round`: the cores that each application gets on each platform.

A run has these metrics.

- `makespan_s`, `throughput_per_h`, `total_tasks`: over all `applications`.
- `lower_bound_s`, `gap`: the optimum of a linear programme without delays, and the makespan's
  excess as a fraction of it.
- `mean_slowdown`, `max_slowdown`: an application's time from arrival to finish, over the time that
  it would take on all the cores.
- `fairness`: Jain's index of the slowdowns, which is 1 if they are equal.
- `cost`: in the currency of the prices.
- `aggregated`: whether tasks were simulated as a flow, and not one by one.

Its tables are `applications`, `pairs` of application and platform, and `allocation` over time.
"""

from schedlab.core.help_text import document_fields
from schedlab.preference import policies, views
from schedlab.preference.options import Options, Platform, Testbed
from schedlab.preference.simulation import STUDY, simulate
from schedlab.preference.views import Application, Round

__all__ = [
    "STUDY",
    "Application",
    "Options",
    "Platform",
    "Round",
    "Testbed",
    "policies",
    "simulate",
]

document_fields(views)
