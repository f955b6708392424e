"""The published claims about consolidation, and the tests that we hold them to.

`design.py` has the methods and the data, and `analysis.py` the estimates that each verdict weighs.

Wasting energy drives SLAV and EPT towards zero, so the thesis's claims compare two tuned frontiers
at equal service. The levels of service are those of Beloglazov and Buyya's five picks on the same
day. A gain that the thesis reports at one setting can only be larger when the other metric is held
equal, so its published sizes are tested as lower bounds. Energy is compared at equal overload
time, since equal SLAV lets a method starve hosts.

Beloglazov and Buyya's winner is held to the same rule: it meets a rival tuned to its own energy.
Their safety factors were picked in a set-up that we may not have, and in ours a pick can reach a
lower EPT just by spending more. The comparison of the picks as published stands beside it.
"""

import math

from schedlab.evidence.claims import Claim, Difference, Equivalence, Magnitude

CONTROL_KWH = 613.6  # Beloglazov and Buyya's energy without migration
CLOUDSIM_CONTROL_KWH = 796  # CloudSim 3.0.3's own median over the ten days, for the same


def _slavda(number: int, what: str, equal: str, low: int, high: int) -> Claim:
    return Claim(
        id=f"consolidation-{number}",
        text=f"SLAVDA with MPMU lowers {what}",
        published=f"by {low}-{high}%",
        statistic=f"reduction in {what} at equal {equal}, of the whole method against the "
        "baselines, both tuned",
        unit="held-out day",
        test=Difference(no_effect=0, matters=0.1),
        size=(low / 100 - 0.05, 1),
    )


NEW_POLICIES = Claim(
    id="consolidation-1",
    text="The new ODA and VMSA beat the existing policies on EPT",
    published="3.84 to 1.28, a factor of 3",
    statistic="EPT of the baselines over that of ODA with VMSA at equal energy, both tuned",
    unit="held-out day",
    test=Difference(no_effect=1, matters=1.5),
    size=(2.25, math.inf),
)
SLAVDA = {
    "energy_kwh": _slavda(2, "energy", "overload time", 21, 34),
    "slav": _slavda(3, "SLA violation", "energy", 84, 92),
    "ept": _slavda(4, "EPT", "energy", 87, 94),
}
SAME_RANKING = Claim(
    id="consolidation-5",
    text="Model-generated workloads rank the policies as the trace does",
    published="in words",
    statistic="Kendall's tau between sixteen policies' EPT on a real and on a generated day",
    unit="held-out day",
    test=Magnitude(0.8, no_effect=0),
)
REGRESSION_IS_BEST = Claim(
    id="consolidation-6",
    text="lr:1.2 with mmt has the lowest EPT of the baselines",
    published="1.98 against 3.94 for the best without regression, a factor of 2",
    statistic="EPT of the tuned baselines without regression over that of lr:1.2, at equal energy",
    unit="held-out day",
    test=Difference(no_effect=1, matters=1.1),
    size=(1.5, 2.5),
)
REGRESSION_ENERGY = Claim(
    id="consolidation-7",
    text="lr:1.2 with mmt takes a median of 88.17 kWh a day",
    published="88.17 kWh",
    statistic="median energy in kWh",
    unit="day",
    test=Equivalence(79.4, 97.0),  # 10% either way
)
REGRESSION_SAVING = Claim(
    id="consolidation-8",
    text="lr:1.2 with mmt takes a seventh of the energy of a datacenter without migration",
    published="613.6 against 88.17 kWh, a factor of 7",
    statistic="energy without migration over that of lr:1.2 with mmt",
    unit="day",
    test=Difference(no_effect=1, matters=1.5),
    size=(5.2, 8.7),  # 25% either way, as for the other factors
)
