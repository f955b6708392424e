"""A study notebook's report, which either makes its runs or takes them from an earlier one."""

import pickle
from collections.abc import Callable, Mapping
from functools import cache, wraps
from pathlib import Path
from typing import Any

import cloudpickle
import matplotlib.pyplot as plt
from IPython.display import Image, Markdown, display
from matplotlib.figure import Figure

from schedlab.core.errors import InputError
from schedlab.core.sources import fingerprint
from schedlab.evidence.report import Report
from schedlab.experiments import loading
from schedlab.notebook.dependencies import dependencies
from schedlab.notebook.stored_runs import FILE, StoredRuns
from schedlab.traces import catalog
from schedlab.traces.trace import Trace

TO_SIMULATE = (
    'To simulate, set `scale = "default"` in the first cell of code, which downloads the traces '
    'and takes up to a quarter of an hour, or `scale = "quick"`, which gives no verdicts'
)
_FIGURE_PX = 900


class StudyReport(Report):
    """With `origins`, real or synthetic for each dataset, it simulates. Without, it only reads."""

    def __init__(
        self, notebook: str, runs: StoredRuns, origins: Mapping[str, str], output: Path | None
    ) -> None:
        datasets = {
            catalog.dataset(name).name: origins.get(name) == "synthetic"
            for name in runs.design["datasets"]
        }
        super().__init__(notebook, datasets, runs.scale, output)
        self._runs, self._origins = runs, origins
        self.load = cache(self._load)
        # The real traces on which the design is confirmed. A quick run has nothing to confirm.
        self.new: list[str] = [] if self.quick else runs.design.get("confirm_on", [])

    def stored(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Mark a function that reads traces or simulates. Its answers are the stored runs.

        Its arguments are plain values. If it draws a figure, that is saved under its name.
        """

        @wraps(function)
        def answer(*arguments: Any) -> Any:
            call, answers = fingerprint([], dependencies(function), arguments), self._runs.answers
            if call not in answers:
                if not self._origins:
                    raise InputError(
                        f"the code or settings of `{function.__name__}` are not those of the "
                        f"stored runs. {TO_SIMULATE}"
                    )
                found = function(*arguments)
                if isinstance(found, Figure):
                    found = self._picture(function.__name__, found)
                answers[call] = cloudpickle.dumps(found)
            return pickle.loads(answers[call])  # so that making them and reading them are alike

        return answer

    def sample(self, name: str) -> Trace:
        """A trace for the cells that always simulate. A reader's notebook downloads none."""
        if self._origins:
            trace = self.load(name)
        else:
            at_hand = loading.prepared_folder(catalog.dataset(name), "real").exists()
            trace = loading.load(name, "real" if at_hand else "synthetic")
        if trace.synthetic:
            how = f'`schedlab.load("{name}", "real")` downloads the real one'
            display(Markdown(f"*The cells below run on a **synthetic** trace. {how}.*"))
        return trace

    def finish(self) -> None:
        super().finish()
        if self.folder:
            (self.folder / FILE).unlink(missing_ok=True)
            if not self.quick:
                self._runs.write(self.folder)

    def _load(self, name: str) -> Trace:
        if not self._origins:
            raise InputError(f"the stored runs do not include the trace {name}. {TO_SIMULATE}")
        return loading.load(name, self._origins.get(name, "real"))

    def _picture(self, name: str, figure: Figure) -> Image:
        """Only the picture is stored, since a figure holds the trace's own values."""
        self.figure(name, figure)
        plt.close(figure)
        assert self.folder
        return Image((self.folder / "figures" / f"{name}.png").read_bytes(), width=_FIGURE_PX)
