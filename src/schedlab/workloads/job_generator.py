"""Generating a batch log: draw each class's campaigns, place them in time, give them to users."""

import numpy as np
import pandas as pd
import scipy

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.core.units import DAY_S
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace
from schedlab.workloads import arrivals
from schedlab.workloads.classes import allot, normal_scores, spread_evenly
from schedlab.workloads.job_parameters import (
    LONGEST_GAP_S,
    SESSION_GAP_S,
    JobClass,
    JobParameters,
    Stream,
)

_MAX_JOBS = 10_000_000  # about 4 GB
_PILOT_JOBS = 100_000
_MAX_DRAWS, _SPARE_JOBS = 30, 2_000_000
_JITTER = 0.01  # of a repeated runtime, in normal scores
_TRIES = 4  # to find one of a class's own users who is not in another campaign

Columns = dict[str, np.ndarray]


def generate(model: JobParameters, size: int, rng: np.random.Generator, load: float) -> Trace:
    limits.check(size, _MAX_JOBS, "jobs", "size")
    if size > _PILOT_JOBS:  # a log that would last too long is refused before it fills the memory
        submit_times(
            model, draw(model, _PILOT_JOBS, np.random.default_rng(0)), load * _PILOT_JOBS / size
        )
    return _log(model, draw(model, size, rng), rng, load)


def generate_days(
    model: JobParameters, days: int, size: int | None, rng: np.random.Generator, load: float
) -> Trace:
    """A log that is submitted within `days`. Without a `size`, it has the jobs that make `load`."""
    if model.busy_cores is None:
        raise InputError("days: this model's jobs all arrive at once")
    if size and load != 1:
        raise InputError("give two of size, days and load: the third follows from them")
    wanted = model.busy_cores * load * days * DAY_S
    if size:
        limits.check(size, _MAX_JOBS, "jobs", "size")
        drawn = draw(model, size, rng)
    else:
        drawn = _draw_work(model, wanted, rng)
    return _log(model, drawn, rng, _work(drawn) / (model.busy_cores * days * DAY_S))


def _work(drawn: Columns) -> float:
    return float((drawn["run_s"] * drawn["cores"]).sum())


