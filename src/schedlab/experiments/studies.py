"""The list of studies that simulate, and one run of any of them."""

from importlib import import_module
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from schedlab.core.errors import InputError, unknown
from schedlab.core.study import Result, Study, check_seed
from schedlab.experiments.loading import load
from schedlab.traces.trace import Trace

NAMES = ("consolidation", "backfilling", "admission", "preference", "green", "workflows")

TraceSpec: TypeAlias = Trace | pd.DataFrame | str | Path | None


def find(name: str) -> Study:
    """A study's record. Only that study is imported."""
    if name not in NAMES:
        raise unknown("study", name, NAMES)
    return import_module(f"schedlab.{name}").STUDY


def trace_for(study: Study, trace: TraceSpec, traces: str = "auto") -> Trace | None:
    if trace is None:
        if not study.trace_optional:
            raise InputError(f"{study.name} needs a trace, such as {study.example}")
        return None
    loaded = trace if isinstance(trace, Trace) else load(trace, traces, kind=study.kind)
    loaded.expect(study.kind)
    return loaded


def simulate(study: str, trace: TraceSpec = None, *, seed: int = 0, **options: Any) -> Result:
    """Run a study once on a trace, a data frame, a path or a catalog name.

    An option that takes a policy takes a built-in one, as in `"lr"` or `"lr:1.2"`, or your own: a
    function, class or object that is called with one view, a pair such as `(cautious, 0.8)`, or a
    file's function, as in `"mine.py:cautious:limit=0.8"`. Yours is compiled if numba can, and
    otherwise runs in plain Python. Keep any state in an object, since each run gets a copy of it.

    Parameters
    ----------
    study
        `consolidation`, `backfilling`, `admission`, `preference`, `green` or `workflows`.
    trace
        Only admission can do without one.
    seed
        For all randomness in the run.
    **options
        The fields of the study's `Options`, which are also the flags of its command. Each is
        explained by `help(schedlab.consolidation.Options)`, `help(schedlab.backfilling.Options)`,
        `help(schedlab.admission.Options)`, `help(schedlab.preference.Options)`,
        `help(schedlab.green.Options)` or `help(schedlab.workflows.Options)`.

    Returns
    -------
    Result
        The run's `metrics`, each with its unit in its name, and its `tables`. The study's
        help explains them, as `help(schedlab.backfilling)` does.

    Examples
    --------
    >>> log = schedlab.load("kth-sp2", "synthetic")
    >>> easy, plain = (schedlab.simulate("backfilling", log, backfill=b) for b in ("easy", "none"))
    >>> easy.metrics["mean_wait_s"] < plain.metrics["mean_wait_s"]
    True
    """
    record = find(study)
    checked = record.options(**options)
    return record.simulate(trace_for(record, trace), checked, check_seed(seed))
