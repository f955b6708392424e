"""An experiment file: a study, traces, named policies, a grid, seeds and a baseline."""

import hashlib
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PrivateAttr,
    ValidationInfo,
    field_validator,
    model_validator,
)

from schedlab.core import limits
from schedlab.core.errors import InputError, unknown
from schedlab.core.policy.user_files import PolicyFiles
from schedlab.core.settings import Record, plain_keys
from schedlab.evidence import significance
from schedlab.experiments import migration
from schedlab.experiments.grids import expand, values_of
from schedlab.experiments.loading import load
from schedlab.experiments.points import unused
from schedlab.experiments.studies import find, trace_for
from schedlab.experiments.sweeping import Sweep, named_apart
from schedlab.traces.trace import Trace


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _shared_start(values: Sequence[Any]) -> int:
    """The length of what all values repeat, such as `mine.py:cautious:`, which labels leave out."""
    return os.path.commonprefix([str(value) for value in values]).rfind(":") + 1  # noqa: RUF071


def _counted(seeds: Any) -> Any:
    seeds = int(seeds) if isinstance(seeds, str) and seeds.isdecimal() else seeds
    if not isinstance(seeds, int):
        return seeds
    limits.check(seeds, limits.RUNS, "runs", seeds)
    return list(range(seeds))


Names = Annotated[list[str], BeforeValidator(_listed)]
Settings = Annotated[
    dict[str, Any], BeforeValidator(lambda settings: settings or {}), AfterValidator(plain_keys)
]


class Experiment(Record):
    """`help(schedlab.run_experiment)` has the keys. Paths are relative to the working folder."""

    version: Literal[1, 2] = 1
    study: Annotated[str, AfterValidator(str.lower)]
    traces: Names = Field([])
    continuous: bool = False
    source: Literal["auto", "real", "synthetic"] = "auto"
    policies: dict[str, Settings] = Field(min_length=1)
    grid: Settings = Field({})
    seeds: Annotated[list[int], BeforeValidator(_counted)] = Field([0], min_length=1)
    baseline: str
    metrics: Names = Field([])
    unit: Literal["trace", "seed"] | None = None
    tests: Names = Field([])

    # The files that it names are read once, when it is checked.
    _sweep: Sweep = PrivateAttr()
    _digests: dict[Path, str] = PrivateAttr()

    @field_validator("policies", "grid")
    @classmethod
    def _migrate(cls, given: dict[str, Any], known: ValidationInfo) -> dict[str, Any]:
        if known.data.get("version") != 1:
            return given
        upgrade = partial(migration.upgraded, known.data.get("study", ""))
        if known.field_name == "grid":
            return upgrade(given)
        return {name: upgrade(settings) for name, settings in given.items()}

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        study = find(self.study)
        if self.baseline not in self.policies:
            raise unknown("baseline", self.baseline, self.policies)
        if len(expand(study, self.policies[self.baseline])) != 1:
            raise InputError(f"the baseline {self.baseline} must have one value for each option")
        for name, settings in self.policies.items():
            if both := settings.keys() & self.grid.keys():
                raise InputError(f"{min(both)} is set both in the grid and by the policy {name}")
        for key, values in (("seeds", self.seeds), ("traces", self.traces)):
            if len(set(values)) < len(values):
                raise InputError(f"{key}: one is given twice")
        size = len(expand(study, list(self.policies.values()))) * len(expand(study, self.grid))
        limits.check(size * len(self.seeds), limits.RUNS, "runs", "the experiment")
        significance.check(self.tests, size // len(expand(study, self.grid)))
        files, points = PolicyFiles(), [point for _, point in self.points()]
        self._sweep = Sweep(study, points, self.metrics, files)
        texts = (value for point in points for value in point.values() if isinstance(value, str))
        named = {Path(value) for value in set(texts) if os.path.isfile(value)}  # noqa: PTH113
        self._digests = {file: hashlib.sha256(file.read_bytes()).hexdigest() for file in named}
        self._digests |= {Path(os.path.relpath(f)): each for f, each in files.digests.items()}
        return self

    def points(self) -> list[tuple[str, dict[str, Any]]]:
        """Each grid point, with the name of its policy and of that policy's varied values."""
        study, points, taken = find(self.study), [], set[str]()
        for name, settings in self.policies.items():
            axes = {option: values_of(study, option, axis) for option, axis in settings.items()}
            varied = {option: _shared_start(v) for option, v in axes.items() if len(v) > 1}
            for own in expand(study, settings):
                label = " ".join([name, *(f"{k}={str(own[k])[n:]}" for k, n in varied.items())])
                label = unused(label, taken)
                points += [(label, shared | own) for shared in expand(study, self.grid)]
        return points

    def files(self) -> dict[Path, str]:
        """The files of its policies, metrics and settings, each with its SHA-256."""
        return dict(sorted(self._digests.items()))

    def load_traces(self) -> list[Trace | None]:
        """`NAME/*` stands for each part of a trace, such as each PlanetLab day."""
        study = find(self.study)
        loaded: list[Trace | None] = []
        for name in self.traces:
            whole = name.removesuffix("/*")
            trace = load(whole, self.source, kind=study.kind, continuous=self.continuous)
            loaded += trace.split() if name.endswith("/*") else [trace]
        return named_apart(loaded) or [trace_for(study, None)]
