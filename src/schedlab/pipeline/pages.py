"""The parts of the README that state results: its headline and its verdicts."""

import re
from pathlib import Path

from schedlab.core.errors import InputError
from schedlab.pipeline.ledger import ORIGINS, claims_in, counted, read_summary, tally


def with_results(readme: str, results: Path) -> str:
    """The README's text, with what stands between its markers made anew from a run's results."""
    summaries = sorted(results.glob("*/summary.json"), key=lambda s: read_summary(s)["notebook"])
    headline = read_summary(results / "consolidation/summary.json")["numbers"]["headline"]
    for name, text in {"headline": f"*{headline}*", "verdicts": _verdicts(summaries)}.items():
        readme = with_block(readme, "README.md", name, "reference", text)
    return readme


def with_block(page: str, file: str, name: str, target: str, text: str) -> str:
    """A page with `text` between the two markers of a block that a Snakemake target writes."""
    start, end = f"<!-- {name}: written by `snakemake {target}` -->", f"<!-- end of {name} -->"
    found = re.search(f"{re.escape(start)}.*{re.escape(end)}", page, re.S)
    if not found:
        raise InputError(f"{file}: should have the line {start}, and later {end}")
    return page.replace(found[0], f"{start}\n\n{text}\n\n{end}")


def _verdicts(summaries: list[Path]) -> str:
    rows = counted(claims_in(*summaries))
    lines = [tally(rows)]
    for origin, whose in ORIGINS.items():
        lines += ["", f"| {whose.capitalize()} | Verdict | Finding |", "|---|---|---|"]
        lines += [
            f"| [{row['id']}](docs/studies/{row['study']}.md): {row['claim']} | {row['verdict']} "
            f"| {row['finding']} |"
            for row in rows
            if row["origin"] == origin
        ]
    return "\n".join(lines)
