"""schedlab as a library: installed from a wheel or a git URL, and run away from the checkout."""

import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

EXPERIMENT = """
study: workflows
traces: {trace}
source: synthetic
policies: {{fcfs: {{order: fcfs}}, rank: {{order: rank}}}}
baseline: fcfs
"""


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_describes_simulates_and_sweeps(root, tmp_path, source):
    pip = [sys.executable, "-m", "pip"]
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", *offline, "-w", tmp_path, root], check=True)
    what = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{root.as_uri()}"
    subprocess.run([*pip, "install", *offline, "--target", tmp_path / "site", what], check=True)

    # The copy on PYTHONPATH comes before the checkout's; only its dependencies are shared.
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "HOME": str(tmp_path)}
    for name in ("SCHEDLAB_DATA", "XDG_CACHE_HOME"):
        environment.pop(name, None)

    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    def schedlab(*arguments):
        return json.loads(run(tmp_path / "site/bin/schedlab", *arguments, "--json"))

    assert str(tmp_path) in run(sys.executable, "-c", "import schedlab; print(schedlab.__file__)")
    package = root / "src/schedlab"
    for file in package.rglob("*.*"):
        if file.suffix in (".json", ".yaml", ".html"):
            assert (tmp_path / "site/schedlab" / file.relative_to(package)).exists()

    from schedlab.workflows import STUDY

    assert schedlab("describe", "planetlab", "--traces", "synthetic")["synthetic"]
    result = schedlab("schedule", STUDY.example, "--traces", "synthetic")
    assert result["makespan_s"] >= result["critical_path_s"] > 0
    (tmp_path / "experiment.yaml").write_text(EXPERIMENT.format(trace=STUDY.example))
    assert schedlab("sweep", "experiment.yaml", "-o", "out")["runs"] == 2

    schedlab("new", "green", "mine")
    assert "def balanced" in (tmp_path / "mine/policy.py").read_text()
