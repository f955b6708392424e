"""The step that `./run` starts while it installs, so that a first command need not compile."""

import os

from schedlab.experiments.loading import load
from schedlab.experiments.studies import NAMES, find, simulate


def precompile() -> None:
    """Run each study with its default options on a synthetic trace, consolidation first."""
    os.nice(19)  # on a single core, the installation goes first
    for name in NAMES:
        study = find(name)
        dataset = study.example.partition("/")[0]
        simulate(name, None if study.trace_optional else load(dataset, "synthetic").split()[0])
