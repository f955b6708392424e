"""The published claims about backfilling, and the tests that we hold them to."""

import math
from collections.abc import Mapping
from dataclasses import replace

from schedlab.backfilling.report.design import ACCURACY, SLOWDOWN, WAIT
from schedlab.evidence.claims import Claim, Effect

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


def _trust(number: int, what: str, published: str, matters: float) -> Claim:
    return Claim(
        id=f"backfilling-{number}",
        text=f"Trust beats Tsafrir's untuned predictor on {what}",
        published=published,
        statistic=f"{what} with tuned Trust over that with Tsafrir, geometric mean of the logs",
        unit="held-out log",
        test=Effect(none=1, matters=matters),
        finding=f"Over the logs under EASY, Trust has {{main}} times the {what} of Tsafrir's "
        "predictor{so}; the ratio is {Tsafrir tuned too} if Tsafrir's memory is tuned too"
        "<, {the new logs} on the logs that no design had seen, and {mason} on genomics jobs>",
        shown=".3f",
        effect=f"Trust: {published} {what} than untuned Tsafrir",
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
        test=Effect(none=1, matters=0.9, size=(ratio, ratio)),
        finding=f"On the four published logs EASY++ has {{main}} times the {what} of EASY, where "
        f"{ratio:.2f} was published<, and on the logs that no design had seen {{the new logs}}>",
        origin="baseline",
        effect=f"EASY++: lower {what} than EASY",
    )


TRUST = {
    ACCURACY: _trust(1, "accuracy", "higher", 1.05),
    WAIT: _trust(2, "mean wait", "lower", 0.95),
    SLOWDOWN: _trust(3, "bounded slowdown", "lower", 0.95),
}
# The thesis's model is of sequencing work, so the main estimates are on models of such work.
TRUST_ON_SEQUENCING = Claim(
    id="backfilling-4",
    text="Trust beats that predictor on generated sequencing work too",
    published="no figure",
    statistic="mean wait with tuned Trust over that with Tsafrir",
    unit="generated log",
    test=Effect(none=1, matters=0.95),
    finding="On synthetic work from our models of two pipelines, Trust has {main} times the mean "
    "wait of Tsafrir's predictor, and {moldable, bounded slowdown} times its slowdown, if tasks "
    "may change width; the ratio of waits is {moldable, Tsafrir tuned too} if Tsafrir's memory is "
    "tuned too, {rigid} if tasks are rigid<, and {mason} on a model of Mason's rigid jobs>",
    shown=".3f",
    effect="Trust: lower wait on synthetic sequencing jobs",
)
TRUST_ON_BATCH_MODELS = replace(
    TRUST_ON_SEQUENCING,
    text="Trust beats Tsafrir on generated batch logs too",
    unit="model",
    finding="On synthetic logs from our models of batch machines, Trust has {main} times the mean "
    "wait of Tsafrir's predictor{so}",
)
EASY_PLUS_PLUS = {
    WAIT: _easy_plus_plus(5, "mean wait", TSAFRIR_WAIT_MIN),
    SLOWDOWN: _easy_plus_plus(6, "bounded slowdown", TSAFRIR_SLOWDOWN),
}
