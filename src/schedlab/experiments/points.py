"""A sweep's grid points, with every file that they name read and every policy loaded, once.

All of a sweep's runs are made from these. Each point's `key` is taken from the same values, so a
run that is cached under it belongs to the code and the settings that made it.
"""

import inspect
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from schedlab.core.notes import warn
from schedlab.core.policy.digest import inspect_code
from schedlab.core.policy.loading import Loaded, label_of, load_policy, written
from schedlab.core.policy.user_files import PolicyFiles
from schedlab.core.settings import Record
from schedlab.core.sources import fingerprint
from schedlab.core.study import Study
from schedlab.experiments.grids import Labelled


class Point(NamedTuple):
    options: Record
    row: dict[str, Any]  # the point's values in a row of the sweep's table
    key: str
    obstacle: str  # why its policies cannot be copied to another process, if they cannot

    @property
    def has_own_policy(self) -> bool:
        return any(isinstance(value, Loaded) for _, value in self.options)


class _Value(NamedTuple):
    """One option's value at a grid point."""

    used: Any
    identity: Hashable  # equal only for values that give the same runs
    details: str = ""  # distinguishes it from other values with the same label


def load_points(
    study: Study, points: Sequence[Mapping[str, Any]], files: PolicyFiles
) -> list[Point]:
    varied = list(dict.fromkeys(name for point in points for name in point))
    loader, loaded = _Loader(study, files), []
    labels: dict[str, dict[Any, dict[Hashable, _Value]]] = {n: defaultdict(dict) for n in varied}
    for point in points:
        given = study.options(**{name: _unlabelled(value) for name, value in point.items()})
        values = {name: loader.value(name, value) for name, value in given._resolve_files()}
        shown = {}
        for name in varied:
            value = values[name]
            own = point.get(name)
            label = own.label if isinstance(own, Labelled) else cell(getattr(given, name))
            if name in given._unused() - given.model_fields_set:
                label, value = None, _Value(None, repr(None))  # a default that is never used
            labels[name][label][value.identity] = value
            shown[name] = label, value.identity
        loaded.append((given, values, shown))

    distinct = {name: _told_apart(by_label) for name, by_label in labels.items()}
    return [
        Point(
            options=given.model_copy(update={name: each.used for name, each in values.items()}),
            row={name: distinct[name][each] for name, each in shown.items()},
            key=fingerprint([], [(name, each.identity) for name, each in values.items()]),
            obstacle=loader.obstacle_in(values),
        )
        for given, values, shown in loaded
    ]


def _unlabelled(value: Any) -> Any:
    return value.policy if isinstance(value, Labelled) else value


def cell(value: Any) -> Any:
    """An option's value as it stands in a table."""
    if value is None or isinstance(value, str | int | float):
        return value
    if callable(value) or (isinstance(value, tuple) and value and callable(value[0])):
        return label_of(value)
    return str(getattr(value, "name", value) if isinstance(value, Record) else value)


def _told_apart(by_label: Mapping[Any, Mapping[Hashable, _Value]]) -> dict[Any, Any]:
    """A label of its own for each pair of a label and a value."""
    final, taken = {}, {label for label, values in by_label.items() if len(values) == 1}
    for label, values in by_label.items():
        if len(values) == 1:
            final[label, *values] = label
            continue
        details = {value.details for value in values.values()}
        for identity, value in values.items():
            told = len(details) == len(values) and value.details
            final[label, identity] = unused(f"{label}:{value.details}" if told else label, taken)
    return final


def unused(name: str, taken: set[str]) -> str:
    """The first of `name`, `name #2` and so on that is not taken. It is added to those taken."""
    found, number = name, 1
    while found in taken:
        number += 1
        found = f"{name} #{number}"
    taken.add(found)
    return found


class _Loader:
    def __init__(self, study: Study, files: PolicyFiles) -> None:
        self._decisions, self._files = {each.name: each for each in study.decisions}, files
        self._policies: dict[Hashable, tuple[Any, _Value]] = {}
        self._obstacles: dict[Hashable, str] = {}
        self._drawing: dict[Hashable, Any] = {}

    def value(self, option: str, given: Any) -> _Value:
        if option not in self._decisions or given is None:
            return _Value(given, repr(given))
        known_by = option, given if isinstance(given, str) else id(given)
        # `given` is stored too, so that no other object can reuse its `id`.
        if known_by not in self._policies:
            self._policies[known_by] = given, self._policy(option, given)
        return self._policies[known_by][1]

    def _policy(self, option: str, spec: Any) -> _Value:
        policy = load_policy(spec, self._decisions[option], self._files)
        if policy.builtin:
            return _Value(spec, (policy.function.__name__, policy.call.after))
        found = inspect_code(policy.call)
        identity = found.digest or id(spec)
        if found.generators and self._drawing.setdefault((option, identity), spec) is not spec:
            note = policy.fault(
                "is given twice, and draws alike both times: the run's seed replaces that of a "
                "RandomState or a random.Random. Repeat it with the sweep's seeds"
            )
            warn(str(note))
        if found.obstacle:
            self._obstacles[identity] = str(policy.fault(f"cannot be copied: {found.obstacle}"))
        return _Value(Loaded(policy.label, policy.call), identity, _details(policy.call.function))

    def obstacle_in(self, values: Mapping[str, _Value]) -> str:
        return next(filter(None, (self._obstacles.get(v.identity) for v in values.values())), "")


def _details(function: Any) -> str:
    """The plain values that a closure or an object holds."""
    if inspect.isfunction(function):
        defaults = {n: p.default for n, p in inspect.signature(function).parameters.items()}
        return written(defaults | dict(inspect.getclosurevars(function).nonlocals))
    return written(getattr(getattr(function, "__self__", function), "__dict__", {}))
