"""A policy and an experiment to start from. They are the study's example, under other names."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from schedlab.core.errors import InputError, unknown
from schedlab.core.files import PACKAGE, checkout, write_text
from schedlab.experiments.studies import NAMES

POLICY, EXPERIMENT = "policy.py", "experiment.yaml"
_COMMAND = re.compile(r"^(?:# )?(schedlab .*)", re.M)


class Starter(NamedTuple):
    files: list[Path]
    commands: list[str]  # a run, a sweep and a benchmark, to be given in the files' folder


def write_starter(study: str, folder: Path) -> Starter:
    """Write both files, unless either name is taken."""
    texts = _texts(study)
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(f"{folder}: this is a file. Name a folder")
    if taken := [folder / name for name in texts if os.path.lexists(folder / name)]:
        raise InputError(f"{taken[0]}: it exists. Move it away, or choose another folder")
    for name, text in texts.items():
        write_text(folder / name, text)
    # Each file opens with its own commands, so that they are still at hand later.
    run, *_, benchmark = _COMMAND.findall(texts[POLICY])
    commands = [run, *_COMMAND.findall(texts[EXPERIMENT]), benchmark]
    return Starter([folder / name for name in texts], commands)


def _texts(study: str) -> dict[str, str]:
    if study not in NAMES:
        raise unknown("study", study, NAMES)
    examples = (checkout() or PACKAGE) / "examples"  # a wheel has them inside the package
    sources = {POLICY: f"policies/{study}.py", EXPERIMENT: f"{study}.yaml"}

    def renamed(text: str) -> str:
        for name, source in sources.items():
            text = text.replace(f"{examples.name}/{source}", name).replace(source, name)
        return text

    return {name: renamed((examples / s).read_text("utf-8")) for name, s in sources.items()}
