"""The published claims about generated workloads, and the tests that we hold them to.

Models are developed against the training half of `assessment.hold_out`, and judged on the other.
Real periods differ, so a model's distance from held-out data is set against that of its own
training data. The characteristics are those of `characteristics.distributions`; a sequencing trace
is dealt into folds, which says nothing of its arrivals, so there they are left out.

Each held-out piece meets a generated sample of its own, so an interval over pieces covers the
generator's randomness. The samples have `SAMPLE_SIZES`, large so that chance does not count against
the model; for jobs, samples as large as the training half are a second interpretation. Batch logs
are many enough to be the unit, and the other claims are answered for each trace. The naive model is
the null.

A large sample's excess varies by about 0.002 from seed to seed, and by 0.003 to 0.009 from piece to
piece, so a few draws suffice. One of a sequencing trace's own size varies by 0.03, and is drawn 20
times as often. With fewer draws, a verdict could depend on the seed.

Whether policies rank alike on generated work is judged by the studies of those policies.
"""

from dataclasses import replace

from schedlab.evidence.claims import Claim, Margin

MARGIN = 0.05  # of Kolmogorov-Smirnov distance
SAMPLE_SIZES = {"vm-cpu": 5_000, "jobs": 100_000}
SAMPLES = {"quick": 1, "default": 10, "full": 40}  # large ones for a trace, at least one a piece

# The schedulers that are run on real and on generated workloads.
POLICIES = {
    "overload": ["thr:0.6", "thr:0.8", "thr:1", "iqr:1.5", "mad:2.5", "lr:1.2"],
    "select": ["mmt", "mc"],
}
PREDICTORS = ["request", "tsafrir:2", "trust:0.5", "perfect"]

# Our own aims for generated over real: the lowest and the highest ratio.
AIMS = {
    "energy_kwh": (0.95, 1.05),
    "migrations": (0.85, 1.15),
    "offered_load": (0.95, 1.05),
    "mean_wait_s": (1 / 1.5, 1.5),
}
MIN_TAU = 0.8

GENOMICS = "mason"  # the log that is nearest to the thesis's own, and long enough to test arrivals

VM_USE = Claim(
    id="workloads-1",
    text="The VM model generates CPU use distributed like the trace",
    published="no figure",
    statistic="KS distance from held-out data beyond the training data's, at the worst "
    "characteristic",
    unit="held-out day and seed",
    test=Margin(high=MARGIN),
    finding="On PlanetLab, the thesis's kind of trace, our own model lies {main} further from "
    f"held-out days than real days do, where we allow {MARGIN} and independent samples have "
    "{null}"
    "<; on Google's VMs it is {google-vms}>"
    "<, on 24 of Bitbrains {bitbrains}><, and on 100 of Bitbrains {bitbrains-100}>",
    shown=".3f",
)
SEQUENCING = replace(
    VM_USE,
    id="workloads-2",
    text="The sequencing model generates work distributed like the trace",
    unit="held-out week or fold, and seed",
    finding="Our model lies {main} further from held-out sequencing work than real work does, "
    f"where we allow {MARGIN} and a naive model has {{null}}<; that is on Mason, which is also "
    "the new data, and on two short pipelines it is {nextflow-eager} and {nextflow-methylseq}, "
    "where the naive model has {nextflow-eager, naive} and {nextflow-methylseq, naive}>",
)
BATCH_LOGS = replace(
    VM_USE,
    id="workloads-3",
    text="The same framework fits general batch logs",
    unit="log",
    finding="Over the logs, our model lies {main} further from held-out periods than real periods "
    f"do, where we allow {MARGIN} and a naive model has {{null}}<; on the logs that no design had "
    "seen it is {the new logs}>",
    origin="ours",
)
