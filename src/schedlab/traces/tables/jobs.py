"""The canonical table of batch jobs: one row for each job, in order of submission.

| Column | Meaning |
|---|---|
| `job`, `user`, `program` | Names, as text. Empty if unknown |
| `submit_s` | When it joined the queue, in seconds from `details["start_unix_s"]` |
| `run_s`, `request_s` | The runtime and the user's limit on it, with 0 < `run_s` <= `request_s` |
| `cores` | The cores that the job held. They are GPUs if `details["resource"]` says so |
| `wait_s` | The wait that the log recorded, or NaN. No scheduler reads it |

Where a log has them, there are also `partition`, `queue`, and these:

| Column | Meaning |
|---|---|
| `nodes` | The nodes that the job held, or else asked for. A float, and NaN if unknown |
| `gpus` | Its GPUs, over all its nodes. 0 if unknown |
| `memory_mb` | The memory that it asked for, over all its nodes. A float, and 0 if unknown |
| `component_of` | `501` for 501+0, a component of a heterogeneous job. Empty for other jobs |
| `overrun_s` | By how much the recorded runtime exceeded the recorded request |
| `held_s` | For how long before `submit_s` it was submitted, but not eligible |
| `utc_offset_s` | How far ahead of UTC the log's clock was |
| `part` | Its machine, if the log has several |

An overrun of up to `GRACE_S`, and no longer than the request, is cut from `run_s`. Any other is
added to `request_s`, and the job is marked `raised`.

A moldable job also has `parallel_fraction` (Amdahl's; NaN for a rigid job) and `max_cores`. Its
`run_s` and `request_s` are those at the width `cores`. A format may add columns of its own.

`details["cores"]` is the machine's size, or None if the log does not say. Jobs wider than that are
counted as skipped, and wait in `extras["too_wide"]` for a run on a larger machine. If the log
has only some of the jobs from before a time, that is `details["complete_from_s"]`.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from schedlab.core import limits
from schedlab.core.errors import InputError, at_line
from schedlab.core.units import DAY_S
from schedlab.traces.tables import job_arrivals
from schedlab.traces.tally import Marks, Tally
from schedlab.traces.trace import Trace

KIND = "jobs"
COLUMNS = ("job", "submit_s", "run_s", "request_s", "cores", "user", "program", "wait_s")
MAX_CORES = 10**9
LONGEST_S = limits.SPAN_DAYS * DAY_S
GRACE_S = 300  # a scheduler takes up to a few minutes to kill a job at its limit

TOO_WIDE = "wider than the machine"
CUT = "runtimes cut to the request"
RAISED = "requests raised to the runtime"
AS_LONGEST = "requests supplied, as the log's longest"
AS_USUAL = "requests supplied, by rounding the runtime up to a usual limit"
OLDER = "pending from before the log's period, and queued as it begins"
MEMORY = "memory requests ignored"
HELD = "dependencies not followed"
DATED_FROM_S = 1e8  # a log with later times counts its seconds from 1970

_USUAL_LIMITS_S = np.array([900, 3600, 4 * 3600, 12 * 3600])  # then whole days
_GROUPS = ("partition", "queue", "component_of")
_NAMES = ("job", "user", "program", *_GROUPS)
_CASES = (str.lower, str.title, str.upper)
_TOTALS = [spelled(name) for name in ("total", "sum", "grand total") for spelled in _CASES]
_NO_LIMIT = [
    np.inf,
    *(unit * (2**32 - n) for unit in (1, 60) for n in (1, 2)),
]  # as Slurm stores it
_LISTED = 20  # partitions or queues that a description names


def clean(
    name: str,
    format: str,
    rows: pd.DataFrame,
    cores: int | None = None,
    *,
    skipped: Mapping[str, int] | None = None,
    faults: Marks | None = None,
    ignored: Marks | None = None,
    details: Mapping[str, Any] | None = None,
    synthetic: bool = False,
    of_a_period: bool = False,
) -> Trace:
    """Make a trace of `rows`, which are indexed by line and need `submit_s`, `run_s` and `cores`.

    `skipped` counts the lines that were no jobs, `faults` marks the rows that the reader cannot
    use, and `ignored` those with a need that no simulation models. A job that cannot be replayed
    is counted under the first reason that applies.

    A job with an `eligible_s` arrives then. An export `of_a_period` may also hold older jobs.
    """
    rows = job_arrivals.when_eligible(_complete(rows))
    totals = rows["job"].isin(_TOTALS)
    account = Tally(_work(rows) * ~totals.to_numpy(), skipped or {})
    account.skip({"row of totals": totals})
    account.skip(faults or {})
    needs = {"submit time": rows["submit_s"] >= 0, "runtime": rows["run_s"] > 0}
    account.skip({f"no {what}": ~ok for what, ok in (needs | {"width": rows["cores"] > 0}).items()})
    if not account.kept.any():
        reasons = ", ".join(f"{reason}: {n:,}" for reason, n in (+account.skipped).items())
        raise InputError(f"{name}: no usable job ({reasons or 'there are no rows'})")
    _check_sizes(name, rows, account.kept)
    for reason, marked in (ignored or {}).items():
        account.adjust(reason, marked)
    if of_a_period and (period := job_arrivals.period(rows, account.kept)):
        account.adjust(OLDER, period.pending)
        rows = job_arrivals.within(rows, period.from_s)
        details = {**(details or {}), "complete_from_s": period.from_s}
    rows = _within_requests(rows, account)
    usable = rows if account.kept.all() else rows[account.kept]
    account.skip({TOO_WIDE: np.ceil(rows["cores"]) > (cores or MAX_CORES)})
    del rows
    usable = usable.assign(
        cores=np.ceil(usable["cores"]).astype(np.int64),
        wait_s=usable["wait_s"].where(usable["wait_s"] >= 0),
    )
    table, too_wide = _fitting(name, _by_submission(usable), cores or MAX_CORES)
    named = {f"{c}s": table[c].value_counts() for c in ("partition", "queue") if c in table}
    facts = {
        "cores": cores,
        "users": int(table["user"].nunique()),
        "span_days": float(np.ptp(table["submit_s"].to_numpy())) / DAY_S,
        **{key: counts.head(_LISTED).to_dict() for key, counts in named.items()},
        "adjusted": dict(+account.adjusted),
        "share_of_work": account.shares,
        **(details or {}),
    }
    extras = {"too_wide": too_wide} if len(too_wide) else {}
    return Trace(name, KIND, format, table, dict(+account.skipped), facts, extras, synthetic)


def clean_dated(name: str, format: str, rows: pd.DataFrame, **others: Any) -> Trace:
    """`clean`, for rows whose `submit_s` counts from 1970. The log starts with its first job."""
    start = float(known(rows["submit_s"]).min())
    details = {"start_unix_s": start, **others.pop("details", {})}
    instants = filter(rows.__contains__, ("submit_s", "eligible_s"))
    relative = rows.assign(**{name: (known(rows[name]) - start).round(6) for name in instants})
    return clean(name, format, relative, details=details, **others)


def known(instants_s: pd.Series) -> pd.Series:
    """Programs write an unknown instant as -1, or among dates as the first day of 1970."""
    return instants_s.where(instants_s >= (DAY_S if instants_s.max() > DATED_FROM_S else 0))


def every_job(trace: Trace) -> pd.DataFrame:
    """Those too wide for the log's own machine included, in order of submission."""
    trace.expect(KIND)
    table = trace.table
    if "too_wide" in trace.extras:
        table = pd.concat([table, trace.extras["too_wide"]])
    return _by_submission(table).reset_index(drop=True)


