"""The metrics that a sweep is asked for: the study's by name, and functions of a run's result."""

import numbers
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from schedlab.core.errors import InputError, unknown
from schedlab.core.policy.loading import policy_file
from schedlab.core.policy.user_files import PolicyFiles, located
from schedlab.core.study import Result, Study

Measure = Callable[[Result], float]
MetricSpec = str | Measure  # a name, `file.py:function`, or a function
Metrics = MetricSpec | Iterable[MetricSpec] | Mapping[str, MetricSpec]

MEASURED = "measured_"  # before a metric's name, in a table that has an option of that name
_COLUMNS = ("trace", "synthetic", "name", "seed")


def name_of(spec: MetricSpec) -> str:
    if isinstance(spec, str):
        return spec.rpartition(":")[2] if policy_file(spec) else spec
    return getattr(spec, "__name__", "")


def own_measures(study: Study, metrics: Metrics, files: PolicyFiles) -> dict[str, Measure]:
    """Check each name, and return the user's own functions by the names of their columns."""
    specs: Any = [metrics] if isinstance(metrics, str) or callable(metrics) else metrics
    named = specs.items() if isinstance(specs, Mapping) else ((name_of(s), s) for s in specs)
    known, own = [*study.metrics, *study.other_metrics], dict[str, Measure]()
    options = study.options.model_fields
    for name, spec in named:
        if isinstance(spec, str) and (file := policy_file(spec)):
            spec = files.find(file, name_of(spec))
        if not callable(spec):
            if name != spec or name.removeprefix(MEASURED * (name not in known)) not in known:
                raise unknown("metric", spec, [*known, "FILE.py:FUNCTION"])
        elif not name or name.startswith("<"):
            raise InputError(
                "a metric needs a name: write it with def, or give a sweep {name: function}"
            )
        elif name in (*known, *options, *_COLUMNS, *own):
            raise InputError(f"metrics: the name {name} is taken. Give yours another")
        else:
            own[name] = spec
    return own


def measure(result: Result, own: Mapping[str, Measure]) -> dict[str, float]:
    measured = dict(result.metrics)
    for name, function in own.items():
        try:
            value = function(result)
        except (Exception, SystemExit) as error:
            raise InputError(f"metric {name} raised {located(error)}") from error
        if not isinstance(value, numbers.Real | np.bool_):
            raise InputError(f"metric {name} returned a {type(value).__name__}, not a number")
        measured[name] = float(value)
    return measured


def column_of(metric: str, options: Iterable[str]) -> str:
    return MEASURED + metric if metric in options else metric
