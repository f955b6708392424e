"""Text for a notebook that is built from its results.

A cell that begins with `%%prose` is Markdown, and a Jinja template of the notebook's variables.
The filters `number` and `percent` format a value, or an estimate with its interval.
"""

import inspect
import textwrap
from collections.abc import Callable, Mapping
from typing import Any

import jinja2
import pandas as pd
from IPython.core.getipython import get_ipython
from IPython.display import Markdown, display

from schedlab.evidence import Estimate
from schedlab.evidence.report import Report

_NO_CONCLUSION = "*A quick or synthetic run supports no conclusion, so none is drawn here.*"


def _formatted(value: Any, form: Callable[[float], str]) -> str:
    if isinstance(value, Estimate):
        value = value._asdict()
    if isinstance(value, Mapping | pd.Series):
        middle = value["measured" if "measured" in value else "value"]
        low, high = (_formatted(value[end], form) for end in ("low", "high"))
        return f"{_formatted(middle, form)} [{low}, {high}]"
    return "n/a" if pd.isna(value) else form(value).replace("-", "−")


def number(value: Any, digits: int = 0) -> str:
    return _formatted(value, f"{{:z,.{digits}f}}".format)


def percent(value: Any, digits: int = 0) -> str:
    return _formatted(value, f"{{:z.{digits}%}}".format)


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
    """The notebook's claims: what was published, the verdict, and what we found."""
    lines = ["| Claim | Published | Verdict | Finding |", "|:--|:--|:--|:--|"]
    for name, row in sorted(report.claims.items()):
        whose = {"baseline": " (a baseline's claim)", "ours": " (our wording)"}.get(row["origin"])
        claim = f"`{name}` {row['claim']}{whose or ''}"
        lines.append(f"| {claim} | {row['published']} | {verdict(row)} | {row['finding']} |")
    label = "**Synthetic data.**\n\n" if report.synthetic else ""
    return Markdown(label + "\n".join(lines))
