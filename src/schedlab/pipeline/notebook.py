"""The step that executes a notebook, and keeps an HTML copy of it."""

import json
import os
import tempfile
from pathlib import Path

import nbconvert
import nbformat
import papermill
from traitlets.config import Config

from schedlab.core.errors import InputError, unknown
from schedlab.core.files import write_text
from schedlab.notebook.controls import UNATTENDED
from schedlab.pipeline.cells import environment
from schedlab.pipeline.reading_copy import for_reading, with_links_moved

# As in every step: frequent collections slow imports and compiling.
_SELDOM_COLLECT = "__import__('gc').set_threshold(200_000)"


def notebook(source: str, executed: str, parameters: str, cores: str) -> None:
    values, known = json.loads(parameters), papermill.inspect_notebook(source)
    if extra := values.keys() - known.keys():  # papermill itself would only warn
        raise unknown(f"parameter of {source}:", min(extra), known)
    os.environ.update(environment(cores) | {UNATTENDED: "1"})
    os.environ.pop("MPLBACKEND", None)  # figures belong inline

    # Sockets in a folder, because notebooks that start together can pick the same TCP port.
    with tempfile.TemporaryDirectory() as sockets:
        config = Config({"KernelManager": {"transport": "ipc", "ip": f"{sockets}/kernel"}})
        config.NotebookClient.extra_arguments = [f"--IPKernelApp.exec_lines={_SELDOM_COLLECT}"]
        try:
            node = papermill.execute_notebook(
                source, executed, values, progress_bar=False, start_timeout=300, config=config
            )
        except papermill.PapermillExecutionError as error:
            if error.ename == "InputError":
                raise InputError(f"{source}: {error.evalue}") from None
            raise
    node = with_links_moved(for_reading(node), Path(source).parent, Path(executed).parent)
    write_text(executed, nbformat.writes(node) + "\n")
    html, _ = nbconvert.HTMLExporter().from_notebook_node(
        node, {"metadata": {"name": Path(source).stem}}
    )
    write_text(Path(executed).with_suffix(".html"), html)
