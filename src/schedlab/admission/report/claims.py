"""The published claims about admission, and the tests that we hold them to.

The thesis is about history, so the replay of a trace decides each claim. The model is synthetic and
its constants are recalled, so its estimates only stand beside those.

Each statistic is a gap in utilisation at the SLA, so that no policy wins by failing more often.
`hoeffding` is on neither side of the claim about variance. Its formula has no variance, but the
bounds in it are worked out from the forecast variances.
"""

from schedlab.evidence.claims import Claim, Effect

RECALLED_THRESHOLD = 8864  # that met the SLA for Dierks et al.; unconfirmed, so it is no control
RECALLED_GAIN = 0.6732 - 0.5045  # of their second-moment policy over that threshold, likewise

_UNIT = "batch of runs"
_CLEARLY_HIGHER, _HIGHER = Effect(none=0, matters=0.05), Effect(none=0, matters=0.01)
MODEL = "the model"
_ON_THE_MODEL = (
    "{main} of the cluster on a replay{so}<, {a laxer SLA} there if ten times as many scale-outs "
    "may fail>, and {the model} on a synthetic model; the interval is over arrivals of one trace's "
    "tenants, and says nothing of other tenants"
)

BAYESIAN = Claim(
    id="admission-1",
    text="Bayesian policies reach clearly higher utilisation than the greedy one",
    published="no figure",
    statistic="utilisation of cantelli less that of threshold, at an equal failure rate",
    unit=_UNIT,
    test=_CLEARLY_HIGHER,
    finding=f"Against a threshold that fails as often, Cantelli's rule gains {_ON_THE_MODEL}",
    shown=".1%",
    effect="Bayesian policy: more of the cluster in use",
)
VARIANCE = Claim(
    id="admission-2",
    text="Policies that use the variance beat those that do not",
    published="no figure",
    statistic="utilisation of cantelli less that of mean, at an equal failure rate",
    unit=_UNIT,
    test=_HIGHER,
    finding=f"Against a forecast of the mean alone, Cantelli's rule gains {_ON_THE_MODEL}",
    shown=".1%",
    effect="Using the variance: more in use",
)
INFORMATION = Claim(
    id="admission-3",
    text="Extra information raises utilisation further",
    published="no figure",
    statistic="utilisation that 5 pseudo-observations add to cantelli, at an equal failure rate",
    unit=_UNIT,
    test=_HIGHER,
    finding=f"Five observations of each newcomer, which hindsight draws from its whole history, "
    f"gain {_ON_THE_MODEL}",
    shown=".1%",
    effect="Extra information, by hindsight: more in use",
)
CONCENTRATION = Claim(
    id="admission-4",
    text="The Hoeffding and Bernstein policy clearly beats the greedy one on utilisation",
    published="no figure, and only of the Bayesian policies together",
    statistic="utilisation of hoeffding-bernstein less that of threshold, at an equal failure rate",
    unit=_UNIT,
    test=_CLEARLY_HIGHER,
    finding=f"Against a threshold that fails as often, the tighter bound gains {_ON_THE_MODEL}",
    shown=".1%",
    origin="ours",
    effect="Hoeffding and Bernstein: more in use",
)

# Each claim's pairs of methods: the main pair, and then its other interpretations.
COMPARISONS = {
    BAYESIAN: [("cantelli", "threshold"), ("mean", "threshold")],
    VARIANCE: [("cantelli", "mean"), ("bernstein", "mean")],
    INFORMATION: [(f"cantelli+{count}", "cantelli") for count in (5, 1, 50)],
    CONCENTRATION: [
        (policy, "threshold") for policy in ("hoeffding-bernstein", "hoeffding", "bernstein")
    ],
}
