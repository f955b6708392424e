"""The published claims about admission, and the tests that we hold them to.

Each statistic is a gap in utilisation at the SLA, so that no policy wins by failing more often.
`hoeffding` is on neither side of the claim about variance. Its formula has no variance, but the
bounds in it are worked out from the forecast variances.
"""

from schedlab.evidence.claims import Claim, Difference, Magnitude

RECALLED_THRESHOLD = 8864  # that met the SLA for Dierks et al.; unconfirmed, so it is no control
RECALLED_GAIN = 0.6732 - 0.5045  # of their second-moment policy over that threshold, likewise

_UNIT = "batch of runs"
CLEARLY_HIGHER = Magnitude(0.05, no_effect=0)
_HIGHER = Difference(no_effect=0, matters=0.01)

BAYESIAN = Claim(
    id="admission-1",
    text="Bayesian policies reach clearly higher utilisation than the greedy one",
    published="in words",
    statistic="utilisation of cantelli less that of threshold, at an equal failure rate",
    unit=_UNIT,
    test=CLEARLY_HIGHER,
)
VARIANCE = Claim(
    id="admission-2",
    text="Policies that use the variance beat those that do not",
    published="in words",
    statistic="utilisation of cantelli less that of mean, at an equal failure rate",
    unit=_UNIT,
    test=_HIGHER,
)
INFORMATION = Claim(
    id="admission-3",
    text="Extra information raises utilisation further",
    published="in words",
    statistic="utilisation that 5 pseudo-observations add to cantelli, at an equal failure rate",
    unit=_UNIT,
    test=_HIGHER,
)
CONCENTRATION = Claim(
    id="admission-4",
    text="The Hoeffding and Bernstein policy clearly beats the greedy one on utilisation",
    published="in words, of the Bayesian policies together",
    statistic="utilisation of hoeffding, the better bound in the pilot, less that of threshold, "
    "at an equal failure rate",
    unit=_UNIT,
    test=CLEARLY_HIGHER,
)

# Each claim's pairs of methods: the main pair, and then its other interpretations.
COMPARISONS = {
    BAYESIAN: [("cantelli", "threshold"), ("mean", "threshold")],
    VARIANCE: [("cantelli", "mean"), ("bernstein", "mean")],
    INFORMATION: [(f"cantelli+{count}", "cantelli") for count in (5, 1, 50)],
    CONCENTRATION: [("hoeffding", "threshold"), ("bernstein", "threshold")],
}
