"""A study notebook's first step."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from IPython.core.getipython import get_ipython
from IPython.display import Markdown, display

from schedlab.core.errors import InputError
from schedlab.core.files import checkout
from schedlab.experiments import loading, progress
from schedlab.notebook import prose
from schedlab.notebook.controls import has_reader
from schedlab.notebook.stored_runs import FILE, StoredRuns
from schedlab.notebook.study_report import TO_SIMULATE, StudyReport
from schedlab.traces import catalog


def start(notebook: str, variables: Mapping[str, Any]) -> StudyReport:
    """Set a notebook up. Its parameters are among its `variables`.

    At the scale `auto` it analyses stored runs: the pipeline's, or else those of the reference.
    """
    pd.set_option("display.float_format", lambda x: f"{x:,.0f}" if abs(x) >= 1000 else f"{x:.4g}")
    if shell := get_ipython():
        shell.register_magic_function(prose.cell, "cell", "prose")
        progress.show_in_cells(shell, has_reader())
    root, study = checkout() or Path(), notebook.partition("-")[2]
    keys = yaml.safe_load((root / "config/studies" / f"{study}.yaml").read_bytes())[study]
    design = {key: variables[key] for key in ("seed", *keys)}
    scale, traces, output = (variables[key] for key in ("scale", "traces", "output"))
    if scale == "auto":
        if traces == "synthetic":
            raise InputError(f"the stored runs are of real traces. {TO_SIMULATE}")
        return StudyReport(notebook, _stored(root, study, design), {}, output and Path(output))
    origins = {n: loading.origin_of(catalog.dataset(n), traces)[0] for n in design["datasets"]}
    folder = Path(output or root / "results/interactive")
    return StudyReport(notebook, StoredRuns(scale, design), origins, folder)


def _stored(root: Path, study: str, design: Mapping[str, Any]) -> StoredRuns:
    for folder, whose in {"results": "your pipeline", "results/reference": "the reference"}.items():
        if not (root / folder / study / FILE).exists():
            continue
        runs = StoredRuns.read(root / folder / study)
        if runs.design == design:
            said = (
                f"**This notebook analyses the stored runs of {whose}**, in `{folder}/{study}/`. "
                "Only the toy case, the controls and your own policy are simulated now, and an "
                f"edit to the package does not change those runs. {TO_SIMULATE}."
            )
            display(Markdown(said))
            return runs
    raise InputError(f"no stored runs have these parameters. {TO_SIMULATE}")
