"""Whether a tuned parameter lies on the edge of its range, where a wider one might do better."""

import math
import numbers
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from schedlab.core.policy.loading import label_of
from schedlab.core.study import Study
from schedlab.evidence.frontiers import mix
from schedlab.evidence.methods import Goal
from schedlab.evidence.verdicts import Tuned
from schedlab.experiments.dials import LOGARITHMIC_FROM, Setting, Variant

# A value matters if it improves the objective by this share over the values far from it.
_MATTERS = 0.01
_FAR = 0.25  # the share of the range that counts as far


def parameters(
    variants: Sequence[Variant], settings: Sequence[Setting], means: pd.DataFrame, goal: Goal
) -> list[Tuned]:
    """Each number that the search varied and that decides the goal, with the values tried.

    `means` has a row for each setting that was tried, by its place in `settings`.
    """
    shares, found = mix(means, goal), []
    values = pd.DataFrame([dict(numbers_in(settings[n])) for n in means.index], means.index)
    limits = {key: ends for variant in variants for key, ends in _declared_limits(variant)}
    differing = (values.loc[shares.index].nunique(dropna=False) > 1).sum()
    for key, tried in values.items():
        used = tried[shares.index].dropna()
        if used.empty or tried.nunique() < 2:
            continue
        # If two settings differ only in this number and straddle the level, neither is on an edge.
        best = float(used.mean() if differing == 1 else used[shares[used.index].idxmax()])
        gained = shares @ means.loc[shares.index, goal.objective]
        others = mix(means[~_near(tried, best)], goal)
        without = others @ means.loc[others.index, goal.objective] if len(others) else math.inf
        option, policy = key
        found.append(
            Tuned(
                f"{option} {policy}".strip(),
                best,
                sorted(tried.dropna().unique()),
                limits.get(key) or bounds(variants[0].study, option, policy),
                matters=bool(abs(without - gained) > _MATTERS * abs(gained)),
            )
        )
    return found


def _near(values: pd.Series, best: float) -> pd.Series:
    logarithmic = 0 < LOGARITHMIC_FROM * values.min() <= values.max()
    distances = (np.log(values / best) if logarithmic else values - best).abs()
    return distances < _FAR * distances.max()


def bounds(study: Study, option: str, policy: Any) -> tuple[float, float]:
    """How far a built-in policy's parameter can go, or without a policy the option itself."""
    for decision in (each for each in study.decisions if each.name == option):
        declared = decision.declared.get(label_of(policy).lower().replace("_", "-"))
        if declared and declared.allowed:
            return declared.allowed.low, declared.allowed.high
    rules = study.options.model_fields[option].metadata
    low = next((rule.ge for rule in rules if hasattr(rule, "ge")), -math.inf)
    return low, next((rule.le for rule in rules if hasattr(rule, "le")), math.inf)


def numbers_in(setting: Mapping[str, Any]) -> Iterator[tuple[tuple[str, str], float]]:
    """Each option's number, by the option and its policy's name."""
    for option, value in setting.items():
        if isinstance(value, numbers.Real) and not isinstance(value, bool):
            yield (option, ""), float(value)
        elif isinstance(value, str | tuple):
            policy, _, given = label_of(value).rpartition(":")
            number = pd.to_numeric(given.partition(",")[0].rpartition("=")[2], errors="coerce")
            if policy and not math.isnan(number):
                yield (option, policy), float(number)


def _declared_limits(variant: Variant) -> Iterator[tuple[Any, tuple[float, float]]]:
    if variant.option and variant.dial.limits:
        at_low = {variant.option: variant.at(float(variant.dial.low))[variant.option]}
        yield from ((key, variant.dial.limits) for key, _ in numbers_in(at_low))
