"""Tables for a reader: a few columns, with units and sensible digits."""

from html import escape

import pandas as pd
from IPython.display import HTML

from schedlab.evidence.ranking import Benchmark
from schedlab.notebook.prose import formatted


def table(frame: pd.DataFrame, **columns: str) -> HTML:
    """The named columns, each given as `"Heading:format"`, beside any index that has names.

    The column `value` is shown with its interval. A missing value is left blank.
    """
    shown = {}
    for name, given in columns.items():
        heading, _, form = given.rpartition(":")
        cells = frame.to_dict("records") if name == "value" else frame[name]
        shown[heading] = [formatted(cell, form) if form else cell for cell in cells]
    words = pd.DataFrame(shown, frame.index.set_names([None] * frame.index.nlevels))
    html = words.to_html(index=any(frame.index.names), na_rep="")
    synthetic = "synthetic" in frame and frame["synthetic"].any()
    return HTML("<p><b>Synthetic data.</b></p>" * bool(synthetic) + html)


def ranking(found: Benchmark) -> HTML:
    """A benchmark's table, without the settings and the times."""
    words = found.in_words(timed=False).drop(columns="Setting")
    return HTML(f"{words.to_html(index=False)}<p>{escape(' '.join(found.notes()))}</p>")
