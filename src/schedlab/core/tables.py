"""Showing and saving tables, so that text from a user's file stays text."""

import html
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from pandas.api.types import infer_dtype

from schedlab.core.files import atomic


def readable(value: Any) -> str:
    if isinstance(value, Mapping):
        return "; ".join(f"{key}: {readable(item)}" for key, item in value.items()) or "none"
    if isinstance(value, list | tuple):
        return ", ".join(map(readable, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,.0f}" if abs(value) >= 1e4 or isinstance(value, int) else f"{value:,.5g}"
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(value))


def facts_text(facts: Mapping[str, Any]) -> str:
    width = max(map(len, facts))
    return "\n".join(f"{key:<{width}}  {readable(value)}" for key, value in facts.items())


def facts_html(facts: Mapping[str, Any]) -> str:
    rows = (
        f"<tr><th>{html.escape(key)}</th><td>{html.escape(readable(value))}</td></tr>"
        for key, value in facts.items()
    )
    return f"<table>{''.join(rows)}</table>"


def _inert(cell: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    is_formula = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if is_formula else cell


def write_csv(path: str | Path, table: pd.DataFrame) -> None:
    text = table.select_dtypes(exclude=["number", "bool"])
    safe = table.assign(**{str(name): text[name].astype(object).map(_inert) for name in text})
    with atomic(path) as scratch:
        safe.rename(columns=_inert).to_csv(scratch, index=False, lineterminator="\n")


def write_parquet(path: str | Path, table: pd.DataFrame) -> None:
    # A column holds one type, so an option that is a word in some rows is text in all.
    objects = table.select_dtypes("object", exclude="str")
    mixed = [name for name in objects if infer_dtype(objects[name]) == "mixed-integer"]
    with atomic(path) as scratch:
        table.astype(dict.fromkeys(mixed, "str")).to_parquet(scratch, index=False)
