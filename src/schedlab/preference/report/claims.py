"""The published claims about preferences, and the tests that we hold them to.

The source gives no figures, so the thresholds are ours. Each claim is measured on Lotaru, and is
reproduced only if its test also passes on Gavel and under our other interpretations. The unit of
every interval is the program (see `programs`).

An application's *spread* is its time for a task on its slowest platform over that on its fastest.
The first two claims are measured on the hardware alone, and also with the systems' delays.
"""

from schedlab.evidence.claims import Claim, Difference, Magnitude

WIDELY = Magnitude(1.5)

PLATFORM_MATTERS = Claim(
    id="preference-1",
    text="The system and its hardware change an application's performance substantially",
    published="in words",
    statistic="geometric mean of runtime on the slowest machine over that on the fastest",
    unit="program",
    test=Magnitude(1.5),
)
APPLICATIONS_DIFFER = Claim(
    id="preference-2",
    text="The effect differs widely between applications",
    published="in words",
    statistic="90th over 10th percentile of applications' slowest-to-fastest ratios",
    unit="program",
    test=WIDELY,
)
# Measured for `throughput` with turns. Other interpretations: `affinity`, and order of arrival.
PREFERENCES_WIN = Claim(
    id="preference-3",
    text="Preferences that reflect both beat scheduling without them, and by CPU specification "
    "alone",
    published="in words",
    statistic="reduction in makespan by throughput preferences, against the better of none and cpu",
    unit="program, with the mixes that it is in",
    test=Difference(no_effect=0, matters=0.05),
)
# Gavel records no use of resources. The interpretations are those of `resource_use.features`.
# Effects are ranked, so that no single application decides the test.
USE_EXPLAINS = Claim(
    id="preference-4",
    text="The effect depends on the application's use of resources",
    published="in words",
    statistic="share of the variance between applications, in the rank of each machine's effect, "
    "that their use of CPU, memory and I/O explains",
    unit="program",
    test=Difference(no_effect=0, matters=0.1),
)
LONG_TASK_S = 60  # that claim is also tested on longer tasks alone, where starting up counts less
