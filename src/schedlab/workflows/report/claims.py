"""The published claims about workflows, the tests that we hold them to, and their design.

Nothing is tuned: every policy runs with its defaults. The statistics are computed in `comparisons`.
The thesis's abstract only raises the questions of the first three claims, so their wording is ours.
The figures of the last two are from its paper on TaskFlow, and are ranges over workloads.

The trace is the unit of each main interval. Traces of one domain differ nearly as much as domains
do, so more draws of one trace say little about its domain. Applications cannot be the unit, since
only the scientific traces name them.
"""

from dataclasses import replace

from schedlab.evidence.claims import Claim, Effect

DOMAIN = {
    "wfinstances": "science",
    "wta-pegasus": "science",
    "wta-askalon": "engineering",
    "wta-shell": "industry",
    "alibaba-2018": "industry",
    "wta-askalon-ee2": "engineering",
    "wta-galaxy": "engineering",  # biological engineering, as the archive files it
}
MACHINE_CORES = 16  # which holds the widest task of any trace
HEADROOM = 10  # the most that an autoscaler can supply, over the mean load
TASKFLOW_LOAD = 0.4
# A draw of these has millions of tasks, and two draws order under 3% of the pairs of autoscalers
# differently. In the other traces it is 16-25%, so those get more draws.
LARGE = ("wta-askalon", "wta-shell")
CROSSED_DRAWS = 3  # at most, below full scale: the interaction varies far more between traces

DOMAINS_DIFFER = Claim(
    id="workflows-1",
    text="Workflow characteristics differ by domain",
    published="no figure",
    statistic="Kolmogorov-Smirnov distance between traces of two domains, less that between traces "
    "of one; mean over tasks, mean runtime, critical path in time and in tasks, and parallelism",
    unit="trace",
    test=Effect(none=0, matters=0.1),
    finding="The Kolmogorov-Smirnov distance between traces of two domains, less that between "
    "traces of one, is {main}{so}",
    origin="ours",
    effect="Workflows differ more between domains",
)
# Ranked by normalised shortfall plus normalised surplus.
RANKINGS_DIFFER = Claim(
    id="workflows-2",
    text="Autoscalers rank differently in different domains",
    published="no figure",
    statistic="share of pairs of autoscalers that traces of two domains order differently, less "
    "that share for traces of one domain",
    unit="trace",
    test=Effect(none=0, matters=0.1),
    finding="Traces of two domains order {traces of two domains} of the pairs of autoscalers "
    "differently beyond chance, and that share less the same for one domain is {main}{so}",
    shown=".1%",
    origin="ours",
    effect="Autoscalers' order differs more between domains",
)
POLICIES_INTERACT = Claim(
    id="workflows-3",
    text="Allocation and provisioning policies interact",
    published="no figure",
    statistic="root mean square of the interaction of allocation policy and autoscaler in the "
    "logarithm of mean slowdown, as far as it recurs between draws; mean of the traces",
    unit="trace",
    test=Effect(none=0, matters=0.05),
    finding="The interaction moves slowdown by {main} in the mean trace{so}, but by {without "
    "conpaas} without conpaas, the one autoscaler that, in our version, lags far behind demand",
    shown=".1%",
    origin="ours",
    effect="Allocation and one autoscaler: interaction",
)
# Both savings are without idle power.
STATIC_SAVING = Claim(
    id="workflows-4",
    text="Slack saves energy, in a static analysis",
    published="by 4.24-47.00%, in the TaskFlow paper",
    statistic="share of energy that TaskFlow saves on unlimited cores, mean of the traces",
    unit="trace",
    test=Effect(none=0, matters=0.01, size=(0.0424, 0.47)),
    finding="On unlimited cores TaskFlow saves {main} in the mean trace{so}, and from {least} to "
    "{most} by trace, where 4.24% to 47% was published",
    shown=".1%",
    effect="Slowing tasks: less energy, on unlimited cores",
)
SIMULATED_SAVING = replace(
    STATIC_SAVING,
    id="workflows-5",
    text="Slack saves energy, in simulation",
    published="by 0.1-13.6%, in the TaskFlow paper",
    statistic="share of energy that TaskFlow saves against filling the fast pool first at 40% "
    "load, mean of the traces",
    test=Effect(none=0, matters=0.01, size=(0.001, 0.136)),
    finding="At 40% load TaskFlow saves {main} in the mean trace{so}, and from {least} to {most} "
    "by trace, where 0.1% to 13.6% was published",
    effect="Slowing tasks: less energy, in simulation",
)

# Two questions of our own. The best planner for an application is chosen on the first half of the
# platforms, and set against HEFT on the second.
PLANNERS = ("heft", "cpop", "min-min", "max-min")
PLATFORMS = {"quick": 2, "default": 12, "full": 160}
BANDWIDTHS_MB_PER_S = (1000, 100, 10, 1)
