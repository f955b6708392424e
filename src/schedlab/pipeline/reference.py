"""The step that keeps a run on the real traces as the reference."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

import nbformat

from schedlab.core.errors import InputError
from schedlab.core.files import write_text
from schedlab.experiments.suites import RIVALS, rivals_file
from schedlab.notebook.stored_runs import FILE
from schedlab.pipeline.ledger import read_summary
from schedlab.pipeline.pages import PAGES, with_results
from schedlab.pipeline.provenance import RUN, digest
from schedlab.pipeline.reading_copy import with_links_moved

ENGINE = "engine.csv"
_KEPT = (
    *(RUN, "*.csv", "effects.*", "paper.pdf", "supplement.pdf"),
    *(f"*/{name}" for name in (ENGINE, FILE, "tables/*.csv", "summary.json", "notebook.ipynb")),
)


def require_real(summaries: Iterable[Path], purpose: str) -> None:
    for summary in summaries:
        run = read_summary(summary)
        if run["synthetic"]:
            raise InputError(
                f"{summary.parent.name} ran on synthetic traces, so this run cannot {purpose}. "
                "Run again with `--config traces=real`"
            )
        if run["scale"] == "quick":
            raise InputError(
                f"{summary.parent.name} ran at `scale: quick`, which gives no verdicts, so this "
                f"run cannot {purpose}. Run again with `--config scale=default`"
            )


def reference(results: str, reference_folder: str) -> None:
    source, target = Path(results), Path(reference_folder)
    summaries = sorted(source.glob("*/summary.json"))
    require_real(summaries, "be the reference")
    run = json.loads((source / RUN).read_bytes()) if (source / RUN).exists() else {}
    whole = run.get("in_one_piece") and run["summaries"] == digest(source)
    if not whole or run["uncommitted_changes"]:
        raise InputError(
            f"{source} was not made in one run of one commit from an empty cache, so it cannot be "
            "the reference. Run the pipeline in a fresh clone, and then this target"
        )
    pages = {
        page: with_results(page, Path(page).read_text(encoding="utf-8"), source) for page in PAGES
    }
    files = {
        file.relative_to(source)
        for each in _KEPT
        for file in source.glob(each)
        if target not in file.parents
    }
    for summary in summaries:  # of the figures, only those that the paper needs
        study = summary.parent.name
        for part in Path("paper").glob(f"*/{study}.typ"):
            names = re.findall(r'plot\(\s*r,\s*"([^"]+)"', part.read_text(encoding="utf-8"))
            files |= {Path(study, "figures", f"{name}.svg") for name in names}
    target.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        for file in files:
            (new / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / file, new / file)
            if file.suffix == ".ipynb":
                folders = (source / file).parent, (target / file).parent
                moved = with_links_moved(nbformat.read(new / file, 4), *folders)
                nbformat.write(moved, new / file)
        if target.exists():
            target.rename(old)
        new.rename(target)
    for page, text in pages.items():
        write_text(page, text)
    for tuned in source.glob(f"*/{RIVALS}"):
        write_text(rivals_file(tuned.parent.name), tuned.read_text(encoding="utf-8"))
    print(f"{target}, {', '.join(PAGES)} and the package's tuned rivals are now this run's")
