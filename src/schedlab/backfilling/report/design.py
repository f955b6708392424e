"""The design of the backfilling study: which methods meet, and on how much data.

The source says only that Trust is a weighted average. Its main interpretation is whichever of the
suite's three families, at whichever parameter, does best on the claim's measure under EASY. Each
of five logs is judged with the predictor tuned on the other four, each new log with the one tuned
on all five, and each model with the one tuned on other logs generated from it. The rival is
Tsafrir's predictor as published.

A schedule is chaotic: a small change moves a log's mean wait by several percent. So a log is judged
by the mean of replays whose loads differ by up to `NUDGE`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from schedlab.backfilling import suite
from schedlab.evidence.methods import Method

ACCURACY, WAIT, SLOWDOWN = "accuracy", "mean_wait_s", "mean_bounded_slowdown"
MEASURES = {ACCURACY: "Accuracy", WAIT: "Mean wait", SLOWDOWN: "Bounded slowdown"}

WINDOWS = 20  # of a log, with equal numbers of jobs
NUDGE = 0.01
SEQUENCING_LOAD = 0.8  # that a sequencing model offers, so that its tasks queue
GENOMICS = "mason"  # the log that is nearest to the thesis's own
NO_QUEUE = ["llnl-atlas"]  # under EASY its jobs hardly wait, so it can test only accuracy

PUBLISHED = {
    "EASY": {"predictor": "request"},
    "EASY+": {"predictor": "tsafrir:2"},
    "EASY++": {"predictor": "tsafrir:2", "order": "sjbf"},
}

TRUST, TSAFRIR, TUNED_TSAFRIR = "Trust", "Tsafrir", "Tsafrir, tuned"
FAMILIES = [dial.policy for dial in suite.TRUST]

# Each is a method and its rival.
MAIN, BOTH_TUNED = (TRUST, TSAFRIR), (TRUST, TUNED_TSAFRIR)
INTERPRETATIONS = {
    **{f"{family} alone": (family, TSAFRIR) for family in FAMILIES},
    "Tsafrir tuned too": BOTH_TUNED,
    "shortest backfilled first": (f"{TRUST}, sjbf", f"{TSAFRIR}, sjbf"),
}


class Generated(NamedTuple):
    """The logs that a model generates."""

    jobs: int  # in each
    tuning: int
    judging: int


@dataclass(frozen=True)
class Design:
    methods: Mapping[str, Method]  # that are tuned
    tuning_jobs: int | None  # the first of each log
    replays: int  # for Trust's claims, whose intervals are ruled by how logs differ
    easy_replays: int  # for those of EASY++, whose unit is the window
    batch: Generated
    sequencing: Generated  # there are only two such models, so the generated log is the unit


DEFAULT = Design(
    methods={TRUST: {"predictor": suite.TRUST}, TUNED_TSAFRIR: {"predictor": suite.TSAFRIR}},
    tuning_jobs=100_000,
    replays=5,
    easy_replays=16,
    batch=Generated(20_000, tuning=4, judging=10),
    sequencing=Generated(10_000, tuning=10, judging=40),
)
FULL = replace(
    DEFAULT,
    tuning_jobs=None,
    replays=64,
    easy_replays=64,
    batch=Generated(20_000, tuning=80, judging=80),
    sequencing=Generated(10_000, tuning=80, judging=80),
)
QUICK = Design(
    methods={TRUST: {"predictor": FAMILIES}, TUNED_TSAFRIR: {"predictor": "tsafrir:2"}},
    tuning_jobs=None,
    replays=1,
    easy_replays=1,
    batch=Generated(2000, tuning=1, judging=2),
    sequencing=Generated(2000, tuning=1, judging=2),
)
QUICK_JOBS = 2000  # of each log


def that_test(measure: str, logs: Iterable[str]) -> list[str]:
    return [name for name in logs if measure == ACCURACY or name not in NO_QUEUE]


def nudges(replays: int) -> list[float]:
    """Factors on the load, evenly spread around 1."""
    return [1.0] if replays == 1 else np.linspace(1 - NUDGE, 1 + NUDGE, replays).tolist()
