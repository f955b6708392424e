"""When the jobs of a log join the queue, which may be later than their submission."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from schedlab.core.units import HOUR_S

_LEAD_S = HOUR_S  # a shorter time before the first end is no sign of missing jobs
_EXPECTED_JOBS = 20  # nor is a time in which fewer than this many jobs would be expected
_NEARLY_IDLE = 0.1  # as a share of the later load


class Period(NamedTuple):
    """The period that a log covers fully. It has only some of the jobs submitted before that."""

    from_s: float
    pending: pd.Series  # whether each job was waiting then


def when_eligible(rows: pd.DataFrame) -> pd.DataFrame:
    """A job arrives at its `eligible_s`. The time until then is `held_s`, and no part of a wait."""
    if "eligible_s" not in rows:
        return rows
    held_s = (rows["eligible_s"] - rows["submit_s"]).clip(lower=0).fillna(0)
    held_s = np.fmin(held_s, rows["wait_s"].where(rows["wait_s"] >= 0))
    rows = rows.drop(columns="eligible_s")
    return _later(rows, held_s).assign(held_s=held_s) if held_s.any() else rows


def period(rows: pd.DataFrame, ran: np.ndarray) -> Period | None:
    """Accounting for a period also lists the older jobs that were still pending or running.

    The sign of that is a long time before the first recorded end, in which the log's own jobs leave
    the machine nearly idle, or in which there are few submissions and less load than later.
    """
    known = rows[["submit_s", "wait_s", "run_s"]][ran & (rows["wait_s"] >= 0)]
    end_s = known.sum(axis=1)
    from_s, span_s = end_s.min(), end_s.max() - end_s.min()
    submitted_s = (rows["submit_s"] - rows.get("held_s", 0))[ran]
    lead_s, older = from_s - submitted_s.min(), (submitted_s < from_s).sum()
    if not (lead_s > _LEAD_S and span_s > 0):
        return None
    expected = (len(submitted_s) - older) * lead_s / span_s
    cores = rows["cores"][known.index]
    before_s = (from_s - end_s + known["run_s"]).clip(lower=0)
    load = (cores @ before_s / lead_s) / (cores @ (known["run_s"] - before_s) / span_s)
    if expected < _EXPECTED_JOBS or load >= (1 if expected > 2 * older else _NEARLY_IDLE):
        return None
    pending = (rows["submit_s"] < from_s) & (rows["submit_s"] + rows["wait_s"] >= from_s)
    return Period(float(from_s), pending)


def within(rows: pd.DataFrame, from_s: float) -> pd.DataFrame:
    """An older job arrives as the period begins, or when it started if that was sooner.

    It waited for jobs that the log lacks, and on an empty machine would be done long before.
    """
    early_s = (from_s - rows["submit_s"]).clip(lower=0)
    rows = _later(rows, np.minimum(early_s, rows["wait_s"].clip(lower=0).fillna(0)))
    if "held_s" in rows:
        rows["held_s"] = np.minimum(rows["held_s"], (rows["submit_s"] - from_s).clip(lower=0))
    return rows


def _later(rows: pd.DataFrame, by_s: pd.Series) -> pd.DataFrame:
    return rows.assign(submit_s=rows["submit_s"] + by_s, wait_s=rows["wait_s"] - by_s)
