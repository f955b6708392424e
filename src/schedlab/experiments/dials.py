"""A method's variants, each with at most one dial, and where a search turns that dial next."""

import inspect
import itertools
import math
import numbers
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.core.policy.calls import kind_of
from schedlab.core.policy.loading import load_policy, written
from schedlab.core.policy.user_files import PolicyFiles
from schedlab.core.study import Study
from schedlab.evidence.frontiers import excess, frontier, mix
from schedlab.evidence.methods import Dial, Goal, Method
from schedlab.experiments.grids import Labelled, expand

Setting = dict[str, Any]  # the options of one run

FIRST = "value"  # stands for a policy's first parameter, whatever its name

LOGARITHMIC_FROM = 50
# A gap between two tried values that decides the answer is halved until it is `_COARSEST` of the
# range, or half of that beside an optimum. It is halved further, down to `_FINEST`, while the
# product of the two metrics' relative changes across it exceeds `_TOLERANCE`. Interpolating by a
# straight line errs by about an eighth of that product.
_COARSEST, _FINEST, _TOLERANCE = 1 / 6, 1 / 200, 0.02


@dataclass(eq=False)
class Variant:
    """One combination of a method's listed options."""

    study: Study
    options: Setting
    option: str = ""  # the option that has the dial, if any
    whole: bool = False  # whether its values are whole numbers
    tried: dict[float, int] = field(default_factory=dict)  # each value's setting, by its number

    @property
    def dial(self) -> Dial:
        return self.options[self.option]

    def at(self, value: float) -> Setting:
        if not self.option:
            return self.options
        values = {self.dial.parameter or FIRST: int(value) if value.is_integer() else value}
        spec = with_parameters(self.study, self.option, self.dial.policy, values)
        return self.options | {self.option: spec}

    def first_values(self) -> list[float]:
        if not self.option:
            return [0.0]
        low, high = float(self.dial.low), float(self.dial.high)
        return sorted({low, self._middle(low, high), high})

    def next_values(self, means: pd.DataFrame, goal: Goal) -> list[float]:
        """The values to try next: the middles of the wide gaps that decide this variant's best."""
        if not self.option:
            return []
        values = sorted(self.tried)
        points = means.loc[[self.tried[value] for value in values]].reset_index(drop=True)
        best, over = mix(points, goal).index, excess(points, goal)
        if len(best) == 2:  # bisect towards the level
            gaps = [n for n in range(min(best), max(best)) if (over[n] > 0) != (over[n + 1] > 0)]
        else:  # look on both sides of the best, or else of the nearest to the level
            nearest = best if len(best) else frontier(points, goal).index[:1]
            gaps = [n for at in nearest for n in (at - 1, at) if 0 <= n < len(values) - 1]
        metrics = [goal.objective, goal.service] if len(best) == 2 else [goal.objective]
        middles = []
        for gap in gaps:
            low, high = values[gap : gap + 2]
            beside = len(best) == 1  # an optimum can hide between two ends with similar results
            ends = points[metrics].to_numpy(float)[max(gap - beside, 0) : gap + 2 + beside]
            change = np.prod(np.ptp(ends, axis=0) / np.abs(ends).max(axis=0).clip(1e-300))
            coarsest = _COARSEST / 2 if beside else _COARSEST
            finest = _FINEST if len(best) and change > _TOLERANCE else coarsest
            if self._share(low, high) > max(finest, self.dial.resolution):
                middles.append(self._middle(low, high))
        return [value for value in middles if value not in self.tried]

    @property
    def _logarithmic(self) -> bool:
        return 0 < LOGARITHMIC_FROM * self.dial.low <= self.dial.high

    def _share(self, low: float, high: float) -> float:
        scale: Any = math.log if self._logarithmic else float
        return (scale(high) - scale(low)) / (scale(self.dial.high) - scale(self.dial.low))

    def _middle(self, low: float, high: float) -> float:
        """The middle of a gap, rounded to as few digits as it needs, so that it is easy to type."""
        middle = math.sqrt(low * high) if self._logarithmic else (low + high) / 2
        digits = 0 if self.whole else -math.floor(math.log10((middle - low) / 4))
        return float(round(middle, digits))


def variants(study: Study, method: Method, shared: Setting, files: PolicyFiles) -> list[Variant]:
    found = []
    for point in expand(study, method):
        point = {n: v.policy if isinstance(v, Labelled) else v for n, v in point.items()}
        dials = [name for name, value in point.items() if isinstance(value, Dial)]
        if len(dials) > 1:
            raise InputError(f"{' and '.join(dials)} both have a dial. Give one of them a list")
        variant = Variant(study, point, "".join(dials))
        if dials:
            if (dial := variant.dial).times:
                size = getattr(study.options(**shared), dial.times)
                point[dials[0]] = replace(dial, low=dial.low * size, high=dial.high * size)
            variant.whole = _takes_whole_numbers(variant, files)
        found.append(variant)
    return found


def _takes_whole_numbers(variant: Variant, files: PolicyFiles) -> bool:
    dial, study, name = variant.dial, variant.study, variant.option
    if not (float(dial.low).is_integer() and float(dial.high).is_integer()):
        return False
    spec = variant.at(float(dial.high))[variant.option]
    if dial.policy is None:
        return isinstance(getattr(study.options(**{name: spec}), name), int)
    decision = next(each for each in study.decisions if each.name == name)
    policy = load_policy(spec, decision, files)
    if (declared := decision.declaration_of(policy.function)) and declared.allowed:
        return declared.allowed.whole
    if not dial.parameter:
        return policy.parameter is None  # it was bound as an integer
    named = inspect.signature(policy.call.function).parameters.get(dial.parameter)
    return named is not None and kind_of(named) == "int"


def with_parameters(study: Study, option: str, policy: Any, values: Mapping[str, Any]) -> Any:
    """An option's value: the policy with these parameters, or without one the value itself."""
    first = values.get(FIRST) if len(values) == 1 else None
    if policy is None:
        if list(values) != [FIRST]:
            raise InputError(f"values: without a policy, these are a plain list of {option}'s own")
        return first
    if option not in (each.name for each in study.decisions):
        raise InputError(f"{option} takes no policy in {study.name}. To tune it, give None as one")
    if isinstance(policy, str):
        odd = itertools.filterfalse(lambda v: isinstance(v, str | numbers.Real), values.values())
        if value := list(odd):
            raise InputError(
                f"values: {value[0]!r} cannot follow a policy's name. Give the function"
            )
        file, marker, rest = policy.rpartition(".py:")
        name, _, given = rest.partition(":")
        if given and "=" not in given.partition(",")[0]:
            raise InputError(f"{policy}: leave out the value that is tuned, and name any others")
        tuned = written(values) if first is None else f"{first}"
        return f"{file}{marker}{name}:{tuned},{given}".removesuffix(",")
    if isinstance(policy, tuple):
        raise InputError("policy: to fix some of its parameters, use functools.partial")
    return policy, dict(values) if first is None else first
