"""Cluster admission: fill a cluster with deployments, and still have room when they grow.

Without a trace it runs a generative model. A trace is `alibaba-dlrm`, or a CSV file with a row for
each VM: `deployment`, `start`, `end` and `cores`.

`schedlab new admission` writes a policy to start from. `help(schedlab.admission.Options)`
lists the options of a run. These take a policy, which is a function of the view that is named.

- `policy`, of an `Arrival`: whether to admit a deployment.

A run has these metrics.

- `utilization`: active cores as a share of the capacity, averaged over time and runs.
- `failure_rate`: the share of the admitted deployments' requests for more cores that fail.
- `utilization_low`, `utilization_high`, `failure_rate_low`, `failure_rate_high`: 95% intervals
  over runs, if there are several. Failures come in bursts, so with few `runs_with_failures` the
  interval is too narrow.
- `arrivals`, `admitted`, `scale_outs`, `failures`: totals.

Its tables are `runs`, with a row for each, and `load`, the mean utilisation over time.
"""

from schedlab.admission import policies, views
from schedlab.admission.fitting import fit_priors, split
from schedlab.admission.options import Options, Priors
from schedlab.admission.simulation import STUDY, simulate
from schedlab.admission.views import Arrival
from schedlab.core.help_text import document_fields

__all__ = ["STUDY", "Arrival", "Options", "Priors", "fit_priors", "policies", "simulate", "split"]

document_fields(views)
