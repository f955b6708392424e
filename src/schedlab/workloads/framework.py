"""Fitting, generating and writing, for every kind of trace that has a model."""

import math
from collections.abc import Collection, Mapping
from copy import deepcopy
from pathlib import Path, PurePath

import numpy as np
from pydantic import Field

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.core.files import check_replaceable
from schedlab.core.notes import warn
from schedlab.core.settings import Record
from schedlab.traces import catalog
from schedlab.traces.formats import planetlab, swf
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.traces.own_tables import remembered
from schedlab.traces.parsing.text import peek
from schedlab.traces.tables import jobs, vm_cpu
from schedlab.traces.trace import Trace
from schedlab.workloads import job_generator, job_model, vm_generator, vm_model
from schedlab.workloads.job_parameters import JobParameters
from schedlab.workloads.models import Model
from schedlab.workloads.vm_generator import VmParameters

_PARAMETERS: dict[str, type[JobParameters | VmParameters]] = {
    jobs.KIND: JobParameters,
    vm_cpu.KIND: VmParameters,
}
_SYNTHETIC = " (synthetic)"


class ShortLogWarning(UserWarning):
    """A log is too short for its model's waits to be trusted."""


class _Order(Record):
    size: int | None = Field(ge=1, le=limits.ROWS)
    seed: int = Field(ge=0, lt=2**32)
    load: float = Field(ge=0.001, le=1000)
    days: int | None = Field(ge=1, le=limits.SPAN_DAYS)


def check_kind(kind: str, subject: object) -> None:
    if kind not in _PARAMETERS:
        raise InputError(
            f"{subject}: workload models are for {' and '.join(_PARAMETERS)} traces, "
            f"not {kind!r:.40}"
        )


def fit(
    trace: TraceOrFrame,
    *,
    moldable: Mapping[str, float | None] | None = None,
    keep_names: bool = False,
) -> Model:
    """Fit a model to VM CPU use, a batch log or a sequencing trace.

    Parameters
    ----------
    trace
        A log of under 8 weeks or 1,000 jobs is fitted with a `ShortLogWarning`.
    moldable
        Declares programs moldable, each with its parallel fraction by Amdahl's law, or with None
        for the fraction that its `%cpu` suggests. The model labels these as assumed.
    keep_names
        Whether the model names the trace's file and its common programs. Otherwise it names only a
        catalog trace, and the programs in `moldable`.

    Returns
    -------
    Model
        To pass to `generate`, or to store with its method `write`.

    Examples
    --------
    >>> day = schedlab.load("planetlab/day01", "synthetic")
    >>> fit(day).write("model.json")
    """
    trace = as_trace(trace)
    check_kind(trace.kind, trace.name)
    if moldable and trace.kind != jobs.KIND:
        raise InputError(f"moldable: only jobs can be, and {trace.name} is a {trace.kind} trace")
    parameters = job_model.fit(trace, moldable) if trace.kind == jobs.KIND else vm_model.fit(trace)
    if trace.kind == jobs.KIND and (reasons := job_model.shortcomings(trace)):
        message = (
            f"{trace.name} is too short to model well: {'; '.join(reasons)}. "
            "Fit a longer log, or do not rely on the waits in generated ones"
        )
        warn(message, ShortLogWarning)
    source = PurePath(trace.name).name + _SYNTHETIC * trace.synthetic
    model = Model(trace.kind, source, parameters)
    return model if keep_names else without_names(model, moldable or ())


def without_names(model: Model, declared: Collection[str]) -> Model:
    """The model with numbers in place of the names of programs, and no name of a file."""
    source, parameters = model.source, deepcopy(model.parameters)
    if not catalog.knows(source.removesuffix(_SYNTHETIC)):
        source = "an unnamed trace" + _SYNTHETIC * source.endswith(_SYNTHETIC)
    numbers: dict[str, int] = {}
    for each in parameters["classes"]:
        if each.get("program") and each["program"] not in declared:
            each["program"] = f"program-{numbers.setdefault(each['program'], len(numbers) + 1)}"
    return Model(model.kind, source, parameters)


def parameters_of(model: Model, subject: object = "model") -> JobParameters | VmParameters:
    """A model's parameters, checked. An error names `subject`."""
    check_kind(model.kind, subject)
    try:
        return _PARAMETERS[model.kind](**model.parameters)
    except InputError as error:
        raise InputError(f"{subject}: the model is damaged: {error}") from None


def generate(
    model: Model,
    size: int | None = None,
    *,
    seed: int = 0,
    load: float = 1,
    days: int | None = None,
) -> Trace:
    """A synthetic trace of `size` jobs or VM-days, by default as many as the model was fitted to.

    Parameters
    ----------
    model
        From `fit` or `Model.read`.
    size
        The number of jobs or VM-days.
    seed
        The same seed gives the same trace.
    load
        A factor on the rate of jobs, or on VMs' use.
    days
        In which the jobs are submitted, or among which the VM-days are shared. For VMs the default
        is one if a `size` is given, and otherwise as many as the trace had.

    Examples
    --------
    >>> day = schedlab.load("planetlab/day01", "synthetic")
    >>> generate(fit(day), size=20, seed=1).records
    20
    """
    order, parameters = _Order(size=size, seed=seed, load=load, days=days), parameters_of(model)
    records, rng = order.size or parameters.records, np.random.default_rng(order.seed)
    if isinstance(parameters, JobParameters):
        if order.days:
            log = job_generator.generate_days(parameters, order.days, order.size, rng, order.load)
        else:
            log = job_generator.generate(parameters, records, rng, order.load)
        return remembered(log)
    if order.days and not order.size:
        records = math.ceil(records / parameters.days) * order.days
    days = order.days or (1 if order.size else parameters.days)
    if days > records:
        raise InputError(f"days: {days:,} days need a size of at least {days:,}")
    return remembered(vm_generator.generate(parameters, records, rng, order.load, days))


def write(trace: TraceOrFrame, path: str | Path) -> None:
    """Write jobs as an SWF file, or VMs as a PlanetLab folder.

    Parameters
    ----------
    trace
        A trace of jobs or of VM CPU use.
    path
        The file or folder to write. Nothing is replaced that schedlab did not write.

    Examples
    --------
    >>> log = schedlab.load("kth-sp2", "synthetic")
    >>> write(log, "copy.swf")
    >>> schedlab.load("copy.swf").records == log.records
    True
    """
    trace = as_trace(trace)
    check_kind(trace.kind, trace.name)
    if trace.kind == jobs.KIND:
        check_swf_path(path)
        swf.write(trace, path)
    else:
        planetlab.write(trace, path)


def check_swf_path(path: str | Path) -> None:
    check_replaceable(path, lambda file: "\n; Conversion: schedlab\n" in peek(file), "a log")
