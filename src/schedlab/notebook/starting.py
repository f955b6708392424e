"""A study notebook's first step."""

from typing import Any

import pandas as pd
from IPython.core.getipython import get_ipython

from schedlab.experiments import progress
from schedlab.notebook import cached_studies, prose
from schedlab.notebook.controls import has_reader


def start(study: str, parameters: dict[str, Any]) -> str:
    """Set the notebook up, and return its scale. `parameters` are its variables.

    The scale `auto` becomes that at which the pipeline has finished the study, or else `quick`.
    """
    pd.set_option("display.float_format", lambda x: f"{x:,.0f}" if abs(x) >= 1000 else f"{x:.4g}")
    if shell := get_ipython():
        shell.register_magic_function(prose.cell, "cell", "prose")
        progress.show_in_cells(shell, has_reader())
    if parameters["scale"] != "auto":
        return parameters["scale"]
    if scale := cached_studies.scale_of(study, parameters):
        print(f"Reusing the runs that the pipeline finished at the scale {scale!r}.")
        return scale
    print(
        "The pipeline has not finished this study on real traces with this code and these "
        "parameters, so this is a quick run.\nIt supports no conclusion. The full run is in "
        f"results/reference/{study}/notebook.ipynb."
    )
    return "quick"
