"""A study's runs in one small file, from which its notebook can be run without traces.

The file is a pickle, which can run code. So it is read only from the checkout's own `results/`.
"""

import lzma
import pickle
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from schedlab.core.files import atomic

FILE = "runs.pickle.xz"


@dataclass(frozen=True)
class StoredRuns:
    scale: str
    design: dict[str, Any]  # the notebook's other parameters
    answers: dict[str, bytes] = field(default_factory=dict)  # of its stored functions, by call

    def write(self, folder: Path) -> None:
        with atomic(folder / FILE) as scratch:
            scratch.write_bytes(lzma.compress(pickle.dumps(vars(self))))

    @classmethod
    def read(cls, folder: Path) -> "StoredRuns":
        return cls(**pickle.loads(lzma.decompress((folder / FILE).read_bytes())))