def expect_one_machine(trace: Trace) -> None:
    if len(machines := trace.parts) > 1:
        raise InputError(
            f"{trace.name}: the log has several clusters ({', '.join(machines):.200}). "
            f"Choose one, as in {trace.name}/{machines[0]}"
        )


def as_recorded(table: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Each job's runtime and request, with any overrun as the log has it."""
    overrun_s = table.get("overrun_s", pd.Series(0.0, table.index))
    raised_s = overrun_s * table.get("raised", False)
    return table["run_s"] + (overrun_s - raised_s), table["request_s"] - raised_s


def settle_overruns(
    run_s: pd.Series, request_s: pd.Series, rule: str, account: Tally
) -> dict[str, pd.Series]:
    """Cut the overruns that the option `overruns` selects, and raise the other jobs' requests."""
    overrun_s = (run_s - request_s).clip(lower=0).round(6)
    longest_cut_s = {"grace": request_s.clip(upper=GRACE_S), "cut": np.inf, "keep": 0}
    raised = overrun_s > longest_cut_s[rule]
    account.adjust(CUT, (overrun_s > 0) & ~raised, overrun_s / run_s)
    account.adjust(RAISED, raised, overrun_s / run_s)
    request_s = request_s.mask(raised, run_s)
    return {"run_s": np.minimum(run_s, request_s), "request_s": request_s}


def offered_load(table: pd.DataFrame, cores: int) -> float:
    """The work submitted, over what `cores` can do between the first and the last submission."""
    span_s = float(np.ptp(table["submit_s"].to_numpy()))
    return float((table["run_s"] * table["cores"]).sum()) / (cores * span_s) if span_s else np.nan


def _complete(rows: pd.DataFrame) -> pd.DataFrame:
    """Every column of the table, in order and of its type. Empty further ones are dropped."""
    defaults = {"job": np.arange(1, len(rows) + 1), "user": "", "program": ""}
    rows = rows.assign(**{name: value for name, value in defaults.items() if name not in rows})
    rows = rows.reindex(columns=list(dict.fromkeys([*COLUMNS, *rows])))
    rows = rows.assign(**{name: _text(rows[name]) for name in _NAMES if name in rows})
    empty = [name for name in _GROUPS if name in rows and (rows[name] == "").all()]
    for name in filter(rows.__contains__, ("gpus", "memory_mb")):
        rows[name] = rows[name].clip(lower=0).fillna(0)
    sizes = filter(rows.__contains__, ("nodes", "gpus", "memory_mb"))
    empty += [name for name in sizes if not rows[name].any()]
    if "utc_offset_s" in rows and not rows["utc_offset_s"].any():
        empty.append("utc_offset_s")
    if "part" in rows:
        rows["part"] = rows["part"].mask(rows["part"] == "").ffill().bfill()
        empty += [] if rows["part"].nunique() > 1 else ["part"]
    rows["request_s"] = rows["request_s"].mask(rows["request_s"].isin(_NO_LIMIT))
    return rows.drop(columns=empty).astype({name: float for name in COLUMNS if name not in _NAMES})


def _work(rows: pd.DataFrame) -> np.ndarray:
    """Core-seconds. A job of unknown size is taken for an average one, if it may have run."""
    run_s, cores = rows["run_s"].clip(0, LONGEST_S), rows["cores"].where(rows["cores"] > 0)
    work = run_s * cores.clip(upper=MAX_CORES).fillna(cores.mean())
    return work.fillna(work.mean()).to_numpy()


def _text(column: pd.Series) -> pd.Series:
    text = pa.array(column).cast(pa.large_string()).fill_null("")  # far quicker than `astype`
    return pd.Series(text.to_pandas().array, index=column.index)


def _within_requests(rows: pd.DataFrame, account: Tally) -> pd.DataFrame:
    """Give each job a request, within which it ends."""
    run_s, request_s = rows["run_s"], rows["request_s"]
    if (lacking := account.kept & ~(request_s > 0)).any():
        longest_s = request_s[account.kept & ~lacking].max()
        request_s = request_s.mask(lacking, np.fmax(_usual_limit(run_s.to_numpy()), longest_s))
        account.adjust(AS_LONGEST if longest_s > 0 else AS_USUAL, lacking)
    overrun_s = (run_s - request_s).clip(lower=0).round(6).where(account.kept, 0)
    rows = rows.assign(**settle_overruns(run_s, request_s, "grace", account))
    raised = rows["request_s"] > request_s
    return rows.assign(overrun_s=overrun_s, raised=raised) if overrun_s.any() else rows


def _check_sizes(name: str, rows: pd.DataFrame, kept: np.ndarray) -> None:
    too_long = f"more than the limit of {limits.SPAN_DAYS:,} days"
    for excessive, cause in (
        (rows["submit_s"] > LONGEST_S, f"the time since the log's start is {too_long}"),
        (rows["run_s"] > LONGEST_S, f"the runtime is {too_long}"),
        (rows["request_s"] > LONGEST_S, f"the request is {too_long}"),
        (rows["cores"] > MAX_CORES, f"the width is more than the limit of {MAX_CORES:,} cores"),
    ):
        if (excessive & kept).any():
            raise at_line(name, (excessive & kept).idxmax(), cause)


def _usual_limit(run_s: np.ndarray) -> np.ndarray:
    step = np.searchsorted(_USUAL_LIMITS_S, run_s)
    whole_days = np.ceil(run_s / DAY_S) * DAY_S
    return np.where(
        step < len(_USUAL_LIMITS_S), _USUAL_LIMITS_S.take(step, mode="clip"), whole_days
    )


def _by_submission(rows: pd.DataFrame) -> pd.DataFrame:
    if rows["submit_s"].is_monotonic_increasing:
        return rows
    return rows.sort_values("submit_s", kind="stable")


def _fitting(name: str, rows: pd.DataFrame, cores: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    wide = rows["cores"] > cores
    if wide.all():
        raise InputError(
            f"{name}: no usable job (all are wider than the machine's {cores:,} cores)"
        )
    fitting = rows[~wide] if wide.any() else rows
    return fitting.reset_index(drop=True), rows[wide].reset_index(drop=True)