def _draw_work(model: JobParameters, wanted: float, rng: np.random.Generator) -> Columns:
    """A few large jobs can double a short log's work, so this is the closest of several draws."""
    size = max(round(wanted * _PILOT_JOBS / _work(draw(model, _PILOT_JOBS, rng))), 1)
    limits.check(size, _MAX_JOBS, "jobs", "a log of these days and load")
    draws = (draw(model, size, rng) for _ in range(np.clip(_SPARE_JOBS // size, 1, _MAX_DRAWS)))
    return min(draws, key=lambda drawn: abs(_work(drawn) - wanted))


def _log(model: JobParameters, drawn: Columns, rng: np.random.Generator, load: float) -> Trace:
    submit_s = submit_times(model, drawn, load)
    table = pd.DataFrame({name: drawn[name] for name in ("run_s", "request_s", "cores")})
    table["submit_s"] = submit_s.round()
    if model.users:
        table["user"] = _users(model, drawn, submit_s, rng)
    table["program"] = pd.array([each.program for each in model.classes], "str")[drawn["class"]]
    if any(each.speed_up for each in model.classes):
        for name in ("parallel_fraction", "max_cores"):
            values = [getattr(each.speed_up, name, np.nan) for each in model.classes]
            table[name] = np.take(values, drawn["class"])
        table["max_cores"] = table["max_cores"].fillna(table["cores"]).astype(np.int64)
    table = table.take(np.argsort(submit_s, kind="stable")).reset_index(drop=True)
    details = {"start_unix_s": model.start_unix_s} if model.start_unix_s else {}
    return jobs.clean("generated", "model", table, model.cores, details=details, synthetic=True)


def draw(model: JobParameters, size: int, rng: np.random.Generator) -> Columns:
    """The jobs, campaign after campaign, without their times and users."""
    counts = allot([each.jobs for each in model.classes], size, rng)
    parts = [_draw_class(each, n, rng) for each, n in zip(model.classes, counts, strict=True) if n]
    drawn = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    drawn["run_s"] = drawn["run_s"].clip(max=model.longest_s or np.inf)
    drawn["class"] = np.repeat(np.arange(len(counts)), counts)
    drawn["heavy"] = np.repeat([each.heavy for each in model.classes], counts)
    drawn["phase"] = np.empty(size)
    for rows, stream in ((~drawn["heavy"], model.light), (drawn["heavy"], model.heavy)):
        if rows.any():
            placed = _sessions(stream, drawn["first"][rows], drawn["elapsed_s"][rows], rng)
            drawn["phase"][rows], drawn["elapsed_s"][rows] = placed
    return drawn


def _draw_class(job_class: JobClass, n: int, rng: np.random.Generator) -> Columns:
    first = _campaign_starts(job_class, n, rng)
    campaign, campaigns = first.cumsum() - 1, int(first.sum())
    usual = scipy.special.ndtri(spread_evenly(rng, campaigns))
    scores = _mix(usual[campaign], np.sqrt(job_class.likeness), rng)
    fresh = first | (rng.random(n) >= _repeat_chances(job_class, campaigns, rng)[campaign])
    scores = scores[fresh][fresh.cumsum() - 1] + _JITTER * rng.standard_normal(n)
    request_s = job_class.request_s.quantile(spread_evenly(rng, campaigns))[campaign]
    elapsed_s = job_class.gap_s.sample(rng, n).clip(0, LONGEST_GAP_S).cumsum()
    cores = job_class.cores.quantile(spread_evenly(rng, campaigns))[campaign]
    size, link = normal_scores((cores * request_s)[first], "first")[campaign], job_class.size_link
    scores = link * size + np.sqrt(1 - link**2) * scores
    used = job_class.used.quantile(scipy.special.ndtr(scores)).clip(0, 1)
    run_s = job_class.shortest_s + used * (request_s - job_class.shortest_s)
    return {
        "first": first,
        "cores": cores,
        "request_s": request_s,
        "run_s": np.minimum(np.where(run_s < 1, run_s.clip(1e-3), run_s.round()), request_s),
        "elapsed_s": elapsed_s - elapsed_s[first][campaign],
        "usual": usual[campaign],
    }


def _campaign_starts(job_class: JobClass, n: int, rng: np.random.Generator) -> np.ndarray:
    """Which of `n` jobs in a row begin a campaign."""
    lengths = job_class.campaign_jobs.quantile(rng.random(n)).clip(1)
    starts = np.floor(lengths.cumsum() + rng.random()).astype(np.int64)
    first = np.zeros(n, dtype=bool)
    first[0] = first[starts[starts < n]] = True
    return first


def _repeat_chances(job_class: JobClass, campaigns: int, rng: np.random.Generator) -> np.ndarray:
    """From the beta distribution whose coin flips have the class's mean and correlation."""
    mean, correlation = np.clip([job_class.repeat, job_class.regularity], 1e-3, 1 - 1e-3)
    concentration = 1 / correlation - 1
    return rng.beta(concentration * mean, concentration * (1 - mean), campaigns)


def _sessions(
    stream: Stream, first: np.ndarray, elapsed_s: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Chain campaigns at random. For each job: how far into the log its session starts, as a
    share, and the time since then."""
    length_s = np.maximum.reduceat(elapsed_s, np.flatnonzero(first))
    order, n = rng.permutation(len(length_s)), len(length_s)
    opens = rng.random(n) >= stream.follow
    opens[0] = True
    session = opens.cumsum() - 1
    pause_s = stream.follow_s.sample(rng, n).clip(0, SESSION_GAP_S)
    begin_s = (pause_s + np.roll(length_s[order], 1)).cumsum()
    place = np.argsort(order)[first.cumsum() - 1]
    return rng.random(n)[session][place], (begin_s - begin_s[opens][session])[place] + elapsed_s


def _mix(scores: np.ndarray, correlation: float, rng: np.random.Generator) -> np.ndarray:
    """New normal scores with the given correlation to the old."""
    return correlation * scores + np.sqrt(1 - correlation**2) * rng.standard_normal(len(scores))


def submit_times(model: JobParameters, drawn: Columns, load: float) -> np.ndarray:
    """Spread the jobs over the time in which their work makes `load` times the log's load."""
    work = drawn["run_s"] * drawn["cores"]
    if model.busy_cores is None:
        return np.zeros(len(work))
    span_s = work.sum() / model.busy_cores / load
    limits.check(span_s / DAY_S, limits.SPAN_DAYS, "days", "a log of this size and load")
    submit_s = np.empty(len(work))
    for rows, stream in ((~drawn["heavy"], model.light), (drawn["heavy"], model.heavy)):
        end_s = float(arrivals.to_steady(np.array(span_s), stream.cycle))
        # A session that runs past the end comes round, as one begun before the log would.
        steady_s = (drawn["phase"][rows] * end_s + drawn["elapsed_s"][rows]) % end_s
        steady_s = arrivals.pace(steady_s, work[rows], end_s, stream.pacing, stream.memory_h)
        submit_s[rows] = arrivals.to_wall(steady_s, stream.cycle)
    return submit_s


def _users(
    model: JobParameters, drawn: Columns, submit_s: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Give each campaign to a user of its class, if possible one who is not in another."""
    firsts = np.flatnonzero(drawn["first"])
    candidates = np.empty((len(firsts), _TRIES), dtype=np.int64)
    edges = np.searchsorted(drawn["class"][firsts], np.arange(len(model.classes) + 1))
    for job_class, low, high in zip(model.classes, edges, edges[1:], strict=False):
        scores = _mix(drawn["usual"][firsts[low:high]].repeat(_TRIES), job_class.habit, rng)
        chosen = job_class.users.quantile(scipy.special.ndtr(scores))
        candidates[low:high] = chosen.reshape(-1, _TRIES)
    begin_s, end_s = submit_s[firsts], np.maximum.reduceat(submit_s, firsts)
    order = np.argsort(begin_s, kind="stable")
    busy_until = dict.fromkeys(np.unique(candidates).tolist(), -1.0)
    owners = []
    columns = begin_s, end_s, *candidates.T  # a list for each row would keep the collector busy
    for begin, end, *users in zip(*(each[order].tolist() for each in columns), strict=True):
        for user in users:
            if busy_until[user] <= begin:
                break
        busy_until[user] = max(busy_until[user], end)
        owners.append(user)
    return np.take(owners, np.argsort(order))[drawn["first"].cumsum() - 1]
