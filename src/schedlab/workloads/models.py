"""The model file: fitted parameters in a versioned JSON envelope."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from schedlab.core.errors import InputError, at_line
from schedlab.core.files import check_replaceable, to_json, write_text
from schedlab.core.settings import read_document

_FORMAT = "schedlab-model"
# Version 2 added `memory_h` and `size_link` to models of jobs. Their defaults are what version 1
# assumed, so its files need no other migration.
_VERSION = 2
_FIELDS = {"kind": str, "source": str, "parameters": dict}


def check_model_path(path: str | Path) -> None:
    check_replaceable(path, _is_model, "a model")


def _is_model(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(re.match(rf'\{{\s*"format":\s*"{_FORMAT}"'.encode(), file.read(100)))


@dataclass(frozen=True, repr=False)
class Model:
    """A workload model: what `fit` returns, and `generate` takes."""

    kind: str  # of the traces that it generates
    source: str  # the name of the trace that it was fitted to
    parameters: dict[str, Any]

    def write(self, path: str | Path) -> None:
        """Store the model as a JSON file, which replaces an earlier model but no other file."""
        check_model_path(path)
        write_text(
            path, to_json({"format": _FORMAT, "version": _VERSION, **vars(self)}, None) + "\n"
        )

    @classmethod
    def read(cls, path: str | Path) -> Self:
        """The model in a file of this or any earlier version."""
        text = read_document(path)
        try:
            stored = json.loads(text)
        except json.JSONDecodeError as error:
            cause = f"not a model file, or a damaged one ({error.msg.removesuffix(' at')})"
            raise at_line(path, error.lineno, cause) from None
        except (RecursionError, ValueError):  # nested too deep, or a number of endless digits
            stored = None
        if not isinstance(stored, dict) or stored.get("format") != _FORMAT:
            raise InputError(f"{path}: not a model file. `schedlab fit` writes them")
        version = stored.get("version")
        if isinstance(version, int) and version > _VERSION:
            raise InputError(
                f"{path}: this model has version {version}, from a newer schedlab. "
                f"This one reads up to version {_VERSION}: upgrade it, or fit the model again"
            )
        faults = [name for name, kind in _FIELDS.items() if not isinstance(stored.get(name), kind)]
        if version not in range(1, _VERSION + 1) or faults:
            name = faults[0] if faults else "version"
            raise InputError(f"{path}: the model is damaged: {name} is missing or not valid")
        return cls(**{name: stored[name] for name in _FIELDS})

    def __repr__(self) -> str:
        return f"<{self.kind} model of {self.source}>"
