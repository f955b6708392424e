"""The published claims about backfilling, and the tests that we hold them to."""

import math
from collections.abc import Mapping
from dataclasses import replace

from schedlab.backfilling.report.design import ACCURACY, SLOWDOWN, WAIT
from schedlab.evidence.claims import Claim, Difference

TSAFRIR_CORES = {"ctc-sp2": 512}
# Tsafrir, Etsion and Feitelson's table, for EASY, EASY+ and EASY++.
TSAFRIR_WAIT_MIN = {
    "sdsc-sp2": (363.0, 340.7, 326),
    "ctc-sp2": (21.3, 18.3, 14),
    "kth-sp2": (114.2, 108.3, 94),
    "sdsc-blue": (77.1, 69.0, 53),
}
TSAFRIR_SLOWDOWN = {
    "sdsc-sp2": (99.0, 87.5, 72),
    "ctc-sp2": (4.6, 3.8, 3),
    "kth-sp2": (89.9, 79.2, 57),
    "sdsc-blue": (21.7, 17.5, 11),
}
TSAFRIR_REQUEST_ACCURACY = {"sdsc-sp2": 0.32, "ctc-sp2": 0.39, "kth-sp2": 0.47, "sdsc-blue": 0.30}


def _trust(number: int, what: str, published: str, matters: float) -> Claim:
    return Claim(
        id=f"backfilling-{number}",
        text=f"Trust beats Tsafrir on {what}",
        published=published,
        statistic=f"{what} with tuned Trust over that with Tsafrir, geometric mean of five logs",
        unit="held-out log",
        test=Difference(no_effect=1, matters=matters),
    )


def _easy_plus_plus(
    number: int, what: str, table: Mapping[str, tuple[float, float, float]]
) -> Claim:
    ratio = math.prod(best / easy for easy, _, best in table.values()) ** (1 / len(table))
    return Claim(
        id=f"backfilling-{number}",
        text=f"EASY++ beats EASY on {what}",
        published=f"a ratio of {ratio:.2f} over four logs",
        statistic=f"{what} under EASY++ over that under EASY, geometric mean of those logs",
        unit="window of a log",
        test=Difference(no_effect=1, matters=0.9),
        size=(ratio - 0.1, ratio + 0.1),
    )


TRUST = {
    ACCURACY: _trust(1, "accuracy", "higher", 1.05),
    WAIT: _trust(2, "mean wait", "lower", 0.95),
    SLOWDOWN: _trust(3, "bounded slowdown", "lower", 0.95),
}
# Also to hold for accuracy and for bounded slowdown. Those have no interpretations of their own, so
# they meet the tuned rival: a longer or shorter memory alone must not win them.
TRUST_ON_MODELS = Claim(
    id="backfilling-4",
    text="Trust beats Tsafrir on model-generated workloads too",
    published="in words",
    statistic="mean wait with tuned Trust over that with Tsafrir, geometric mean of the models",
    unit="model",
    test=Difference(no_effect=1, matters=0.95),
)
TRUST_ON_SEQUENCING = replace(TRUST_ON_MODELS, unit="generated log")
EASY_PLUS_PLUS = {
    WAIT: _easy_plus_plus(5, "mean wait", TSAFRIR_WAIT_MIN),
    SLOWDOWN: _easy_plus_plus(6, "bounded slowdown", TSAFRIR_SLOWDOWN),
}
