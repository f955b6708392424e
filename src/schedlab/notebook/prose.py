"""Text for a notebook that is built from its results.

A cell that begins with `%%prose` is Markdown, and a Jinja template of the notebook's variables.
The filters `number` and `percent` format a value, or an estimate with its interval.
"""

import inspect
import textwrap
from collections.abc import Mapping
from typing import Any

import jinja2
import pandas as pd
from IPython.core.getipython import get_ipython
from IPython.display import Markdown, display

from schedlab.evidence import Estimate
from schedlab.evidence.claims import WHOSE, counted
from schedlab.evidence.labels import printed
from schedlab.evidence.report import Report

_NO_CONCLUSION = "*A quick or synthetic run supports no conclusion, so none is drawn here.*"


def formatted(value: Any, form: str) -> str:
    """A value, or an estimate with its interval if it has one. A missing value is blank."""
    if isinstance(value, Estimate):
        value = value._asdict()
    if isinstance(value, Mapping | pd.Series):
        middle = formatted(value["measured" if "measured" in value else "value"], form)
        low, high = (formatted(value[end], form) for end in ("low", "high"))
        return f"{middle} [{low}, {high}]" if low else middle
    return "" if pd.isna(value) else printed(value, form)


def number(value: Any, digits: int = 0) -> str:
    return formatted(value, f",.{digits}f")


def percent(value: Any, digits: int = 0) -> str:
    return formatted(value, f".{digits}%")


def verdict(row: Mapping[str, Any]) -> str:
    return f"**{row['verdict']}**" + (f" ({row['reason']})" if row["reason"] else "")


def render(template: str, variables: Mapping[str, Any]) -> str:
    """A quick run fills in the template too, so that a mistake in it shows without a full one."""
    jinja = jinja2.Environment(undefined=jinja2.StrictUndefined)
    jinja.filters |= {"number": number, "percent": percent, "verdict": verdict}
    text = jinja.from_string(template).render(variables)
    return _NO_CONCLUSION if variables["report"].quick else text


def cell(_: str, template: str) -> None:
    shell: Any = get_ipython()
    display(Markdown(render(template, shell.user_ns)))


def source(*functions: Any) -> Markdown:
    """The code of some functions, without the decorators that declare or compile them."""
    texts = (textwrap.dedent(inspect.getsource(getattr(f, "py_func", f))) for f in functions)
    bare = ("def " + f"\n{text}".partition("\ndef ")[2] for text in texts)
    return Markdown("```python\n" + "\n\n".join(bare) + "```")


def verdicts(report: Report) -> Markdown:
    """The notebook's claims, each with its verdict and what we found."""
    lines = ["**Synthetic data.**\n"] * report.synthetic
    for row in sorted(counted(report.claims.values()), key=lambda row: row["id"]):
        claim = f"`{row['id']}` *{row['claim']}*{WHOSE[row['origin']]}"
        lines.append(f"- {claim}: {verdict(row)}. {row['finding']}")
    lines.append(
        "\nThe [manual](../docs/pipeline.md#the-claims-ledger) says what each verdict means, and "
        "[all claims](../docs/claims.md) stand on one page. The "
        "[supplement](../results/reference/supplement.pdf) lists what was decided after results "
        "had been seen."
    )
    return Markdown("\n".join(lines))
