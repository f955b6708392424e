"""The published claims about preferences, and the tests that we hold them to.

The source gives no figures. Three traces are too few to be the unit, so each claim is answered for
each, with the program as the unit (see `programs`).

An application's own slowest machine is always slower than its fastest, even if only by noise. So
the first two claims use its *contrast*: its runtime on the machine that is slowest for the other
programs, over that on their fastest. If machines did not matter, that would be 1.
"""

from schedlab.evidence.claims import Claim, Effect

PLATFORM_MATTERS = Claim(
    id="preference-1",
    text="The system and its hardware change an application's performance substantially",
    published="no figure",
    statistic="geometric mean of the applications' contrasts between a slow and a fast machine",
    unit="program",
    test=Effect(none=1, matters=1.25),
    finding="The slowest machine takes {main} times as long as the fastest on Lotaru{so}, {gavel} "
    "times on Gavel's GPUs<, and {lumos} times on Lumos's cloud VMs>; that tests the hardware, "
    "and not the kind of system",
    effect="Fastest machine: less runtime than the slowest",
)
# Gavel has one measurement of each pair, which cannot tell a difference from noise.
APPLICATIONS_DIFFER = Claim(
    id="preference-2",
    text="The effect differs widely between applications",
    published="no figure",
    statistic="contrast of the most sensitive third of the applications over that of the least, "
    "with the thirds chosen on other runs",
    unit="program",
    test=Effect(none=1, matters=1.25),
    finding="The most sensitive third of the applications is slowed {main} times as much as the "
    "least sensitive on Lotaru{so}<, and {lumos} times as much on Lumos>",
    effect="Least sensitive applications: less slowed",
)
PREFERENCES_WIN = Claim(
    id="preference-3",
    text="Preferences that reflect both beat scheduling without them, and by CPU specification "
    "alone",
    published="no figure",
    statistic="reduction in makespan by throughput preferences, against the better of none and cpu",
    unit="program, with the mixes that it is in",
    test=Effect(none=0, matters=0.05),
    finding="Against no preference, or one by CPU specification, which under turns is the same, "
    "following throughput shortens the makespan by {main} on Lotaru{so}, {gavel[]} on Gavel< and "
    "{lumos[]} on Lumos><; on Lotaru it is {lotaru, arrival, throughput[]} if applications claim "
    "their cores in order of arrival instead>",
    shown=".1%",
    effect="Preferences: shorter makespan",
)
# Gavel records no use of resources. The interpretations are those of `resource_use.features`.
# Effects are ranked, so that no single application decides the test.
USE_EXPLAINS = Claim(
    id="preference-4",
    text="The effect depends on the application's use of resources",
    published="no figure",
    statistic="share of the variance between applications, in the rank of each machine's effect, "
    "that their use of CPU, memory and I/O explains",
    unit="program",
    test=Effect(none=0, matters=0.1),
    finding="Their use of CPU, memory and I/O explains {main} of the differences between "
    "applications' ranks on Lotaru{so}<, and {lumos[]} on Lumos, or "
    "{lumos, effects not ranked[]} there without ranking>",
    shown=".0%",
    effect="Use of resources: differences explained",
)
LONG_TASK_S = 60  # that claim is also measured on longer tasks alone, where starting up counts less
