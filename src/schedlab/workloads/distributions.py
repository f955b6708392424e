"""Choosing a distribution for a column of numbers: maximum likelihood, then the lowest BIC."""

from collections.abc import Iterator
from typing import Any, Literal, Self

import numpy as np
import pydantic
from numpy.typing import ArrayLike

from schedlab.core.errors import InputError
from schedlab.core.settings import Record
from schedlab.workloads import families

_MAX_COMPONENTS = 5
_VALUES_PER_COMPONENT = 10
_DIGITS = 6
_NORMALS = {"weights", "means", "sigmas"}
_NAMES = {
    "constant": {"value"},
    "exponential": {"scale"},
    "lognormal": _NORMALS,
    "normal": _NORMALS,
    **{name: {"shape", "scale"} for name in families.SHAPED},
}


class Distribution(Record):
    """A fitted distribution. Its tail is not cut off at the largest value that was seen."""

    family: Literal["constant", "exponential", "gamma", "weibull", "pareto", "lognormal", "normal"]
    """`lognormal` and `normal` are mixtures of one or more components."""
    parameters: dict[str, Any]
    zero: float = pydantic.Field(default=0.0, ge=0, lt=1)
    """The probability of exactly zero. The family describes the rest."""

    @pydantic.model_validator(mode="after")
    def _check(self) -> Self:
        names = _NAMES[self.family]
        try:
            rows = np.array([self.parameters[name] for name in sorted(names)], dtype=float)
        except (KeyError, TypeError, ValueError, OverflowError):
            rows = np.empty(0)
        positive = rows[[name not in ("value", "means") for name in sorted(names)][: len(rows)]]
        shaped = rows.size and rows.ndim == (2 if names == _NORMALS else 1)
        if not (shaped and np.isfinite(rows).all() and (positive > 0).all()):
            raise ValueError(f"a {self.family} distribution needs valid {', '.join(sorted(names))}")
        return self

    def cdf(self, x: ArrayLike) -> np.ndarray:
        """The probability of a value of at most `x`."""
        x, given = np.asarray(x, dtype=float), self.parameters
        with np.errstate(divide="ignore", over="ignore"):
            if self.family == "constant":
                rest = 1.0 * (x >= given["value"])
            elif self.family == "normal":
                rest = families.normals_cdf(given, x)
            elif self.family == "lognormal":
                rest = families.normals_cdf(given, np.log(x.clip(0)))
            else:
                family, shape = self._shaped()
                rest = -np.expm1(family.log_survival(shape, x.clip(0) / given["scale"]))
        return self.zero * (x >= 0) + (1 - self.zero) * rest

    def quantile(self, p: ArrayLike) -> np.ndarray:
        """The inverse of `cdf`. It is finite even at 0 and 1."""
        p, given = np.asarray(p, dtype=float), self.parameters
        rest = np.asarray(((p - self.zero) / (1 - self.zero)).clip(0, 1 - 1e-12))
        if self.family == "constant":
            values = np.full_like(rest, given["value"])
        elif self.family == "normal":
            values = families.normals_quantile(given, rest)
        elif self.family == "lognormal":
            values = np.exp(families.normals_quantile(given, rest))
        else:
            family, shape = self._shaped()
            values = given["scale"] * family.quantile(shape, rest)
        return values * (p > self.zero) if self.zero else values

    def sample(self, rng: np.random.Generator, n: int) -> np.ndarray:
        return self.quantile(rng.random(n))

    def to_dict(self) -> dict[str, Any]:
        """Plain values for a JSON file."""
        return self.model_dump(exclude_defaults=True)

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> Self:
        return cls(**values)

    def _shaped(self) -> tuple[families.Family, float]:
        if self.family == "exponential":
            return families.SHAPED["weibull"], 1.0
        return families.SHAPED[self.family], self.parameters["shape"]

    def __str__(self) -> str:
        components = len(self.parameters.get("weights", ()))
        return f"mixture of {components} {self.family}s" if components > 1 else self.family


def fit_best(values: ArrayLike, censored: ArrayLike | None = None) -> Distribution:
    """The candidate with the lowest BIC. `censored` marks values that are only lower bounds.

    Zeros get a probability of their own, equal values give a constant, and any negative value
    leaves only mixtures of normals. NaN and infinity are refused.
    """
    return candidates(values, censored)[0][0]


def candidates(
    values: ArrayLike, censored: ArrayLike | None = None
) -> list[tuple[Distribution, float]]:
    """Every family's fit with its BIC, best first."""
    x = np.asarray(values, dtype=float).ravel()
    open_ended = np.zeros(len(x), bool) if censored is None else np.asarray(censored, bool).ravel()
    if len(open_ended) != len(x):
        raise InputError(f"{len(x)} values, but {len(open_ended)} marks of censoring")
    if not len(x) or not np.isfinite(x).all():
        raise InputError("a distribution needs at least one value, and only finite ones")
    zero = 0.0
    if x.min() == 0 < x.max():
        zeros = np.count_nonzero((x == 0) & ~open_ended)
        x, open_ended = x[x > 0], open_ended[x > 0]
        zero = min(_rounded(zeros / (zeros + len(x))), 1 - 10.0**-_DIGITS)
    if np.ptp(x) <= 1e-9 * abs(x[0]):
        return [(Distribution(family="constant", parameters={"value": float(x[0])}, zero=zero), 0)]
    if open_ended.all():
        raise InputError("every value is censored, so no distribution can be fitted")
    scored = []
    for family, parameters, likelihood in _fits(x, open_ended):
        free = sum(map(np.size, parameters.values())) - ("weights" in parameters)
        plain = {name: _rounded(value) for name, value in parameters.items()}
        fitted = Distribution(family=family, parameters=plain, zero=zero)
        scored.append((fitted, float(free * np.log(len(x)) - 2 * likelihood)))
    return sorted(scored, key=lambda pair: pair[1])


def _fits(x: np.ndarray, censored: np.ndarray) -> Iterator[tuple[Any, families.Parameters, float]]:
    sizes = range(1, min(_MAX_COMPONENTS, max(1, len(x) // _VALUES_PER_COMPONENT)) + 1)
    if x.min() < 0:
        for size in sizes:
            yield "normal", *families.fit_normals(families.group(x, censored), size, x.std())
        return
    logs = families.group(np.log(x), censored)
    yield "exponential", *families.fit_exponential(logs)
    for name, family in families.SHAPED.items():
        yield name, *families.fit_shaped(family, logs)
    jacobian = logs.counts @ (logs.values * ~logs.censored)
    for size in sizes:
        parameters, likelihood = families.fit_normals(logs, size)
        yield "lognormal", parameters, likelihood - jacobian


def _rounded(value: Any) -> Any:
    if np.ndim(value):
        return [_rounded(item) for item in value]
    return float(f"{value:.{_DIGITS}g}")
