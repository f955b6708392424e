"""The published claims about consolidation, and the tests that we hold them to.

`design.py` has the methods and the data, and `analysis.py` the estimates.

The sources compare single settings, so the main estimates do too: one setting of the thesis's
method against the geometric mean of Beloglazov and Buyya's five picks. Wasting energy drives SLAV
and EPT towards zero, so a comparison of tuned frontiers at equal service stands beside each.
"""

from schedlab.evidence.claims import TOLERANCE, Claim, Effect, Margin

CONTROL_KWH = 613.6  # Beloglazov and Buyya's energy without migration
CLOUDSIM_CONTROL_KWH = 796  # CloudSim 3.0.3's own median over the ten days, for the same

_OUR_SETTING = "At one setting, which we chose after seeing results"
_ELSEWHERE = "<, {Google VMs} on Google's VMs><, and {Bitbrains} on Bitbrains with memory enforced>"
_BLIND = (
    "; detecting no overload at all gives {no overload detection} on PlanetLab, where hosts then "
    "starve<, and {null, Bitbrains} on Bitbrains>"
)


def _slavda(number: int, what: str, low: int, high: int) -> Claim:
    equal = "overload time" if what == "energy" else "energy"
    return Claim(
        id=f"consolidation-{number}",
        text=f"The whole method (SLAVDA with MPMU) lowers {what}",
        published=f"by {low}-{high}%, in the journal paper",
        statistic=f"reduction in {what} by one setting of the whole method, against the five picks",
        unit="day",
        test=Effect(none=0, matters=0.1, size=(low / 100, high / 100)),
        finding=f"{_OUR_SETTING}, the method lowers {what} by {{main}} on PlanetLab{_ELSEWHERE}"
        f"{_BLIND}; with both sides tuned to equal {equal} the method's figure is "
        "{equal service} on PlanetLab< and {equal service, Google VMs} on Google's VMs>"
        "<; at equal SLA violation it is {equal SLAV} on PlanetLab>",
        shown=".1%",
        effect=f"Whole consolidation method: less {what}",
    )


NEW_POLICIES = Claim(
    id="consolidation-1",
    text="The new overload test and selection (ODA and VMSA) beat the existing ones on EPT",
    published="3.84 to 1.28, a factor of 3",
    statistic="EPT of the five picks over that of one setting of ODA with VMSA",
    unit="day",
    test=Effect(none=1, matters=1.5, size=(3, 3)),
    finding=f"{_OUR_SETTING}, they divide EPT by {{main}} on PlanetLab"
    f"{_ELSEWHERE}{_BLIND}; with both sides tuned to equal energy their factor is "
    "{equal service} on PlanetLab< and {equal service, Google VMs} on Google's VMs>",
    effect="New overload test and selection: less EPT",
)
SLAVDA = {
    "energy_kwh": _slavda(2, "energy", 21, 34),
    "slav": _slavda(3, "SLA violation", 84, 92),
    "ept": _slavda(4, "EPT", 87, 94),
}
SAME_RANKING = Claim(
    id="consolidation-5",
    text="Model-generated workloads rank the policies as the trace does",
    published="no figure",
    statistic="Kendall's tau between sixteen policies' EPT on a real and on a generated day",
    unit="held-out day",
    test=Margin(low=0.8),
    finding="Days from our model rank sixteen policies as real days do with a Kendall's tau of "
    "{main}, and days that are drawn independently from the trace's histogram with {null}",
)
REGRESSION_IS_BEST = Claim(
    id="consolidation-6",
    text="Local regression (lr:1.2) has the lowest EPT of the baselines",
    published="1.98 against 3.94 for the best without regression, a factor of 2",
    statistic="EPT of mad:2.5, their best without regression, over that of lr:1.2",
    unit="day",
    test=Effect(none=1, matters=1.1, size=(3.94 / 1.98, 3.94 / 1.98)),
    finding="In our set-up, which differs from theirs, the runner-up mad:2.5 has {main} times the "
    f"EPT of lr:1.2 on PlanetLab{_ELSEWHERE}; for rivals that are tuned to its energy the ratio is "
    "{equal energy}, or {equal energy, against baselines that may let hosts starve} if they may "
    "let full hosts starve, and with regression tuned too it is {regression tuned too}",
    effect="Local regression: less EPT than the runner-up",
    origin="baseline",
)
REGRESSION_ENERGY = Claim(
    id="consolidation-7",
    text="Local regression takes a median of 88.17 kWh a day",
    published="88.17 kWh",
    statistic="median energy in kWh",
    unit="day",
    test=Margin(88.17 * (1 - TOLERANCE), 88.17 * (1 + TOLERANCE)),
    finding="It takes {main} kWh a day, in a set-up that takes {control} kWh without migration "
    f"where theirs took {CONTROL_KWH:.0f}",
    shown=".0f",
    origin="baseline",
)
REGRESSION_SAVING = Claim(
    id="consolidation-8",
    text="Local regression takes a seventh of the energy of a datacenter without migration",
    published="613.6 against 88.17 kWh, a factor of 7",
    statistic="energy without migration over that of lr:1.2 with mmt",
    unit="day",
    test=Effect(none=1, matters=1.5, size=(CONTROL_KWH / 88.17, CONTROL_KWH / 88.17)),
    finding=f"It divides the energy by {{main}} on PlanetLab{_ELSEWHERE}",
    shown=".1f",
    effect="Local regression: less energy than no migration",
    origin="baseline",
)
