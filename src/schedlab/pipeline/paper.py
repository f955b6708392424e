"""The step that typesets the paper, its supplement, or one study's part of both."""

import shutil
import tempfile
from pathlib import Path

import typst
import yaml

from schedlab.core.files import atomic, write_json
from schedlab.pipeline.ledger import claims_in, tally


def paper(document: str, output: str, *summaries: str) -> None:
    """Typst reads only below one root, so the source and the results are put side by side."""
    folders = [Path(summary).parent for summary in summaries]
    rows = claims_in(*summaries)
    with tempfile.TemporaryDirectory() as stage, atomic(output) as scratch:
        root = Path(shutil.copytree("paper", stage, dirs_exist_ok=True))
        for folder in folders:
            only_needed = shutil.ignore_patterns("*.png", "tables", "notebook.*", "*.xz", ".*")
            shutil.copytree(folder, root / "results" / folder.name, ignore=only_needed)
        for figure in folders[0].parent.glob("effects.svg"):
            shutil.copy(figure, root / "results")
        index = {
            "version": yaml.safe_load(Path("CITATION.cff").read_bytes())["version"],
            "studies": [folder.name for folder in folders],
            "claims": rows,
            "tally": tally(rows),
            "references": sorted(f"/references/{file.name}" for file in root.glob("references/*")),
        }
        write_json(root / "results" / "index.json", index)
        # With its own fonts and no date, the same results give the same bytes on any machine.
        typst.compile(
            str(root / document), output=str(scratch), timestamp=0, ignore_system_fonts=True
        )
