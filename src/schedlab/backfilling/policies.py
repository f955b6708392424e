"""The built-in runtime predictors, orders of the queue and placements on nodes."""

import numpy as np

from schedlab.backfilling.views import HISTORY, TICK_S, Candidate, Offer, Submission
from schedlab.core.policy.decisions import SHARE, Decision, Range
from schedlab.core.units import HOUR_S

PREDICTOR = Decision("predictor", float)
ORDER = Decision("order", float)
PLACEMENT = Decision("placement", float)
SCHEDULER = Decision("scheduler")
DECISIONS = PREDICTOR, ORDER, PLACEMENT, SCHEDULER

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


@ORDER.builtin("the shortest prediction")
def sjf(job: Candidate) -> float:
    """Shortest job first. Unlike sjbf it also chooses the head, so a long job can starve."""
    return job.prediction_s


@ORDER.builtin("the least prediction × cores")
def saf(job: Candidate) -> float:
    """Smallest area first."""
    return job.prediction_s * job.cores


@ORDER.builtin("the least log10(prediction) × cores + 870 × log10(submission), each at least 1 s")
def f1(job: Candidate) -> float:
    """The best of the orders that Carastan-Santos and de Camargo found by regression."""
    return np.log10(max(job.prediction_s, 1.0)) * job.cores + 870 * np.log10(max(job.submit_s, 1.0))


@ORDER.builtin("the largest (wait / prediction)³ × cores")
def wfp3(job: Candidate) -> float:
    """Tang et al.: short jobs and old ones first, and large ones before small."""
    return -((job.wait_s / job.prediction_s) ** 3) * job.cores


@ORDER.builtin("the largest wait / (log2(cores) × prediction), so jobs of one core come first")
def unicep(job: Candidate) -> float:
    """Tang et al.'s UNICEF, as later papers spell it: a quick turnaround for small jobs."""
    return -(job.wait_s + _NEGLIGIBLE) / (max(np.log2(job.cores), 1e-30) * job.prediction_s)


@ORDER.builtin("a new draw for each job at each instant")
def random(job: Candidate) -> float:
    """A control, which any order that has learnt something should beat."""
    return job.draw


@ORDER.builtin(
    "as fcfs, but hold a job while a later start within so many hours of its submission has less "
    "forecast carbon over its predicted run",
    Range(0, 24 * 28),
)
def defer(job: Candidate, hours: float = 4) -> float:
    """Ours: wait for cleaner power. Once it is released, a job may still have to queue."""
    forecast, change = job.carbon_forecast, 0.0
    if len(forecast):
        # A tick's delay drops the run's first tick and adds one at its end. The forecast repeats.
        dropped, added = 0, max(round(job.prediction_s / TICK_S), 1) % len(forecast)
        for _ in range(int((hours * HOUR_S - job.wait_s) // TICK_S)):
            change += forecast[added] - forecast[dropped]
            if change < -1e-6:
                return np.inf
            dropped = dropped + 1 if dropped + 1 < len(forecast) else 0
            added = added + 1 if added + 1 < len(forecast) else 0
    return job.submit_s


@PLACEMENT.builtin("the first nodes with room, in the file's order")
def first_fit(offer: Offer) -> float:
    """Fill the cluster from one end."""
    return offer.node


@PLACEMENT.builtin("the nodes with the fewest free GPUs, and of those the fewest free cores")
def best_fit(offer: Offer) -> float:
    """Fill the fullest nodes, and so keep others whole for large jobs."""
    return offer.free_gpus + offer.free_cores / (offer.free_cores + 1)
