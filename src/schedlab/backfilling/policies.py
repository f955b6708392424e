"""The built-in runtime predictors and backfilling orders."""

import numpy as np

from schedlab.backfilling.views import HISTORY, Candidate, Submission
from schedlab.core.policy.decisions import SHARE, Decision, Range

PREDICTOR = Decision("predictor", float)
ORDER = Decision("order", float)

_JOBS = Range(1, HISTORY, whole=True)

_NEGLIGIBLE = 1e-9  # a weight
_RECENT, _DECAY, _ALIKE = 24, 0.8, 4.0  # of `quantile`; chosen on KTH-SP2 and SDSC-SP2


@PREDICTOR.builtin("the request")
def request(job: Submission) -> float:
    """The user's own limit."""
    return job.request_s


@PREDICTOR.builtin("the true runtime")
def perfect(job: Submission) -> float:
    """An oracle, which another policy cannot call.

    No view holds the runtime, so the engine fills it in.
    """
    raise TypeError("perfect sees the future, so no other policy may call it")


@PREDICTOR.builtin("the mean runtime of the user's recent finished jobs", _JOBS)
def tsafrir(job: Submission, recent: float = 2) -> float:
    """Tsafrir, Etsion and Feitelson. With the order fcfs this is EASY+, and with sjbf EASY++."""
    runs = job.past_run_s[-int(recent) :]
    return runs.mean() if len(runs) else job.request_s


@PREDICTOR.builtin(
    "request × the mean of runtime / request, a job weighing decay times the next", SHARE
)
def trust(job: Submission, decay: float = 0.5) -> float:
    """Our interpretation of User-Trust: the share of a request that the user tends to use."""
    used, total, weight = 0.0, 0.0, 1.0
    for past in range(len(job.past_run_s) - 1, -1, -1):
        used += weight * job.past_run_s[past] / job.past_request_s[past]
        total += weight
        weight *= decay
        if weight < _NEGLIGIBLE:
            break
    return job.request_s * used / total if total else job.request_s


@PREDICTOR.builtin("as trust, with the recent jobs weighing 1, 2, 3 and so on", _JOBS)
def trust_linear(job: Submission, recent: float = 10) -> float:
    """Another interpretation, with weights that rise in a line."""
    runs, requests = job.past_run_s[-int(recent) :], job.past_request_s[-int(recent) :]
    used, total = 0.0, 0.0
    for past in range(len(runs)):
        used += (past + 1) * runs[past] / requests[past]
        total += past + 1
    return job.request_s * used / total if total else job.request_s


@PREDICTOR.builtin("request × total runtime / total request of the recent jobs", _JOBS)
def trust_time(job: Submission, recent: float = 10) -> float:
    """Another interpretation: each of the latest jobs weighs as much as its request."""
    runs, requests = job.past_run_s[-int(recent) :], job.past_request_s[-int(recent) :]
    return job.request_s * runs.sum() / requests.sum() if len(runs) else job.request_s


@PREDICTOR.builtin(
    "request × the quantile at this level of runtime / request, over the user's last 24 jobs. "
    "Each weighs 0.8 times the next, 4 times more for the same request, and again for the same "
    "width",
    SHARE,
)
def quantile(job: Submission, level: float = 0.5) -> float:
    """Ours: unlike a mean, a quantile is not pulled between a user's crashes and full runs."""
    known = len(job.past_run_s)
    if known == 0:
        return job.request_s
    shares, weights = np.empty(min(known, _RECENT)), np.empty(min(known, _RECENT))
    recency, remaining = 1.0, 0.0
    for age in range(len(shares)):
        past = known - 1 - age
        weight = recency * (_ALIKE if job.past_request_s[past] == job.request_s else 1.0)
        weight *= _ALIKE if job.past_cores[past] == job.cores else 1.0
        share, rank = job.past_run_s[past] / job.past_request_s[past], age
        while rank and shares[rank - 1] > share:  # so few are sorted quickest by insertion
            shares[rank], weights[rank] = shares[rank - 1], weights[rank - 1]
            rank -= 1
        shares[rank], weights[rank] = share, weight
        remaining += level * weight
        recency *= _DECAY
    for rank in range(len(shares)):
        remaining -= weights[rank]
        if remaining <= 0:
            break
    return job.request_s * shares[rank]


@ORDER.builtin("the earliest submission")
def fcfs(job: Candidate) -> float:
    """First come, first served."""
    return job.submit_s


@ORDER.builtin("the shortest prediction")
def sjbf(job: Candidate) -> float:
    """Shortest job backfilled first. The job that is first in line is still the oldest."""
    return job.prediction_s


@ORDER.builtin("the largest (wait + prediction) / prediction")
def lxf(job: Candidate) -> float:
    """Largest expansion factor first: the predicted slowdown, which grows as a job waits."""
    return -(job.wait_s + job.prediction_s) / job.prediction_s
