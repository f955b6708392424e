"""An executed notebook, made fit to be read on a web page."""

import os
import re
from pathlib import Path
from typing import Any

from nbconvert.preprocessors import CoalesceStreamsPreprocessor
from nbformat.v4 import new_markdown_cell

# A warning names the file that gave it, by a path of this machine, and quotes a line of it.
_WARNING = re.compile(r"^\S+\.py:\d+: (.*\n)(?:  \S.*\n)?", re.M)
_PROGRESS = re.compile(r"^ *\d+%\|.*\n?", re.M)
_LINK = re.compile(r"(?<=\]\()(?!https?:|#)[\w./-]+\.\w+(?=[#)])")


def for_reading(notebook: Any) -> Any:
    """With prose in place of its templates, and nothing that tells of the machine or the time."""
    notebook, _ = CoalesceStreamsPreprocessor().preprocess(notebook, {})
    notebook.metadata.pop("papermill", None)
    notebook.cells = [_cell(cell, number) for number, cell in enumerate(notebook.cells)]
    return notebook


def with_links_moved(notebook: Any, old: Path, new: Path) -> Any:
    """A notebook whose relative links led from the folder `old`, and now lead from `new`."""

    def moved(text: str) -> str:
        return _LINK.sub(lambda link: os.path.relpath(old / link[0], new), text)

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = moved(cell.source)
        for output in cell.get("outputs", []):
            if "text/markdown" in output.get("data", {}):
                output.data["text/markdown"] = moved(output.data["text/markdown"])
    return notebook


def _cell(cell: Any, number: int) -> Any:
    if cell.source.startswith("%%prose"):
        cell = new_markdown_cell(cell.outputs[-1].data["text/markdown"])
    cell.id = f"cell-{number}"
    cell.metadata = {"tags": tags} if (tags := cell.metadata.get("tags")) else {}
    if cell.cell_type == "code":
        for output in cell.outputs:
            if output.output_type == "stream":
                output.text = _WARNING.sub(r"\1", _PROGRESS.sub("", output.text))
                if output.name == "stderr":  # each worker repeats a warning
                    output.text = "".join(dict.fromkeys(output.text.splitlines(keepends=True)))
        cell.outputs = [output for output in cell.outputs if output.get("text") != ""]
    return cell
