"""The result of a benchmark: methods ranked at equal service."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from schedlab.core.tables import readable
from schedlab.core.units import DAY_S, HOUR_S
from schedlab.evidence import latex
from schedlab.evidence.frontiers import at_level, frontier, mean_of_each, mix
from schedlab.evidence.intervals import Estimate, paired_ratio
from schedlab.evidence.labels import label
from schedlab.evidence.suite import STATISTICS, Suite
from schedlab.evidence.verdicts import Tuned

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NONE = Estimate(math.nan, math.nan, math.nan, 0)


@dataclass(frozen=True, repr=False, eq=False)
class Benchmark:
    """What `benchmark` found. Printed, it is the ranked table."""

    study: str
    suite: Suite
    own: tuple[str, ...]  # the names of your methods
    runs: pd.DataFrame  # on the held-out units
    parameters: Mapping[str, Sequence[Tuned]]  # of each method, as tuned
    cut_short: Sequence[str]  # your methods whose objective still improves where their dial ends
    tuned_on: Sequence[str]  # the units' names
    rival_settings: Mapping[str, Any]  # the rivals' frontiers, in the form in which they ship
    labels: Mapping[str, str]  # the study's, for its metrics

    @cached_property
    def units(self) -> pd.DataFrame:
        """Each method's metrics on each held-out unit, at the level of service. See `at_level`."""
        table = at_level(self.runs, self.suite.goal)
        metrics = table.columns[table.columns.get_loc("seed") + 1 :]
        table.loc[table["method"].map(self._ends_early), metrics] = math.nan
        return table

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each method, from the best. `ratio` is its objective over the `rival`'s."""
        goal, rows = self.suite.goal, []
        for rank, (method, objective) in enumerate(self._objectives.items(), 1):
            runs, units = (t[t["method"] == method] for t in (self.runs, self.units))
            shown = self._deciding(str(method)).index[:1]
            at_setting = runs[runs["setting"].isin(shown)]
            ratio = self.ratio_of(str(method), self.rival)
            rows.append(
                {"rank": None if math.isnan(objective) else rank, "method": method}
                | {"yours": method in self.own, goal.objective: objective}
                | ({goal.service: units[goal.service].mean()} if goal.service else {})
                | {metric: at_setting[metric].agg(how) for metric, how in self._beside.items()}
                | {"ratio": ratio.value, "ratio_low": ratio.low, "ratio_high": ratio.high}
                | {"change_percent": 100 * (ratio.value - 1), "setting": "".join(shown)}
                | {"simulate_s": runs["simulate_s"].mean(), "note": self._note(str(method))}
            )
        return pd.DataFrame(rows).astype({"rank": "Int64"})

    @property
    def rival(self) -> str | None:
        """The strongest of the rivals that keep to the level of service."""
        ranked = self._objectives.dropna().index
        return next((method for method in ranked if method not in self.own), None)

    @property
    def ratio(self) -> Estimate:
        """Your first method's objective over that rival's. It is NaN off the level of service."""
        return self.ratio_of(self.own[0], self.rival) if self.own else _NONE

    @property
    def synthetic(self) -> bool:
        """Whether any run had a synthetic workload."""
        return bool(self.runs["synthetic"].any())

    def ratio_of(self, method: str, rival: str | None, trace: str | None = None) -> Estimate:
        """Any method's objective over another's, paired by unit, on all traces or on one."""
        units = self.units if trace is None else self.units[self._sources == trace]
        sides = (
            units.loc[units["method"] == m, self.suite.goal.objective] for m in (method, rival)
        )
        return paired_ratio(*(each.to_numpy() for each in sides)) if rival else _NONE

    def by_trace(self) -> pd.DataFrame:
        """Each method's ratio to the `rival` on each trace, from that trace's own units."""
        return pd.DataFrame(
            {"method": method, "trace": trace, **self.ratio_of(method, self.rival, trace)._asdict()}
            for method in self.table["method"]
            for trace in self._sources.unique()
        )

    def describe(self) -> dict[str, Any]:
        """The facts that `schedlab benchmark --json` prints."""
        goal, methods = self.suite.goal, self.table.astype({"rank": object})
        return {
            "study": self.study,
            "synthetic": self.synthetic,
            "objective": goal.objective,
            "service": goal.service,
            "level": goal.level if goal.service else None,
            "beside": self._beside,
            "unit": self.suite.unit,
            "units": self._count,
            "methods": methods.where(methods.notna(), None).to_dict("records"),
            "rival": self.rival,
            **dict(zip(("ratio", "ratio_low", "ratio_high"), self.ratio[:3], strict=True)),
        }

    def figure(self) -> "Figure":
        """The ranking with its intervals, beside the frontiers if service is limited."""
        from schedlab.evidence.ranking_plot import plot  # matplotlib is slow to import

        return plot(self)

    def latex(self) -> str:
        """The table as a `tabular` that needs no package."""
        return latex.tabular(self.in_words().drop(columns="Setting"), self.notes())

    def in_words(self, timed: bool = True) -> pd.DataFrame:
        """The table as it is printed."""
        goal, table = self.suite.goal, self.table
        words = {"Rank": table["rank"].astype("string").fillna(""), "Method": table["method"]}
        for metric in filter(None, (goal.objective, goal.service)):
            words[label(metric, self.labels)] = table[metric].map(_number)
        against = table[["ratio", "ratio_low", "ratio_high"]].apply(lambda r: percent(*r), axis=1)
        words["Against the rival"] = against.mask(table["method"] == self.rival, "the rival")
        for metric in self._beside:
            heading, values = _in_larger_unit(label(metric, self.labels), table[metric])
            words[heading] = values.map(lambda value: _number(value, 3))
        if timed:
            words["Run (s)"] = table["simulate_s"].map("{:.2g}".format)
        return pd.DataFrame(words | {"Setting": table["setting"]})

    def summary(self) -> str:
        """The result in a sentence or two."""
        goal, prefix = self.suite.goal, "SYNTHETIC DATA. " * self.synthetic
        objective = self._named(goal.objective).partition(" (")[0]
        objective += " at the level of service" * bool(goal.service)
        if self.own and math.isnan(self._objectives[self.own[0]]):
            return f"{prefix}{self.own[0]} is not ranked: it {self._note(self.own[0])}."
        if self.rival is None:
            return f"{prefix}No rival reaches the level of service."
        if not self.own:
            return f"{prefix}The best {objective} is that of {self.rival}."
        return (
            f"{prefix}{self.own[0]} changes the {objective} by {percent(*self.ratio[:3])} against "
            f"the strongest rival ({self.rival})."
        )

    def notes(self) -> list[str]:
        """What the table's figures are, and what a reader must know about any method."""
        goal, noted = self.suite.goal, self.table[self.table["note"] != ""]
        return [
            f"The goal is {goal.in_words(self._named)}.",
            f"Geometric means over held-out units ({self.suite.unit}, n = {self._count}), with "
            "paired 95% intervals.",
            *(
                f"The {self._named(metric).partition(' (')[0]} is the {STATISTICS[how]} over all "
                "held-out units, and plays no part in the rank."
                for metric, how in self._beside.items()
            ),
            *(f"{method} {note}." for method, note in noted[["method", "note"]].to_numpy()),
            *filter(None, [self.suite.caveat]),
            *["Synthetic data: not a real trace."] * self.synthetic,
        ]

    def __repr__(self) -> str:
        words = self.in_words().map(readable)
        lines = [[*words.columns], *words.to_numpy()]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        rows = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
        return "\n".join([readable(self.summary()), "", *rows, "", *map(readable, self.notes())])

    def _repr_html_(self) -> str:
        from html import escape

        table, notes = self.in_words().to_html(index=False), escape(" ".join(self.notes()))
        return f"<p>{escape(self.summary())}</p>{table}<p>{notes}</p>"

    def _named(self, metric: str) -> str:
        """A metric's label, as it stands inside a sentence."""
        words = label(metric, self.labels)
        return words if words[:2].isupper() else words[0].lower() + words[1:]

    @property
    def _beside(self) -> dict[str, str]:
        """The suite's further metrics, without any that the goal shows already."""
        shown = self.suite.goal.objective, self.suite.goal.service
        return {metric: how for metric, how in self.suite.beside.items() if metric not in shown}

    @property
    def _count(self) -> int:
        return len(self.units) // self.units["method"].nunique()

    @property
    def _sources(self) -> pd.Series:
        """The trace that each unit is a piece of."""
        return self.units["trace"].str.rsplit("/", n=1).str[0]

    @cached_property
    def _objectives(self) -> pd.Series:
        """From the best. Of equals, a rival comes first."""
        goal, units = self.suite.goal, self.units
        with np.errstate(divide="ignore"):
            logs = units[goal.objective].transform(np.log).groupby(units["method"], sort=False)
        means = logs.mean(skipna=False).transform(np.exp)
        means = means.sort_index(key=lambda names: names.isin(self.own), kind="stable")
        return means.sort_values(ascending=goal.sign(goal.objective) > 0, kind="stable")

    def points(self, method: str) -> pd.DataFrame:
        """The mean objective and service of each of a method's settings on the held-out units."""
        return mean_of_each(self.runs[self.runs["method"] == method], ["setting"], self.suite.goal)

    def _deciding(self, method: str) -> pd.DataFrame:
        """The one or two settings at the level, or else the nearest to it."""
        points, goal = self.points(method), self.suite.goal
        shares = mix(points, goal)
        return points.loc[shares.index] if len(shares) else frontier(points, goal)[:1]

    def _ends_early(self, method: str) -> bool:
        goal = self.suite.goal
        alone = len(mix(self.points(method), goal)) == 1
        return bool(goal.service) and method in self.cut_short and alone

    def _note(self, method: str) -> str:
        goal = self.suite.goal
        if goal.service and math.isnan(self._objectives[method]):
            nearest = "".join(map(_number, self._deciding(method)[goal.service]))
            fault = f"does not reach the level of {goal.level:g}: its {self._named(goal.service)}"
            if self._ends_early(method):
                return f"{fault} is {nearest} where its dial ends. Widen the dial"
            advice = ". Give it a dial that goes further, or choose another level"
            return f"{fault} is {nearest} at best{advice * (method in self.own)}"
        limited = goal.service and goal.sign(goal.service) > 0
        if (
            limited
            and method in self.own
            and len(self.points(method)) == 1
            and not self.parameters[method]
        ):
            return "has no dial, so it cannot trade the service that it has to spare"
        edges = [
            f"{each.name} at {each.best:g}" for each in self.parameters[method] if each.at_edge
        ]
        return f"is best on the edge of its range, with {' and '.join(edges)}" if edges else ""


def percent(ratio: float, low: float, high: float) -> str:
    """A ratio as a change, with its interval if it has one."""
    value, *ends = (f"{each - 1:+,.1%}" for each in (ratio, low, high))
    if math.isnan(ratio):
        return ""
    return value if math.isnan(low) else f"{value} [{', '.join(ends)}]"


def _in_larger_unit(heading: str, values: pd.Series) -> tuple[str, pd.Series]:
    """A column of seconds in days or hours, if most of it is that long. Any other is left as is."""
    for unit, seconds in (("days", DAY_S), ("hours", HOUR_S)):
        if heading.endswith("(s)") and values.median() >= seconds:
            return f"{heading.removesuffix('(s)')}({unit})", values / seconds
    return heading, values


def _number(value: float, digits: int = 4) -> str:
    if math.isnan(value):
        return ""
    return f"{value:,.0f}" if abs(value) >= 10 ** (digits - 1) else f"{value:.{digits}g}"
