"""A record, in the cache, of the scale and parameters with which the pipeline ran each study."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from schedlab.core.files import write_json
from schedlab.core.sources import version_of
from schedlab.experiments import cache

_NOT_OF_THE_DESIGN = ("traces", "scale", "output")


def _file(study: str) -> Path:
    return cache.folder() / "finished" / f"{study}.json"


def record(study: str, parameters: Mapping[str, Any]) -> None:
    """Record a study's run, if it was a full design on real traces. No other is worth reusing."""
    if parameters.get("traces") == "real" and parameters.get("scale") in ("default", "full"):
        design = {key: value for key, value in parameters.items() if key not in _NOT_OF_THE_DESIGN}
        code = version_of(f"schedlab.{study}")
        write_json(_file(study), {"scale": parameters["scale"], "design": design, "code": code})


def scale_of(study: str, parameters: Mapping[str, Any]) -> str | None:
    """The scale of the study's cached runs, if they had these parameters and today's engine."""
    try:
        noted = json.loads(_file(study).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return None
    same = all(parameters.get(key) == value for key, value in noted["design"].items())
    same &= parameters["traces"] != "synthetic" and noted["code"] == version_of(f"schedlab.{study}")
    return noted["scale"] if same else None
