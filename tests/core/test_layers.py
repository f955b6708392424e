"""Imports point one way, and only when they are needed."""

import re
import subprocess
import sys

from schedlab.core.files import PACKAGE
from schedlab.core.sources import imports_in, sources
from schedlab.experiments.studies import NAMES

STUDIES = {*NAMES, "telemetry"}
BELOW_STUDIES = {"core", "traces", "evidence", "workloads"}
MAY_IMPORT = {
    "core": set(),
    "traces": {"core"},
    "evidence": {"core", "traces"},
    "workloads": {"core", "traces", "evidence"},
    **dict.fromkeys(STUDIES, BELOW_STUDIES),
    # Their `Simulation` takes a trace's name, as `load` does.
    **dict.fromkeys(("consolidation", "backfilling"), BELOW_STUDIES | {""}),
    "environments": BELOW_STUDIES | STUDIES | {"experiments"},
    "experiments": BELOW_STUDIES | STUDIES | {""},
    "notebook": BELOW_STUDIES | {"experiments"},
    "pipeline": BELOW_STUDIES | STUDIES | {"experiments", "notebook"},
    "cli": BELOW_STUDIES | STUDIES | {"experiments", ""},
}


def test_imports_point_one_way():
    upward = []
    for file in PACKAGE.glob("*/**/*.py"):
        layer = file.relative_to(PACKAGE).parts[0]
        allowed = MAY_IMPORT[layer] | {layer}
        if file.parent.name == "report":  # a study's experiments use `schedlab` as any user does
            allowed.add("")
        for module in imports_in(file.read_text()):
            if f"{module}.".split(".")[1] not in allowed:
                upward.append((str(file), module))
    assert upward == []


def test_numbas_internals_are_used_in_one_folder():
    private = re.compile(r"\bnumba\.(core|_(?!_version__))|llvmlite import|import intrinsic\b")
    files = (file for file in PACKAGE.rglob("*.py") if private.search(file.read_text()))
    assert {file.parent.name for file in files} == {"_numba"}


def test_no_simulation_depends_on_a_report():
    """Or an edit to a plot would compile the kernels and repeat every run."""
    for study in STUDIES:
        assert [file for file in sources(f"schedlab.{study}") if "report" in file.parts[-2:]] == []


def test_the_sources_of_a_lazy_package_include_what_it_loads():
    assert PACKAGE / "workloads" / "framework.py" in sources("schedlab.workloads")


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "schedlab", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "consolidate" in done.stdout
    assert "numpy" not in done.stderr


def test_a_study_is_reached_from_the_package():
    program = "import schedlab; print(schedlab.consolidation.STUDY.name, schedlab.workloads.fit)"
    assert subprocess.check_output([sys.executable, "-c", program]).startswith(b"consolidation")
