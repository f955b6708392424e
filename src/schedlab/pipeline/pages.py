"""The parts of the README and of the manual that state results."""

import re
from pathlib import Path

from schedlab.core.errors import InputError
from schedlab.evidence.claims import WHOSE, counted
from schedlab.pipeline.ledger import SOURCES, Row, claims_in, read_summary, tally

# `{id}` is a claim's main estimate and `{id/name}` another. `{less id}` is one less a ratio.
_FINDINGS = """\
1. **Packing virtual machines by their variance saves energy** (Cao): \
{consolidation-2:.0%} against the standard baselines on PlanetLab's trace, where 21-34% was \
published. But it saves {consolidation-2/Google VMs:.0%} on Google's VMs, and \
{consolidation-2/Bitbrains:.0%} on VMs whose memory fills the hosts first.
2. **Trusting users' requests shortens no real batch queue** (Cao): over 13 machines the mean wait \
is {backfilling-2:.2f} times that with the older predictor of Tsafrir, whose own gain holds, at \
{less backfilling-5:.0%} less wait than plain backfilling.
3. **Admitting tenants by a forecast fills more of a cluster in a synthetic model** (Lehnherr), \
by {admission-1/the model:.0%} of its cores. Our one real trace is too small to confirm that, but \
shows that knowing more about a newcomer fills another {admission-3:.0%}.
4. **Giving each application its favourite platform helps a little** (Hwang et al.): the work ends \
{preference-3:.0%} sooner on sequencing machines, and {preference-3/lumos:.0%} sooner on clouds.
5. **Clustering jobs and machines saves energy, but not through the clusters** (Jivrajani et al.): \
the method saves {green-3:.0%} on Google's trace, and its rule for fitting tasks saves \
{green-3/without clusters:.0%} alone.
6. **Running a workflow's non-critical tasks on slower cores saves energy wherever there are \
any** (Versluis): up to {workflows-5/most:.0%} in simulation, and {workflows-5:.0%} in the mean \
trace. Seven traces are too few to fix that mean, or to say whether domains need different \
schedulers."""


def _findings(rows: list[Row]) -> str:
    values = {row["id"]: row["measured"] for row in rows}
    values |= {f"less {name}": 1 - value for name, value in values.items()}
    values |= {f"{r['id']}/{e['estimate']}": e["value"] for r in rows for e in r["estimates"]}
    return f"{_FINDINGS.format_map(values)}\n\n{tally(rows)}"


def _claims(rows: list[Row]) -> str:
    lines = [tally(rows)]
    for source, studies in SOURCES.items():
        lines += ["", f"## {source}", "", "| Claim | Published | Measured | Verdict |"]
        lines += ["|---|---|---|---|"] + [
            f"| [{row['id']}](../results/reference/{row['study']}/notebook.ipynb): {row['claim']}"
            f"{WHOSE[row['origin']]} | {row['published']} | {row['finding']} "
            f"| **{row['verdict']}**{row['reason'] and ': ' + row['reason']} |"
            for row in counted(rows)
            if row["study"] in studies
        ]
    return "\n".join(lines)


PAGES = {"README.md": ("findings", _findings), "docs/claims.md": ("claims", _claims)}


def with_results(page: str, text: str, results: Path) -> str:
    """The text of one of `PAGES`, with what stands between its markers made anew from a run."""
    summaries = sorted(results.glob("*/summary.json"), key=lambda s: read_summary(s)["notebook"])
    name, written = PAGES[page]
    return with_block(text, page, name, "reference", written(claims_in(*summaries)))


def with_block(page: str, file: str, name: str, target: str, text: str) -> str:
    """A page with `text` between the two markers of a block that a Snakemake target writes."""
    start, end = f"<!-- {name}: written by `snakemake {target}` -->", f"<!-- end of {name} -->"
    found = re.search(f"{re.escape(start)}.*{re.escape(end)}", page, re.S)
    if not found:
        raise InputError(f"{file}: should have the line {start}, and later {end}")
    return page.replace(found[0], f"{start}\n\n{text}\n\n{end}")
