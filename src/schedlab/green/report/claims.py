"""The published claims about clustering and green placement, and the tests that we hold them to.

The source gives no figures, so each threshold is ours. Nothing is tuned: the numbers of groups are
those of its authors' code, and all else is the default of `Options`.

The main interpretation is the whole method: groups, matching, ratio fit and batches, with jobs
clustered on the logarithms of their requests. `INTERPRETATIONS` has the others. Estimates are means
over trials and held-out windows (see `trials`), and their intervals cover both. Neighbouring
trials overlap, so they count as four blocks.
"""

from schedlab.evidence.claims import Claim, Difference, Magnitude

SOURCE_DAYS = 28  # whole days of the 29 that the source speaks of
BATCH_S = 10.0
MAIN = "whole method"
# For each: whether jobs are clustered on logarithms, and the batching window.
INTERPRETATIONS = {
    MAIN: (True, BATCH_S),
    "without batches": (True, 0.0),
    "on plain requests": (False, BATCH_S),
}
CANDIDATE_GROUPS = range(2, 11)  # what someone would try who did not know the number of groups
_UNIT = "block of trials, crossed with held-out window"

CLEAR_GROUPS = Claim(
    id="green-1",
    text="Jobs and machines fall into a few clear groups",
    published="in words; 5 groups of jobs and 3 of machines",
    statistic="mean silhouette of Ward's groups of jobs",
    unit=_UNIT,
    test=Magnitude(0.5),
)
SIMILAR_TASKS = Claim(  # entered as green-1-batches
    id="green-1",
    text="A job's tasks are alike enough to batch",
    published="in words",
    statistic="share of tasks, in jobs of several, within 10% of their job's median request",
    unit="job",
    test=Magnitude(0.9),
)
HIERARCHY_SAVES = Claim(
    id="green-2",
    text="Hierarchical clustering serves better than k-means",
    published="in words",
    statistic="saving in energy per unit of work of clustered over clustered-kmeans",
    unit=_UNIT,
    test=Magnitude(0.01, no_effect=0),
)
HIERARCHY_SEPARATES = Claim(  # entered as green-2-silhouette
    id="green-2",
    text="Hierarchical clustering separates jobs better than k-means",
    published="in words",
    statistic="mean silhouette of Ward's groups of jobs minus that of k-means",
    unit=_UNIT,
    test=Magnitude(0.02, no_effect=0),
)
CLUSTERED_SAVES = Claim(
    id="green-3",
    text="Cluster-matched best fit saves energy over first fit and round robin",
    published="in words",
    statistic="saving in energy per unit of work of clustered, in batches, over first-fit",
    unit=_UNIT,
    test=Magnitude(0.02, no_effect=0),
)
# Counted, not timed, so that every machine gives the same figure. The benchmark has the times.
HIERARCHY_IS_CHEAPER = Claim(
    id="green-4",
    text="Hierarchical clustering is more efficient to compute than k-means",
    published="in words",
    statistic="distances computed by Ward's method over those by ten starts of k-means, on jobs",
    unit="block of trials",
    test=Difference(no_effect=1, matters=0.8),
)
