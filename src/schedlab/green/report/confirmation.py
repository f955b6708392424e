"""The main estimates once more, by the same trials, on another stretch of the trace."""

from typing import Any, NamedTuple

import pandas as pd

import schedlab
from schedlab.evidence import Estimate
from schedlab.green import clustering
from schedlab.green.options import Options
from schedlab.green.report import analysis, claims, profile, trials
from schedlab.traces.trace import Trace

_PLACEMENTS = {"ward": "clustered", "kmeans": "clustered-kmeans"}


class Confirmation(NamedTuple):
    silhouette: Estimate
    silhouette_over_kmeans: Estimate
    cost: Estimate
    saving: Estimate  # over first fit
    saving_without_clusters: Estimate
    saving_over_kmeans: Estimate


def confirm(trace: Trace, design: list[trials.Trial]) -> Confirmation:
    logarithmic, batch_s = claims.INTERPRETATIONS[claims.MAIN]
    jobs, count = profile.jobs(trace), Options().job_groups
    silhouettes, costs, energy = {}, {}, {}

    def replayed(options: dict[str, Any], groupings: Any = None) -> pd.DataFrame:
        calls = [
            (trace, options, t.order_seed, *((t.seed, groupings[n]) if groupings else ()))
            for n, t in enumerate(design)
        ]
        return pd.DataFrame(
            map(trials.held_out, schedlab.cached_map(trials.energy_per_work, calls), design),
            range(len(design)),
        )

    for method, placement in _PLACEMENTS.items():
        learnt = schedlab.cached_map(
            trials.learn, [(trace, trial, method, logarithmic, count) for trial in design]
        )
        calls = [(trace, trial, jobs, groups) for trial, groups in zip(design, learnt, strict=True)]
        silhouettes[method] = pd.DataFrame(schedlab.cached_map(trials.job_silhouettes, calls))
        quarters = ((clustering.job_shapes(trace, t.first_share), t.seed) for t in design)
        only = range(count, count + 1)
        costs[method] = [trials.distances(q, method, logarithmic, only, s) for q, s in quarters]
        energy[method] = replayed({"placement": placement, "batch_s": batch_s}, learnt)
    first_fit = replayed({"placement": "first-fit"})
    no_clusters = replayed({"placement": "clustered", "machine_groups": 1, "batch_s": batch_s})
    return Confirmation(
        analysis.crossed_mean(silhouettes["ward"]),
        analysis.crossed_mean(silhouettes["ward"] - silhouettes["kmeans"]),
        analysis.cost_ratio(costs["ward"], costs["kmeans"]),
        analysis.saving(energy["ward"], first_fit),
        analysis.saving(no_clusters, first_fit),
        analysis.saving(energy["ward"], energy["kmeans"]),
    )
