"""The design of the consolidation study: which methods meet for each claim, and on what.

Each method is tuned on the first `TUNING_DAYS` of a trace, and the settings on its frontiers are
run on the other days. The comparison that includes our own planner is in `consolidation/suite.py`.
"""

from typing import Any

from schedlab.consolidation.datacenter import Datacenter, shipped
from schedlab.consolidation.suite import REGRESSIONS, SELECTIONS, SPREADS, THRESHOLD
from schedlab.evidence.methods import Dial, Method

TUNING_DAYS = 3
# About the published ratio of hosts to VMs, for days of 100 to 200 VMs.
SMALL_DATACENTER_HOSTS = 120
GOOGLE_ORDERS, TUNING_ORDERS = 5, 2  # of the VMs on each day. Fewer miss the rare overloads
RANKING_ORDERS = 20  # ranking close policies on so small a day takes more
# A day without overload counts as one shortest migration's worth, so that ratios stay finite.
MIN_OVERLOAD_S = 10

QUICK_DAYS = 3  # the first for tuning
QUICK_VM_STEP = 12  # a quick run takes every twelfth VM of a large day

ENERGY, OVERLOAD = "energy_kwh", "overload_hours"
# Each metric that is compared, with the one that is held equal meanwhile.
HELD_EQUAL = {ENERGY: OVERLOAD, "slav": ENERGY, "ept": ENERGY}

# Beloglazov and Buyya

PICKS = ["thr:0.8", "iqr:1.5", "mad:2.5", "lr:1.2", "lrr:1.2"]  # their own choices, with `mmt`
WINNER = "lr:1.2"
RUNNER_UP = "mad:2.5"  # their best without regression
CONTROL, NO_DETECTION = "no migration", "no overload detection"
FIXED: dict[str, Method] = {pick: {"overload": pick} for pick in PICKS} | {
    CONTROL: {"framework": "dvfs"},
    NO_DETECTION: {"overload": "thr:1000"},
}

BASELINES, REGRESSION, NO_REGRESSION = "baselines", "regression", "no regression"
LAX, LAX_NO_REGRESSION = "baselines that may let hosts starve", "the same, without regression"
# The source's own ranges are searched closely, and wider ones with its two best selections.
_NO_REGRESSION: list[dict[str, Any]] = [
    {"overload": [Dial("thr", 0.6, 1), Dial("iqr", 0, 3), Dial("mad", 0, 3)], "select": SELECTIONS},
    {"overload": [THRESHOLD, *SPREADS], "select": ["mmt", "mc"]},
]
_REGRESSION: list[dict[str, Any]] = [
    {"overload": [Dial("lr", 1, 1.4), Dial("lrr", 1, 1.4)], "select": SELECTIONS},
    {"overload": REGRESSIONS, "select": ["mmt", "mc"]},
]
# A test that lets a full host pass lowers SLAV by never migrating, as `NO_DETECTION` shows. The
# thesis's tests go by history and can do the same, so its claims also meet such baselines.
_LAX_THRESHOLD = {"overload": [Dial("thr", 1, 2), "thr:1000"]}
_LAX_REGRESSION = {"overload": Dial("lr", 0.3, 1)}

# The thesis

ODA, THESIS = "ODA + VMSA", "thesis"
_RELEASES = (0, 1, 2, 3, 4, 6, 9, 20)  # in standard deviations


def _oda(policy: str) -> Method:
    return {"overload": Dial(policy, 0, 12), "select": "mpc"}


def _thesis(policy: str, placement: str, violation: str | None = None) -> Method:
    """ODA, VMSA, SLAVDA and MPMU together. A host in violation must also be overloaded."""
    parts = {"framework": "slavda", "select": "mpc", "placement": placement}
    releases = [violation] if violation else [f"{policy}:{each}" for each in _RELEASES]
    return [
        parts | {"overload": Dial(policy, 0.5, 200), "violation": releases},
        parts | {"overload": f"{policy}:0", "violation": releases[0]},  # below a logarithm's reach
    ]


