"""A notebook's experiments as jobs of their own, which fill the cache that the notebook then reads.

All cells with the tag `experiment:NAME` make up one experiment. They may use only what the cells
tagged `parameters` and `setup` define.
"""

import json
import linecache
import os
import tempfile
from pathlib import Path

_TAG = "experiment:"


def code_cells(notebook: str | Path) -> list[tuple[list[str], str]]:
    """The tags and the text of each cell of Python."""
    cells = json.loads(Path(notebook).read_text(encoding="utf-8"))["cells"]
    code = (cell for cell in cells if cell["cell_type"] == "code")
    found = ((cell["metadata"].get("tags", []), "".join(cell["source"])) for cell in code)
    return [(tags, text) for tags, text in found if not text.startswith("%%")]


def experiments_in(notebook: str | Path) -> list[str]:
    tags = (tag for tags, _ in code_cells(notebook) for tag in tags if tag.startswith(_TAG))
    return [tag.removeprefix(_TAG) for tag in dict.fromkeys(tags)]


def environment(cores: str) -> dict[str, str]:
    # Threaded sums are rounded differently on each number of cores.
    threads = {f"{pool}_NUM_THREADS": "1" for pool in ("OMP", "OPENBLAS", "MKL")}
    return {"SCHEDLAB_CORES": cores, **threads}


def execute(text: str, name: str, variables: dict[str, object]) -> None:
    """Run a cell so that `inspect` finds the source of its functions, as it does in Jupyter."""
    linecache.cache[name] = len(text), None, f"{text}\n".splitlines(keepends=True), name
    exec(compile(text, name, "exec"), variables)


def experiment(notebook: str, name: str, parameters: str, cores: str) -> None:
    os.environ.update(environment(cores), MPLBACKEND="agg")
    variables: dict[str, object] = {"__name__": "__main__"}
    with tempfile.TemporaryDirectory() as scratch:  # the notebook itself writes the results
        for number, (tags, text) in enumerate(code_cells(notebook), 1):
            if {"parameters", "setup", _TAG + name} & set(tags):
                execute(text, f"{notebook}, code cell {number}", variables)
            if "parameters" in tags:
                variables |= json.loads(parameters) | {"output": scratch}
