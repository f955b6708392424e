"""Telling moldable programs from rigid ones, and their speed-up by Amdahl's law."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from pydantic import Field

from schedlab.core.errors import InputError, unknown
from schedlab.core.settings import Record
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace
from schedlab.workloads.classes import Share, correlation

_JOBS_PER_WIDTH = 5
_STANDARD_ERRORS = 3  # by which runtime must fall with width
_LEAST_FRACTION = 0.1
_FRACTIONS = np.linspace(0, 1, 1001)


class SpeedUp(Record):
    parallel_fraction: Share
    max_cores: int = Field(ge=1, le=jobs.MAX_CORES)
    assumed: bool
    """Whether a user declared the fraction, which the log cannot confirm."""


def classify(trace: TraceOrFrame) -> pd.DataFrame:
    """A row for each program: `jobs`, `widths`, `kind` and `parallel_fraction`.

    A program is `moldable` if it runs at several widths and its runtime falls as the width grows.
    Otherwise it is `rigid`. The jobs that name no program are `unknown`.

    Parameters
    ----------
    trace
        A batch log or a sequencing trace.

    Examples
    --------
    >>> log = schedlab.load("kth-sp2", "synthetic")
    >>> int(classify(log)["jobs"].sum()) == log.records
    True
    """
    trace = as_trace(trace, jobs.KIND)
    trace.expect(jobs.KIND)
    table = trace.table
    programs = table.groupby("program")["cores"].agg(jobs="size", widths="nunique")
    usual = table[table.groupby(["program", "cores"])["cores"].transform("size") >= _JOBS_PER_WIDTH]
    varied = usual[usual.groupby("program")["cores"].transform("nunique") > 1]
    fractions = {name: _amdahl(rows) for name, rows in varied.groupby("program") if name}
    programs["kind"] = np.where(programs.index == "", "unknown", "rigid")
    programs["parallel_fraction"] = pd.Series(fractions, dtype=float)
    programs.loc[programs["parallel_fraction"].notna(), "kind"] = "moldable"
    return programs


def _amdahl(rows: pd.DataFrame) -> float:
    """The fraction that fits the logarithms of the runtimes best, or NaN if they do not fall."""
    cores, log_run = rows["cores"].to_numpy(), np.log(rows["run_s"].to_numpy())
    if correlation(np.log(cores), log_run) * np.sqrt(len(rows)) > -_STANDARD_ERRORS:
        return np.nan
    widths, which, counts = np.unique(cores, return_inverse=True, return_counts=True)
    shortening = np.log(1 - _FRACTIONS[:, None] * (1 - 1 / widths))
    serial = np.bincount(which, log_run) / counts - shortening
    misfit = (serial - (serial @ counts / len(rows))[:, None]) ** 2 @ counts
    fraction = round(float(_FRACTIONS[misfit.argmin()]), 3)
    return fraction if fraction >= _LEAST_FRACTION else np.nan


def suggest_fractions(trace: Trace) -> dict[str, float]:
    """For each program with several cores, the Amdahl fraction that explains its median `%cpu`."""
    trace.expect(jobs.KIND)
    if "%cpu" not in trace.table:
        return {}
    rows = trace.table[(trace.table["cores"] > 1) & (trace.table["%cpu"] > 0)]
    fractions = ((1 - 100 / rows["%cpu"]) / (1 - 1 / rows["cores"])).clip(0, 1)
    medians = fractions.groupby(rows["program"]).median().round(3)
    return {str(name): float(value) for name, value in medians.items()}


def speed_ups(trace: Trace, declared: Mapping[str, float | None]) -> dict[str, SpeedUp]:
    """The moldable programs. A measured one may take its widest width; a declared one, twice it."""
    measured = classify(trace)["parallel_fraction"].dropna()
    widest = trace.table.groupby("program")["cores"].max().drop("", errors="ignore")
    found = {
        name: SpeedUp(parallel_fraction=fraction, max_cores=widest[name], assumed=False)
        for name, fraction in measured.items()
    }
    suggested = suggest_fractions(trace)
    for name, given in declared.items():
        if widest.empty:
            raise InputError(f"{trace.name}: it names no program, so none can be declared moldable")
        if name not in widest:
            raise unknown("program", name, widest.index[:50])
        fraction = suggested.get(name) if given is None else given
        if fraction is None or not 0 <= fraction <= 1:
            raise InputError(f"moldable: {name} needs a parallel fraction from 0 to 1")
        most = min(2 * widest[name], trace.details.get("cores") or jobs.MAX_CORES)
        found[name] = SpeedUp(parallel_fraction=fraction, max_cores=most, assumed=True)
    return found
