import re
from pathlib import Path

import pandas as pd

from schedlab.pipeline.cells import code_cells, execute

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "02-backfilling.ipynb"


def half(job):
    return job.request_s / 2


def test_a_readers_function_reaches_the_tables_and_figures(tmp_path):
    variables = {}
    for number, (tags, text) in enumerate(code_cells(NOTEBOOK)):
        uses_mine = re.search(r'\bmine\b(?!")', text)
        if uses_mine or {"parameters", "setup", "experiment:logs"} & set(tags):
            execute(text, f"cell {number}", variables)
        if "parameters" in tags:
            variables |= {"traces": "synthetic", "scale": "quick", "output": str(tmp_path)}
        if "mine" in variables:
            variables["mine"]["my half"] = {"predictor": half}
    results = tmp_path / "backfilling"
    for name in ("overall", "benchmark"):
        table = pd.read_csv(results / "tables" / f"{name}.csv")
        assert (table == "my half").any(axis=None)
        assert "my half" in (results / "figures" / f"{name}.svg").read_text(encoding="utf-8")
