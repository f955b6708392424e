"""How batch schedulers are compared: by their bounded slowdown, in windows of three logs."""

from functools import partial

from schedlab.backfilling.views import HISTORY
from schedlab.evidence.methods import Dial, Goal, Method
from schedlab.evidence.suite import Suite
from schedlab.traces.trace import Trace

# A schedule is chaotic, so a finer search would follow only its noise.
_dial = partial(Dial, resolution=0.1)

TSAFRIR = _dial("tsafrir", 1, HISTORY)
TRUST = [_dial("trust", 0, 1), _dial("trust-linear", 1, HISTORY), _dial("trust-time", 1, HISTORY)]

RIVALS: dict[str, Method] = {
    "EASY": {"predictor": "request"},
    "EASY+": {"predictor": TSAFRIR},
    "EASY++": {"predictor": TSAFRIR, "order": "sjbf"},
    "Trust": {"predictor": TRUST},
    "Trust, shortest first": {"predictor": TRUST, "order": "sjbf"},
    "our quantile, shortest first": {"predictor": _dial("quantile", 0, 1), "order": "sjbf"},
    "EASY++, corrected in steps": {
        "predictor": TSAFRIR,
        "order": "sjbf",
        "correction": ["incremental", "doubling"],
    },
    "conservative": {"backfill": "conservative"},
    **{order.upper(): {"order": order} for order in ("sjf", "saf", "f1", "wfp3", "unicep")},
    "random order": {"order": "random"},
}

_WINDOWS = 9


def windows(log: Trace) -> list[Trace]:
    return log.windows(min(_WINDOWS, log.records))


SUITE = Suite(
    traces=["kth-sp2", "sdsc-sp2", "ctc-sp2"],
    goal=Goal("mean_bounded_slowdown", geometric=True),
    rivals=RIVALS,
    method_options=[
        *("predictor", "correction", "order", "head"),
        *("backfill", "preempt", "scheduler", "placement"),
    ],
    unit="window",
    divide=windows,
    beside={"max_wait_s": "max"},  # a method can win on the mean by starving a few jobs
    caveat="Each window starts on an empty machine with one queue, so its waits are not the log's.",
)
SUITES = (SUITE,)
