"""The step that writes the generated parts of the manual: the policies' tables, and the API."""

from pathlib import Path

from schedlab.core.files import write_text
from schedlab.core.policy.decisions import grouped
from schedlab.experiments.studies import NAMES, find
from schedlab.pipeline import api
from schedlab.pipeline.pages import with_block


def manual(folder: str) -> None:
    for name in NAMES:
        page = Path(folder, "studies", f"{name}.md")
        write_text(page, with_policies(page.read_text(encoding="utf-8"), name))
    for package in api.PACKAGES:
        write_text(Path(folder, "api", f"{package}.md"), api.page(package))


def with_policies(page: str, study: str) -> str:
    rows = ["| Option | Policy | What it is | Rule |", "|---|---|---|---|"]
    for names, declarations in grouped(find(study).decisions):
        flags = ", ".join(f"`--{name}`" for name in names)
        default = str(find(study).options.model_fields[names[0]].default).partition(":")[0]
        for position, each in enumerate(declarations):
            chosen = f"`{each.usage}`" + " (default)" * (each.name == default)
            cells = ("" if position else flags, chosen, each.summary, each.rule)
            rows.append(f"| {' | '.join(cells)} |")
    return with_block(page, f"{study}.md", "policies", "manual", "\n".join(rows))