# The frontiers that also run on Google's VMs.
MAIN: dict[str, Method] = {
    BASELINES: [*_NO_REGRESSION, *_REGRESSION],
    NO_REGRESSION: _NO_REGRESSION,
    ODA: _oda("vmstd"),
    THESIS: _thesis("vmstd", "mpmu"),
}
ODA_INTERPRETATIONS = {"ODA from the host's history": _oda("meanstd")}
THESIS_INTERPRETATIONS = {
    "MPMU by maximum utilisation": _thesis("vmstd", "mpmu-max"),
    "usage model of the whole host": _thesis("meanstd", "mpmu"),
    "violation by measured demand": _thesis("vmstd", "mpmu", "thr:1"),
}
OTHERS: dict[str, Method] = {
    REGRESSION: _REGRESSION,
    LAX: [*_NO_REGRESSION, *_REGRESSION, _LAX_THRESHOLD, _LAX_REGRESSION],
    LAX_NO_REGRESSION: [*_NO_REGRESSION, _LAX_THRESHOLD],
}
INTERPRETATIONS = ODA_INTERPRETATIONS | THESIS_INTERPRETATIONS

# The thesis reports its three reductions together, so one fixed setting is tested for all three.
WHOLE_METHOD = {
    "framework": "slavda",
    "overload": "vmstd:3",
    "violation": "vmstd:2",
    "select": "mpc",
    "placement": "mpmu",
}
WHOLE, ODA_ALONE = "all four parts", "ODA and VMSA alone"
# What the claims' main estimates need, on all data.
AS_PUBLISHED: dict[str, Method] = FIXED | {
    WHOLE: WHOLE_METHOD,
    ODA_ALONE: {"overload": WHOLE_METHOD["overload"], "select": "mpc"},
}
ABLATIONS: dict[str, Method] = {
    WHOLE: WHOLE_METHOD,
    "without ODA": WHOLE_METHOD | {"overload": PICKS, "violation": "thr:1"},
    "without VMSA": WHOLE_METHOD | {"select": "mmt"},
    "without SLAVDA": WHOLE_METHOD | {"framework": "standard"},
    "without MPMU": WHOLE_METHOD | {"placement": "pabfd"},
}

# The sixteen policies that real and generated days must put in the same order.
RANKED: list[dict[str, Any]] = [
    {"overload": PICKS[:4], "select": ["mmt", "mc"]},
    {"overload": ["vmstd:2", "vmstd:3", "meanstd:2", "meanstd:3"], "select": "mpc"},
    *(
        WHOLE_METHOD | {"overload": [f"{policy}:3", f"{policy}:5"], "violation": f"{policy}:2"}
        for policy in ("vmstd", "meanstd")
    ),
]

# Other datacenters


def _with_twice_the_memory(datacenter: Datacenter) -> Datacenter:
    types = [t.model_copy(update={"memory_mb": 2 * t.memory_mb}) for t in datacenter.host_types]
    return datacenter.model_copy(update={"name": "twice the memory", "host_types": types})


# Memory fills the present-day hosts before CPU does. Their memory is our assumption, so we also
# try twice as much, where CPU matters again. The first placement overcommits CPU fourfold.
PUBLISHED, MEMORY = "published", "memory enforced"
PRESENT_DAY, MORE_MEMORY = "present-day", "present-day, twice the memory"
DATACENTERS: dict[str, dict[str, Any]] = {
    PUBLISHED: {},
    MEMORY: {"enforce_memory": True},
    PRESENT_DAY: {"datacenter": shipped(PRESENT_DAY), "overcommit": 4},
    MORE_MEMORY: {"datacenter": _with_twice_the_memory(shipped(PRESENT_DAY)), "overcommit": 4},
}
PUBLISHED_HOSTS_PER_PRESENT_DAY_HOST = 5
BITBRAINS_HOSTS = 100  # of the present-day kinds, which hold its VMs: one for each
PRESENT_DAY_TUNING_DAYS = 1  # hosts are hardly ever short of CPU there, so the dials matter little
