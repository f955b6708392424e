"""The parts of the README and of the manual that state results."""

import re
from pathlib import Path

from schedlab.core.errors import InputError
from schedlab.evidence.claims import WHOSE, counted
from schedlab.pipeline.ledger import SOURCES, Row, claims_in, read_summary, tally

# Like the paper's conclusions, this is written for the verdicts in `paper/written-for.yaml`.
# `{id}` is a claim's main estimate and `{id/name}` another. `less` before it gives one less
# a ratio, and `minus` the other sign.
_FINDINGS = """\
1. **Packing virtual machines by their variance saves energy, if memory is ignored** (Cao). At a \
setting that we chose after seeing results, it saves {consolidation-2:.0%} against the standard \
baselines on PlanetLab's trace, where 21-34% was published, with {consolidation-3:.0%} less \
violation of service. On Google's trace it saves {consolidation-2/Google VMs:.0%}, but takes \
{minus consolidation-2/equal service, Google VMs:.1%} more when both sides are tuned to equal \
overload. On present-day hosts, which run out of memory first, the saving is inconclusive.
2. **Under EASY backfilling, the runtime predictor Trust gives no shorter waits than Tsafrir's** \
(Cao): over 13 real logs, jobs wait {backfilling-2:.2f} times as long. Its gains in accuracy, and \
on synthetic jobs that may change width, came only once we tuned it. New logs do not confirm the \
first, and cannot test the second. Tsafrir's own scheduler, EASY++, does cut the mean wait by \
{less backfilling-5:.0%}, as published.
3. **Admitting tenants by a forecast fills more of a cluster in a synthetic model** (Lehnherr), \
by {admission-1/the model:.0%} of its cores. Our one real trace cannot tell whether it does so in \
practice, nor whether extra information about newcomers helps.
4. **Giving each application its favourite platform helps a little** (Hwang et al.): the work ends \
{preference-3:.0%} sooner on sequencing machines, and {preference-3/lumos:.0%} sooner on clouds.
5. **Matching clusters of jobs to machines saves energy, but not through the clusters** (Jivrajani \
et al.): the method saves {green-3:.0%} on Google's trace, and its rule for fitting tasks saves \
{green-3/without clusters:.0%} alone. Its hierarchical clustering takes less computing than \
k-means for the machines, or if the number of groups must be found, but not for five given groups \
of jobs.
6. **Slowing a workflow's non-critical tasks saves energy on six of seven traces** (Versluis), \
{workflows-5:.0%} on average. Where it saves most, workflows also take longer. The traces differ \
so much that this average is inconclusive, and so is whether domains need different schedulers."""


def _findings(rows: list[Row]) -> str:
    values = {row["id"]: row["measured"] for row in rows}
    values |= {f"{r['id']}/{e['estimate']}": e["value"] for r in rows for e in r["estimates"]}
    known = {name: value for name, value in values.items() if value is not None}
    values |= {f"less {name}": 1 - value for name, value in known.items()}
    values |= {f"minus {name}": -value for name, value in known.items()}
    return f"{_FINDINGS.format_map(values)}\n\n{tally(rows)}"


def _claims(rows: list[Row]) -> str:
    lines = [tally(rows)]
    for source, studies in SOURCES.items():
        lines += ["", f"## {source}", "", "| Claim | Published | Measured | Verdict |"]
        lines += ["|---|---|---|---|"] + [
            f"| [{row['id']}](../results/reference/{row['study']}/notebook.ipynb): {row['claim']}"
            f"{WHOSE[row['origin']]} | {row['published']} | {row['finding']} "
            f"| **{row['verdict']}**{row['reason'] and ': ' + row['reason']}"
            f"{row['new_data'] and '. On new data, at any size: ' + row['new_data']} |"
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
