"""What a notebook leaves for the ledger and the paper: figures, tables, numbers and verdicts."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from matplotlib.figure import Figure

import schedlab
from schedlab.core.errors import unknown
from schedlab.core.files import checkout, write_json
from schedlab.core.tables import write_csv, write_parquet
from schedlab.evidence import style
from schedlab.evidence.claims import NOT_TESTED, Claim
from schedlab.evidence.intervals import Estimate
from schedlab.evidence.ranking import Benchmark
from schedlab.evidence.verdicts import Evidence, Tuned, decide, finding, outcome
from schedlab.traces.trace import Trace

SCALES = ("quick", "default", "full")
SETTINGS = ("original", "substitute")
_VERSION = 3


class Report:
    """Collects one notebook's results in `output/<study>/`.

    Without an `output` they go to `results/interactive/`, and leave the pipeline's alone.
    """

    def __init__(
        self, notebook: str, traces: Sequence[Trace], scale: str, output: str | None
    ) -> None:
        if scale not in SCALES:
            raise unknown("scale", scale, SCALES)
        self._notebook, self._study = f"notebooks/{notebook}.ipynb", notebook.partition("-")[2]
        self._traces, self._scale = traces, scale
        root = Path(output) if output else (checkout() or Path()) / "results" / "interactive"
        self._folder = root / self._study
        self._numbers: dict[str, Any] = {}
        self.claims: dict[str, dict[str, Any]] = {}
        self.tables: dict[str, pd.DataFrame] = {}
        self._tuned: dict[str, Tuned] = {}
        self._rivals: dict[str, Any] = {}
        self.synthetic = any(trace.synthetic for trace in traces)
        # Such a run gives no verdicts, so its notebook may use a small design.
        self.quick = self.synthetic or scale == "quick"

    def load_new(self, names: Sequence[str]) -> dict[str, Trace]:
        """The real traces on which the design is confirmed. A quick run has nothing to confirm."""
        return {} if self.quick else {name: schedlab.load(name, "real") for name in names}

    def figure(self, name: str, figure: Figure, *, synthetic: bool = False) -> None:
        """Label and save a figure. `synthetic` marks one drawn from generated data in any run."""
        style.stamp(figure, self._notebook, self.synthetic or synthetic)
        for suffix in ("svg", "png"):
            style.save(figure, self._folder / "figures" / f"{name}.{suffix}")

    def table(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        """Save a table, and return it to be shown. It must be the same on every run: no timings."""
        if self.synthetic and "synthetic" not in table:
            table = table.assign(synthetic=True)
        flat = table.reset_index(drop=not any(table.index.names)).rename(columns=str)
        write_parquet(self._folder / "tables" / f"{name}.parquet", flat)
        write_csv(self._folder / "tables" / f"{name}.csv", flat)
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
        traces: Sequence[Trace] | None = None,
        data: str | None = None,
    ) -> None:
        """Enter a claim in the ledger, with `-variant` after its id.

        `setting` is `original` only if the data or model, and the scale, are the source's.

        The claim rests on `traces`, by default all of the notebook's. `data` describes them, by
        default by their names; a claim about a model alone gives `traces=[]` and `data`.
        """
        if setting not in SETTINGS:
            raise unknown("setting", setting, SETTINGS)
        traces = self._traces if traces is None else traces
        main, sentence = evidence.main, finding(claim, evidence)
        new = (f"{outcome(claim, each)} on {name}" for name, each in evidence.new_data.items())
        if self.synthetic:
            verdict, reason = NOT_TESTED, "synthetic data"
        elif self.quick:
            verdict, reason = NOT_TESTED, "quick run"
        else:
            verdict, reason = decide(claim, evidence)
        data = data or ", ".join(dict.fromkeys(trace.name.partition("/")[0] for trace in traces))
        if any(trace.synthetic for trace in traces):
            data = f"synthetic trace in place of {data}"
        elif self.synthetic and not traces:
            data = f"synthetic run of the {data}"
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
            "scale": self._scale,
            "verdict": verdict,
            "setting": "substitute" if self.quick else setting,
            "reason": reason,
            "origin": claim.origin,
            "finding": "" if self.quick else sentence,
            "new_data": "" if self.quick else "; ".join(new),
            "statistic": claim.statistic,
            "unit": f"{claim.unit} ({main.units})",
            "test": str(claim.test),
            "estimates": evidence.rows(claim),
        }

    def finish(self) -> None:
        """Write `summary.json`, and the tuned rivals' settings."""
        (self._folder / "rivals.json").unlink(missing_ok=True)
        if self._rivals:
            write_json(self._folder / "rivals.json", self._rivals)
        if self._tuned:
            self.table("tuned", pd.DataFrame(each.row() for each in self._tuned.values()))
        summary = {
            "version": _VERSION,
            "study": self._study,
            "notebook": self._notebook,
            "synthetic": self.synthetic,
            "scale": self._scale,
            "numbers": self._numbers,
            "claims": list(self.claims.values()),
        }
        write_json(self._folder / "summary.json", summary)


def _plain(value: Any) -> Any:
    if isinstance(value, Estimate):
        return value._asdict()
    if isinstance(value, pd.DataFrame):
        return [_plain(row) for row in value.to_dict("records")]
    if isinstance(value, dict | pd.Series):
        return {str(key): _plain(item) for key, item in value.items()}
    return value
