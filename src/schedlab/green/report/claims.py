"""The published claims about clustering and green placement, and the tests that we hold them to.

The source gives no figures. It calls hierarchical clustering more efficient than k-means, which we
read as cheaper to compute; that it saves more energy is a second reading, of our own. Nothing is
tuned: the numbers of groups are those of its authors' code, and all else has its default.

The main interpretation is the whole method: groups, matching, ratio fit and batches, with jobs
clustered on the logarithms of their requests. `INTERPRETATIONS` has the others. Estimates are means
over trials and held-out windows (see `trials`), and their intervals cover both. Neighbouring
trials overlap, so they count as four blocks.
"""

from schedlab.evidence.claims import Claim, Effect, Margin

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
FIRST_HOURS, DAY_14 = "the first hours", "day 14"

CLEAR_GROUPS = Claim(
    id="green-1",
    text="Jobs and machines fall into a few clear groups",
    published="no figure; a co-author's code has 5 groups of jobs and 3 of machines",
    statistic="mean silhouette of Ward's groups of jobs",
    unit=_UNIT,
    test=Margin(low=0.5),
    finding="The groups of machines have a silhouette of {machines}, and those of jobs {main}, "
    "where we ask for 0.5<; on day 14 those of jobs have {day 14}>",
    origin="ours",
)
SIMILAR_TASKS = Claim(  # entered as green-1-batches
    id="green-1",
    text="A job's tasks are alike enough to batch",
    published="no figure",
    statistic="share of tasks, in jobs of several, within 10% of their job's median request",
    unit="job",
    test=Margin(low=0.9),
    finding="In jobs of several tasks, {main} of the tasks are within a tenth of their job's "
    "median request",
    shown=".2%",
    origin="ours",
)
HIERARCHY_SAVES = Claim(
    id="green-2",
    text="Hierarchical clustering serves better than k-means",
    published="no figure",
    statistic="saving in energy per unit of work of clustered over clustered-kmeans",
    unit=_UNIT,
    test=Effect(none=0, matters=0.01),
    finding="In the first hours, the saving in energy of Ward's groups over those of k-means is "
    "{main}{so}<; on day 14 it is {day 14[]}>",
    shown=".1%",
    origin="ours",
    effect="Hierarchical clusters: less energy than k-means",
)
HIERARCHY_SEPARATES = Claim(  # entered as green-2-silhouette
    id="green-2",
    text="Hierarchical clustering separates jobs better than k-means",
    published="no figure",
    statistic="mean silhouette of Ward's groups of jobs minus that of k-means",
    unit=_UNIT,
    test=Effect(none=0, matters=0.02),
    finding="The silhouette of Ward's groups differs from that of k-means by {main}<, and on day "
    "14 by {day 14}>",
    shown=".3f",
    origin="ours",
)
CLUSTERED_SAVES = Claim(
    id="green-3",
    text="Cluster-matched best fit saves energy over first fit and round robin",
    published="no figure",
    statistic="saving in energy per unit of work of clustered, in batches, over first-fit",
    unit=_UNIT,
    test=Effect(none=0, matters=0.02),
    finding="The method saves {main} of first fit's energy{so}, but its rule for fitting saves "
    "{without clusters} without any clusters<; on day 14, which lacks the standing load, the two "
    "figures are {day 14} and {day 14, without clusters}>",
    shown=".1%",
    effect="Clustered placement: less energy than first fit",
)
# Counted, not timed, so that every machine gives the same figure. The benchmark has the times.
HIERARCHY_IS_CHEAPER = Claim(
    id="green-4",
    text="Hierarchical clustering is more efficient than k-means",
    published="no figure",
    statistic="distances computed by Ward's method over those by ten starts of k-means, on jobs",
    unit="block of trials",
    test=Effect(none=1, matters=0.8),
    finding="In our reading, which counts the distances computed for five groups of jobs, Ward's "
    "method needs {main} times as many as ten starts of k-means< ({day 14} on day 14)>, but "
    "{jobs, trying 2 to 10 groups} times if the number of groups must be found too, and "
    "{machines} times on the machines",
    effect="Hierarchy: less work than k-means, for five groups",
)
