"""What a run is given: the priors over deployments, the cluster and the policy."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from schedlab.core import limits
from schedlab.core.policy.loading import PolicySpec
from schedlab.core.settings import Record

MODEL_DAYS = 1095.0
BOUND_QUANTILE = 0.99

_Shape = Annotated[float, Field(ge=1e-3, le=1e6)]
_Rate = Annotated[float, Field(ge=1e-9, le=1e12)]


class Priors(Record):
    """Gamma priors over a deployment's hidden rates, with time in hours.

    Each core ends at rate mu. The deployment asks for 1 + Poisson(sigma) cores when it arrives, and
    again at rate lambda * mu**nu. It shuts down at rate delta * mu, or when it has no cores. The
    defaults are the constants of Dierks, Kash and Seuken as we recall them.
    """

    version: Literal[1] = 1
    mu_shape: _Shape = 0.3107
    """The shape of the Gamma prior of mu."""
    mu_rate: _Rate = 0.5778
    """Its rate."""
    lambda_shape: _Shape = 0.4907
    """The shape of the Gamma prior of lambda."""
    lambda_rate: _Rate = 0.4496
    """Its rate."""
    sigma_shape: _Shape = 0.2616
    """The shape of the Gamma prior of sigma."""
    sigma_rate: _Rate = 0.0552
    """Its rate."""
    delta: float = Field(default=0.119, ge=0, le=1e3)
    """The rate of shutting down, over mu."""
    nu: float = Field(default=0.673, ge=0, le=2)
    """The exponent of mu in the rate of scale-outs."""


class Options(Record):
    """The options of `schedlab.simulate("admission", ...)`, and the keys of a sweep's grid.

    `schedlab admit --help` lists the built-in policies, each with its rule.
    `help(schedlab.simulate)` says how to give your own.
    """

    policy: PolicySpec = "threshold:8864"
    """Whom to admit."""
    cores: int = Field(default=20_000, ge=1, le=10**9)
    """The cluster's cores."""
    days: float | None = Field(default=None, ge=1e-6, le=limits.SPAN_DAYS)
    """How long a run lasts. By default the trace's span, or 1095 days of the model."""
    runs: int = Field(default=1, ge=1, le=limits.RUNS)
    """How many runs to pool. Each has its own random draws, which all policies share."""
    arrivals_per_hour: float | None = Field(default=None, gt=0)
    """The model's is 1. With a trace, draw its histories at this rate instead of as recorded."""
    fill: float = Field(default=0, ge=0, le=10)
    """With a trace, first offer the policy histories drawn to this share of the cores."""
    observations: int = Field(default=0, ge=0, le=10_000)
    """Pseudo-observations of each deployment's own behaviour, seen before the decision."""
    priors: Path | Priors | None = None
    """A YAML file of priors. By default the model's, or fitted to the trace's other half."""
    staleness: float = Field(default=0.1, ge=0, le=1)
    """Keep a forecast until the evidence behind it has grown by this share. 0 is exact."""
    quantile: float = Field(default=BOUND_QUANTILE, ge=0.5, lt=1)
    """The quantile of a deployment's size that hoeffding and bernstein take as its bound."""
