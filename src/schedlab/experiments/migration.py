"""Experiment files of earlier versions, brought up to the present one."""

from collections.abc import Mapping
from typing import Any

from schedlab.core.errors import InputError

# Version 1 had a second name for these options, and for the order `rank`.
_RENAMED = {
    "admission": {"capacity": "cores"},
    "consolidation": {"place": "placement"},
    "green": {"policy": "placement"},
    "workflows": {"policy": "order"},
}


def upgraded(study: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The options of one policy, or of the grid, from a file of version 1."""
    settings = dict(settings)
    for old, new in _RENAMED.get(study, {}).items():
        if old in settings and new in settings:
            raise InputError(f"{old} and {new} are the same option: give one of them")
        settings = {new if option == old else option: value for option, value in settings.items()}
    if study == "workflows" and "order" in settings:
        settings["order"] = _with_rank(settings["order"])
    return settings


def _with_rank(order: Any) -> Any:
    if isinstance(order, list):
        return list(map(_with_rank, order))
    if isinstance(order, dict):
        return {label: _with_rank(each) for label, each in order.items()}
    return "rank" if str(order).strip().lower() == "heft" else order
