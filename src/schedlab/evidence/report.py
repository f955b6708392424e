"""What a notebook leaves for the ledger and the paper: figures, tables, numbers and verdicts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from matplotlib.figure import Figure

from schedlab.core.errors import unknown
from schedlab.core.files import write_json
from schedlab.core.tables import write_csv, write_parquet
from schedlab.evidence import style
from schedlab.evidence.claims import NOT_TESTED, Claim, Effect
from schedlab.evidence.intervals import Estimate
from schedlab.evidence.ranking import Benchmark
from schedlab.evidence.verdicts import Evidence, Tuned, decide, finding, on_new_data

SCALES = ("quick", "default", "full")
SETTINGS = ("original", "substitute")
_VERSION = 3


class Report:
    """Collects one notebook's results in `output/<study>/`.

    Without an `output` nothing is written. `datasets` says of each whether it is synthetic.
    """

    def __init__(
        self, notebook: str, datasets: Mapping[str, bool], scale: str, output: Path | None
    ) -> None:
        if scale not in SCALES:
            raise unknown("scale", scale, SCALES)
        self._notebook, self._study = f"notebooks/{notebook}.ipynb", notebook.partition("-")[2]
        self._datasets, self.scale = datasets, scale
        self.folder = output / self._study if output else None
        self._numbers: dict[str, Any] = {}
        self.claims: dict[str, dict[str, Any]] = {}
        self.tables: dict[str, pd.DataFrame] = {}
        self._tuned: dict[str, Tuned] = {}
        self._rivals: dict[str, Any] = {}
        self.synthetic = any(datasets.values())
        # Such a run gives no verdicts, so its notebook may use a small design.
        self.quick = self.synthetic or scale == "quick"

    def figure(self, name: str, figure: Figure, *, synthetic: bool = False) -> None:
        """Label and save a figure. `synthetic` marks one drawn from generated data in any run."""
        style.stamp(figure, self._notebook, self.synthetic or synthetic)
        if self.folder:
            for suffix in ("svg", "png"):
                style.save(figure, self.folder / "figures" / f"{name}.{suffix}")

    def table(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        """Save a table, and return it. It must be the same on every run: no timings."""
        if self.synthetic and "synthetic" not in table:
            table = table.assign(synthetic=True)
        if self.folder:
            flat = table.reset_index(drop=not any(table.index.names)).rename(columns=str)
            write_parquet(self.folder / "tables" / f"{name}.parquet", flat)
            write_csv(self.folder / "tables" / f"{name}.csv", flat)
        self.tables[name] = table
        return table

    def numbers(self, **values: Any) -> None:
        """Keep numbers, names, estimates, or dicts and tables of them, for the paper to quote."""
        self._numbers.update(_plain(values))

    def tuned(
        self,
        name: str,
        best: float,
        tried: Sequence[float],
        limits: tuple[float, float] = Tuned.limits,
        matters: bool = True,
    ) -> Tuned:
        """Record that a parameter was tuned, for `tables/tuned.csv` and to be handed to `judge`.

        `limits` are the least and greatest values that the parameter can take at all.
        """
        self._tuned[name] = Tuned(name, best, tuple(tried), limits, matters)
        return self._tuned[name]

    def benchmark(self, found: Benchmark, name: str = "benchmark") -> None:
        """Keep a benchmark's table and figure for the paper, and its rivals' settings."""
        self.table(name, found.table.drop(columns="simulate_s"))
        self.figure(name, found.figure(), synthetic=found.synthetic)
        words = found.in_words(timed=False).drop(columns="Setting")
        shown = {"head": list(words), "rows": words.to_numpy().tolist(), "notes": found.notes()}
        self._numbers.setdefault("benchmarks", {})[name] = shown
        for method, parameters in found.parameters.items():
            for each in parameters:
                self.tuned(**vars(replace(each, name=f"{name}, {method}: {each.name}")))
        self._rivals |= found.rival_settings

    def judge(
        self,
        claim: Claim,
        evidence: Evidence,
        *,
        setting: Literal["original", "substitute"] = "substitute",
        variant: str = "",
        traces: Sequence[str] | None = None,
        data: str | None = None,
    ) -> None:
        """Enter a claim in the ledger, with `-variant` after its id.

        `setting` is `original` only if the data or model, and the scale, are the source's.

        The claim rests on the datasets `traces`, by default all of the notebook's. `data` describes
        them, by default by their names.
        """
        if setting not in SETTINGS:
            raise unknown("setting", setting, SETTINGS)
        traces = list(self._datasets) if traces is None else traces
        main, sentence = evidence.main, finding(claim, evidence)
        if self.synthetic:
            verdict, reason = NOT_TESTED, "synthetic data"
        elif self.quick:
            verdict, reason = NOT_TESTED, "quick run"
        else:
            verdict, reason = decide(claim, evidence)
        data = data or ", ".join(traces)
        if any(map(self._datasets.get, traces)):
            data = f"synthetic trace in place of {data}"
        claim_id = f"{claim.id}-{variant}" if variant else claim.id
        self.claims[claim_id] = {
            "id": claim_id,
            "study": claim.id.rpartition("-")[0],
            "claim": claim.text,
            "published": claim.published,
            "measured": main.value,
            "low": main.low,
            "high": main.high,
            "data": data,
            "scale": self.scale,
            "verdict": verdict,
            "setting": "substitute" if self.quick else setting,
            "reason": reason,
            "origin": claim.origin,
            "finding": "" if self.quick else sentence,
            "new_data": "" if self.quick else on_new_data(claim, evidence),
            "statistic": claim.statistic,
            "unit": f"{claim.unit} ({main.units})",
            "test": str(claim.test),
            "estimates": evidence.rows(claim),
            "effect": _effect(claim, evidence),
        }

    def finish(self) -> None:
        """Write `summary.json`, and the tuned rivals' settings."""
        if not self.folder:
            return
        (self.folder / "rivals.json").unlink(missing_ok=True)
        if self._rivals:
            write_json(self.folder / "rivals.json", self._rivals)
        if self._tuned:
            self.table("tuned", pd.DataFrame(each.row() for each in self._tuned.values()))
        summary = {
            "version": _VERSION,
            "study": self._study,
            "notebook": self._notebook,
            "synthetic": self.synthetic,
            "scale": self.scale,
            "numbers": self._numbers,
            "claims": list(self.claims.values()),
        }
        write_json(self.folder / "summary.json", summary)


def _effect(claim: Claim, evidence: Evidence) -> dict[str, Any] | None:
    """What the figure of all effects shows. `others` are the values on further traces."""
    if not isinstance(claim.test, Effect):
        return None
    share = claim.test.share
    others = {**evidence.traces, **evidence.other_data, **evidence.new_data}.values()
    return {
        "label": claim.effect,
        **evidence.main.map(share)._asdict(),
        "published": [share(end) for end in claim.test.size or ()],
        "others": [share(each.value) for each in others if each is not evidence.main],
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Estimate):
        return value._asdict()
    if isinstance(value, pd.DataFrame):
        return [_plain(row) for row in value.to_dict("records")]
    if isinstance(value, dict | pd.Series):
        return {str(key): _plain(item) for key, item in value.items()}
    return value
