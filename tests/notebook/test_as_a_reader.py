"""Each study's notebook as it is opened on a fresh checkout: without traces, and with controls."""

import re
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient
from traitlets.config import Config

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("0[1-9]-*.ipynb"))
MOST_ROWS, MOST_COLUMNS = 16, 8


def faults(output):
    """What a reader should never meet in a cell's output."""
    data = output.get("data", {})
    shown = (data[kind] for kind in ("text/markdown", "text/html", "text/plain") if kind in data)
    text = output.get("text") or next(shown, "")
    if output.get("name") == "stderr" or output["output_type"] == "error":
        yield text or output["evalue"]
    without_code = re.sub(r"```.*?```", "", text, flags=re.S)
    yield from re.findall(r".{0,40}\b(?:nan|NaN|None|inf|undefined)\b", without_code)
    rows = text.split("<tr")[1:]
    if len(rows) > 1 + MOST_ROWS or any(row.count("<td") > MOST_COLUMNS for row in rows):
        yield f"a large table, which begins {rows[0]}"


@pytest.mark.parametrize(
    "output",
    [
        {"name": "stderr", "text": "A warning"},
        {"data": {"text/markdown": "It saves nan [nan, nan]"}},
        {"data": {"text/plain": "(None, None)"}},
        {"data": {"text/html": pd.DataFrame({"a": range(35)}).to_html()}},
    ],
)
def test_a_fault_would_be_noticed(output):
    assert list(faults({"output_type": "any", **output}))


@pytest.mark.slow
@pytest.mark.parametrize("file", NOTEBOOKS, ids=lambda file: file.stem)
def test_it_shows_the_references_findings_cleanly(file, root, tmp_path_factory, monkeypatch):
    for name in ("SCHEDLAB_MIRROR", "SCHEDLAB_DATA"):
        monkeypatch.setenv(name, str(tmp_path_factory.mktemp(name)))
    monkeypatch.delenv("MPLBACKEND")
    socket = tmp_path_factory.mktemp("k") / "k"
    config = Config({"KernelManager": {"transport": "ipc", "ip": str(socket)}})
    client = NotebookClient(nbformat.read(file, 4), config=config, timeout=300)
    # So a control's figure stays in its cell. The client's answers to widgets can stall a kernel.
    client.comm_open_handlers.clear()
    executed = client.execute(cwd=file.parent)

    outputs = [output for cell in executed.cells for output in cell.get("outputs", [])]
    assert [fault for output in outputs for fault in faults(output)] == []

    prose = "\n".join(output.get("data", {}).get("text/markdown", "") for output in outputs)
    assert prose.startswith("**This notebook analyses the stored runs")
    claims = pd.read_csv(root / "results/reference/claims.csv").set_index("id")
    listed = re.findall(r"^- `([\w-]+)` .*: \*\*(.+?)\*\*", prose, re.M)
    assert listed and listed == [(name, claims["verdict"][name]) for name, _ in listed]

    text = prose + "".join(c.source for c in executed.cells if c.cell_type == "markdown")
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert links and [link for link in links if not (file.parent / link).exists()] == []
