"""The published claims about workflows, the tests that we hold them to, and their design.

Nothing is tuned: every policy runs with its defaults. The first three claims are made in words, so
their thresholds are ours. The statistics are computed in `comparisons`.

The trace is the unit of each main interval. Traces of one domain differ nearly as much as domains
do, so more draws of one trace say little about its domain.
"""

from schedlab.evidence.claims import Claim, Difference, Magnitude

DOMAIN = {
    "wfinstances": "science",
    "wta-pegasus": "science",
    "wta-askalon": "engineering",
    "wta-shell": "industry",
    "alibaba-2018": "industry",
}
MACHINE_CORES = 16  # which holds the widest task of any trace
HEADROOM = 10  # the most that an autoscaler can supply, over the mean load
FIXED_LOAD, TASKFLOW_LOAD = 0.7, 0.4
# A draw of these has millions of tasks, and two draws order under 3% of the pairs of autoscalers
# differently. In the other traces it is 16-25%, so those get more draws.
LARGE = ("wta-askalon", "wta-shell")
CROSSED_DRAWS = 3  # at most, below full scale: the interaction varies far more between traces

DOMAINS_DIFFER = Claim(
    id="workflows-1",
    text="Workflow characteristics differ by domain",
    published="in words",
    statistic="Kolmogorov-Smirnov distance between traces of two domains, less that between traces "
    "of one; mean over tasks, mean runtime, critical path in time and in tasks, and parallelism",
    unit="trace",
    test=Magnitude(0.1, no_effect=0),
)
# Ranked by normalised shortfall plus normalised surplus. Also to hold when ranked by slowdown, and
# between each two domains.
RANKINGS_DIFFER = Claim(
    id="workflows-2",
    text="Autoscalers rank differently in different domains",
    published="in words",
    statistic="share of pairs of autoscalers that traces of two domains order differently, less "
    "that share between two draws of one trace",
    unit="trace",
    test=Magnitude(0.1, no_effect=0),
)
# This and the next two are also to hold in each trace.
POLICIES_INTERACT = Claim(
    id="workflows-3",
    text="Allocation and provisioning policies interact",
    published="in words",
    statistic="root mean square of the interaction of allocation policy and autoscaler in the "
    "logarithm of mean slowdown, as far as it recurs between draws; mean of the traces",
    unit="trace",
    test=Magnitude(0.05, no_effect=0),
)
# Both savings are without idle power. This one cannot be negative, so its test is the published
# range's lower end.
STATIC_SAVING = Claim(
    id="workflows-4",
    text="Slack saves energy, in a static analysis",
    published="by 4.24-47.00%",
    statistic="share of energy that TaskFlow saves on unlimited cores, mean of the traces",
    unit="trace",
    test=Magnitude(0.0424, no_effect=0),
    size=(0.0424, 0.47),
)
SIMULATED_SAVING = Claim(
    id="workflows-5",
    text="Slack saves energy, in simulation",
    published="by 0.1-13.6%",
    statistic="share of energy that TaskFlow saves against filling the fast pool first at 40% "
    "load, mean of the traces",
    unit="trace",
    test=Difference(no_effect=0, matters=0.01),
    size=(0.001, 0.136),
)

# Two questions of our own. The best planner for an application is chosen on the first half of the
# platforms, and set against HEFT on the second.
PLANNERS = ("heft", "cpop", "min-min", "max-min")
PLATFORMS = {"quick": 2, "default": 12, "full": 160}
BANDWIDTHS_MB_PER_S = (1000, 100, 10, 1)
