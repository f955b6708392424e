"""What the notebooks share, and the executed copies of them."""

import json
import re
import time
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import jinja2
import pandas as pd
import pytest
from nbformat import v4

from schedlab import notebook
from schedlab.consolidation import policies
from schedlab.evidence import Estimate
from schedlab.experiments import progress
from schedlab.notebook import controls, prose
from schedlab.pipeline.reading_copy import for_reading, with_links_moved

FULL, QUICK = SimpleNamespace(quick=False), SimpleNamespace(quick=True)


def test_prose_quotes_values_and_intervals():
    variables = {"report": FULL, "gain": Estimate(0.1234, -0.02, 0.3, 5), "kwh": 1234.5678}
    text = prose.render("{{ gain | percent(1) }} of {{ kwh | number(2) }}", variables)
    assert text == "12.3% [−2.0%, 30.0%] of 1,234.57"


def test_a_row_of_a_table_is_an_estimate_too():
    assert prose.number(pd.Series({"value": 2, "low": 1, "high": 3})) == "2 [1, 3]"
    assert prose.number(pd.Series({"value": 2, "low": None, "high": None})) == "2"


def test_a_quick_run_draws_no_conclusion_but_finds_a_mistake():
    assert "no conclusion" in prose.render("We win by {{ 1 }}", {"report": QUICK})
    with pytest.raises(jinja2.UndefinedError):
        prose.render("We win by {{ misspelt }}", {"report": QUICK})


def test_a_verdict_is_shown_with_its_reason():
    row = {"verdict": "inconclusive", "reason": "a null passes too"}
    assert prose.verdict(row) == "**inconclusive** (a null passes too)"


def test_source_is_code_that_runs():
    code = notebook.source(policies.thr).data.strip("`").removeprefix("python")
    names = {"Host": None}
    exec(code, names)
    assert names["thr"](SimpleNamespace(load=0.9)) and not names["thr"](SimpleNamespace(load=0.7))


def test_a_table_has_the_named_columns_and_leaves_a_gap_blank():
    frame = pd.DataFrame({"share": [0.25, None], "other": 1}, pd.Index(["<a>", "b"], name="log"))
    html = notebook.table(frame, share="Share:.0%").data
    assert re.findall(r"<t[dh]>(.*)</t[dh]>", html) == ["", "Share", "&lt;a&gt;", "25%", "b", ""]


def test_a_control_draws_again(monkeypatch):
    drawn, shown = [], []
    monkeypatch.delenv(controls.UNATTENDED, raising=False)
    monkeypatch.setattr(controls, "display", shown.append)
    notebook.explore(lambda load=2: drawn.append(load), load=(1, 5))
    shown[0].kwargs_widgets[0].value = 4
    assert drawn[-1] == 4


def test_the_copy_for_reading_has_prose_and_no_paths():
    result = v4.new_output("display_data", {"text/markdown": "It saves 5%."})
    warning = "/home/me/kept.py:83: ShortLogWarning: too short\n  answer = fit()\n"
    warning = 2 * warning + "100%|####| 12/12 [00:01<00:00]\n"
    cells = [
        v4.new_code_cell("%%prose\nIt saves {{ x }}.", outputs=[result]),
        v4.new_code_cell("fit()", outputs=[v4.new_output("stream", name="stderr", text=warning)]),
    ]
    text, code = for_reading(v4.new_notebook(cells=cells)).cells
    assert (text.cell_type, text.source) == ("markdown", "It saves 5%.")
    assert code.outputs[0].text == "ShortLogWarning: too short\n"


def test_links_still_lead_to_their_files_from_a_copy():
    text = "[a](../docs/a.md#b), [c](#Findings) and [d](https://example.org/d.html)"
    copy = v4.new_notebook(cells=[v4.new_markdown_cell(text)])
    [cell] = with_links_moved(copy, Path("notebooks"), Path("results/green")).cells
    assert cell.source == text.replace("../docs", "../../docs")


def _code(file):
    cells = json.loads(file.read_text(encoding="utf-8"))["cells"]
    own = [c for c in cells if "injected-parameters" not in c["metadata"].get("tags", [])]
    texts = ["".join(cell["source"]) for cell in own if cell["cell_type"] == "code"]
    return [text for text in texts if not text.startswith("%%prose")]


def test_each_executed_copy_is_small_and_has_its_notebooks_present_code(root):
    readme = (root / "README.md").read_text(encoding="utf-8")
    for source in root.glob("notebooks/*.ipynb"):
        name = f"results/reference/{source.stem.partition('-')[2]}/notebook.ipynb"
        text = (root / name).read_text(encoding="utf-8")
        assert name in readme and "image/png" in text and len(text) < 1_500_000, name
        assert not re.search(r"[\s\"']/(home|tmp|Users|work)/", text), name
        assert _code(root / name) == _code(source), f"{name}: run `snakemake reference`"


def test_a_cells_progress_is_one_display_that_is_updated(monkeypatch):
    handle, shell = Mock(), Mock()
    display = Mock(return_value=handle)
    monkeypatch.setattr("IPython.display.display", display)
    monkeypatch.setattr(progress, "_bars", [])
    progress.show_in_cells(shell, visible=True)
    for _ in progress.counted(range(2), 2):
        time.sleep(1.05)  # a bar appears after a second
    list(progress.counted(range(3), 3))
    dict(call.args for call in shell.events.register.call_args_list)["post_run_cell"]()
    assert display.call_count == 1
    assert "5/5" in handle.update.call_args.args[0].data
