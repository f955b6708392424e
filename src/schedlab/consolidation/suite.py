"""How consolidation methods are compared: by their energy at equal overload, on PlanetLab."""

import math

from schedlab.evidence.methods import Dial, Goal, Method
from schedlab.evidence.suite import Suite

# At their laxest, these tests call a host overloaded when it is full. One that went further would
# detect nothing, however long its hosts starved.
THRESHOLD = Dial("thr", 0.2, 1, limits=(0, 1))
SPREADS = [Dial("iqr", 0, 12), Dial("mad", 0, 20)]
REGRESSIONS = [Dial(name, 1, 3.4, limits=(1, math.inf)) for name in ("lr", "lrr")]
SELECTIONS = ["mmt", "rs", "mc"]

_RELEASES = (2, 2.5, 3, 4, 6)  # in standard deviations
_THESIS = {
    "framework": "slavda",
    "overload": [Dial(f"vmstd-from-{limit}", 0, 12) for limit in (0.2, 0.4, 0.6)],
    "violation": [f"vmstd:{release}" for release in _RELEASES],
    "select": "mpc",
}
_BY_HOST = {
    "overload": Dial("meanstd", 0, 12),
    "violation": [f"meanstd:{release}" for release in _RELEASES],
}

RIVALS: dict[str, Method] = {
    "our planner": {"planner": Dial("least-cost", 1, 1000)},
    "our rules": {
        "framework": "slavda",
        "overload": Dial("risk", 0, 12),
        "violation": [f"risk:{release}" for release in (1, 2, 3, 4)],
        "select": "riskiest",
        "placement": "thrifty",
        "drain": [f"pays:{watts}" for watts in (0, 10, 20)],
    },
    "the thesis's method": [
        _THESIS | model | {"placement": ["mpmu", "mpmu-max"]} for model in ({}, _BY_HOST)
    ],
    "the thesis's method, our placement": _THESIS | {"placement": "thrifty"},
    "Beloglazov and Buyya": {"overload": [THRESHOLD, *SPREADS, *REGRESSIONS], "select": SELECTIONS},
    "static packing": {
        "framework": "static",
        "overload": [Dial("risk", 0, 12), Dial("vmstd", 0, 12)],
        "placement": "thrifty",
        "pack_round": [1, 6, 12, 30, 120, 287],
    },
    # Planning for the whole day would be our planner itself, so this stops within five hours.
    "static packing, our planner": {
        "framework": "static",
        "planner": Dial("least-cost", 4, 16000),
        "pack_round": [1, 12, 60],
    },
}

SUITE = Suite(
    traces=["planetlab"],
    goal=Goal("energy_kwh", "overload_per_1000_vms", 6),
    rivals=RIVALS,
    method_options=[
        *("overload", "select", "placement", "drain", "planner"),
        *("framework", "violation", "pack_round"),
    ],
    unit="day",
    options={"advice": False},
    caveat="The datacenter is that of Beloglazov and Buyya, in which memory is not enforced.",
)
SUITES = (SUITE,)
