"""Tables as LaTeX."""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from schedlab.evidence.labels import label

_GREEK = "alpha beta gamma delta epsilon theta lambda mu rho sigma tau"
_SPELLED = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    **{character: f"${character}$" for character in "<>|"},
    '"': r'\texttt{"}',
    "×": r"$\times$",
    "−": "$-$",
    "–": "--",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
    **{letter: f"$\\{name}$" for letter, name in zip("αβγδεθλμρστ", _GREEK.split(), strict=True)},
    "ß": r"\ss{}",
    "ø": r"\o{}",
}
_ACCENTS = "\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327"  # that LaTeX's first fonts have
_COMMANDS = dict(zip(_ACCENTS, "`'^~\"rvc", strict=True))
_P_VALUES = {"wilcoxon_p_holm": "Wilcoxon $p$", "rank_p_holm": "Rank $p$"}


def latex_table(comparison: pd.DataFrame, labels: Mapping[str, str] | None = None) -> str:
    """`compare()`'s table as a `tabular`, with a block for each metric. It needs no package.

    A character that plain LaTeX cannot set is written as its code point, such as U+4E2D.

    Parameters
    ----------
    comparison
        A table that `compare` returned.
    labels
        For any metric, its name and unit. By default they are taken from its key.

    Examples
    --------
    >>> runs = pd.DataFrame({"policy": ["old", "new"] * 2, "wait_s": [10, 7, 20, 15]})
    >>> runs = runs.assign(trace=["may", "may", "june", "june"], synthetic=True)
    >>> "Wait (s)" in schedlab.latex_table(schedlab.compare(runs, "policy", "old", ["wait_s"]))
    True
    """
    keys = list(comparison.columns[: comparison.columns.get_loc("metric")])
    tests = [column for column in _P_VALUES if column in comparison]
    heads = [*map(_text, keys), "Mean", r"Difference [95\% interval]", *map(_P_VALUES.get, tests)]

    def across(text: str) -> str:
        return rf"\multicolumn{{{len(heads)}}}{{l}}{{{text}}} \\"

    lines = [rf"\begin{{tabular}}{{{'l' * len(keys)}{'r' * (len(heads) - len(keys))}}}", r"\hline"]
    lines.append(" & ".join(map(str, heads)) + r" \\")
    for metric, table in comparison.groupby("metric", sort=False):
        lines += [r"\hline", across(rf"\textit{{{_text(label(str(metric), labels))}}}")]
        for row in table.to_dict("records"):
            cells = [*(_text(row[key]) for key in keys), _number(row["mean"]), _difference(row)]
            lines.append(" & ".join([*cells, *(_number(row[test], 2) for test in tests)]) + r" \\")
        if "friedman_p" in table:
            for row in table.drop_duplicates([*keys[:-1], "metric"]).to_dict("records"):
                where = "".join(f", {_text(key)} {_text(row[key])}" for key in keys[:-1])
                found = _number(row["friedman_p"], 2)
                lines.append(across(rf"\footnotesize Friedman's test{where}: $p$ = {found}"))
    units = " or ".join(map(str, comparison["units"].unique()))
    notes = [f"Paired by {_text(comparison['unit'].iloc[0])}, $n$ = {units}."]
    notes += ["The columns of $p$ have Holm's correction."] * bool(tests)
    notes += [r"\textbf{Synthetic data: not a real trace.}"] * bool(comparison["synthetic"].any())
    lines += [r"\hline", *(across(rf"\footnotesize {note}") for note in notes), r"\end{tabular}"]
    return "\n".join(lines) + "\n"


def tabular(words: pd.DataFrame, notes: Sequence[str]) -> str:
    """A table whose cells are text already, with notes under it."""
    head, *rows = (" & ".join(map(_text, row)) + r" \\" for row in [words, *words.to_numpy()])
    width = len(words.columns)
    under = (
        rf"\multicolumn{{{width}}}{{p{{0.9\linewidth}}}}{{\footnotesize {_text(note)}}} \\"
        for note in notes
    )
    start = rf"\begin{{tabular}}{{rl{'r' * (width - 2)}}}"
    lines = [start, r"\hline", head, r"\hline", *rows, r"\hline", *under, r"\end{tabular}"]
    return "\n".join(lines) + "\n"


def _difference(row: Mapping[Any, Any]) -> str:
    value, low, high = (row[f"difference{end}"] for end in ("", "_low", "_high"))
    if math.isnan(low) or low == high == 0:
        return _number(value)
    return f"{_number(value, 3)} [{_number(low, 3)}, {_number(high, 3)}]"


def _number(value: float, digits: int = 4) -> str:
    if not math.isfinite(value):
        return "--"
    if 10 ** (digits - 1) <= abs(value) < 1e9:
        return f"${value:,.0f}$".replace(",", "{,}")
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    return rf"${mantissa} \times 10^{{{int(exponent)}}}$" if exponent else f"${mantissa}$"


def _text(value: Any) -> str:
    """In braces, or one that began a row with `[` or `*` would be read as part of the last."""
    words = unicodedata.normalize("NFC", " ".join(str(value).split()))
    return "{" + "".join(map(_character, words)) + "}"


def _character(character: str) -> str:
    if character in _SPELLED:
        return _SPELLED[character]
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if not (letter.isascii() and letter.isprintable()) or not set(accents) <= set(_ACCENTS):
        return f"U+{ord(character):04X}"
    for accent in accents:
        letter = f"\\{_COMMANDS[accent]}{{{letter}}}"
    return letter
