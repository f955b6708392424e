"""The digest of a user's code, and the random generators that it holds, found by pickling it."""

import hashlib
import sys
from dataclasses import dataclass, field
from types import CodeType, FunctionType, SimpleNamespace
from typing import Any

from schedlab.core.policy import randomness
from schedlab.core.policy.snapshot import (
    SnapshotError,
    SnapshotPickler,
    constants_of,
    is_own_module,
    shared_generators,
)


@dataclass
class CodeInfo:
    digest: str = ""  # equal only if the code and its values are, wherever they were written
    # Why the code cannot be pickled, if it cannot. The other fields are then incomplete.
    obstacle: str = ""
    generators: dict[int, Any] = field(default_factory=dict)  # random generators, by their `id`


def inspect_code(value: Any) -> CodeInfo:
    digest, found = hashlib.sha256(), CodeInfo()
    pickler = _DigestPickler(SimpleNamespace(write=digest.update), found)
    try:
        pickler.write(value)
    except SnapshotError as error:
        found.obstacle = str(error)
    else:
        found.digest = digest.hexdigest() + pickler.texts_digest.hexdigest()
    return found


class _DigestPickler(SnapshotPickler):
    """Pickles without what differs between processes: file names, the order of sets, and so on."""

    def __init__(self, file: Any, found: CodeInfo) -> None:
        super().__init__(file)
        self._found, self.texts_digest = found, hashlib.sha256()

    def persistent_id(self, value: Any) -> Any:
        # pickle writes a repeated string object differently from two equal strings.
        if type(value) is str:
            return self._note(value)
        if type(value) is CodeType:
            names = value.co_names, value.co_varnames, value.co_freevars, value.co_cellvars
            shape = value.co_argcount, value.co_kwonlyargcount, value.co_exceptiontable
            return self._note((value.co_code, names, shape)), list(value.co_consts)
        if type(value) in (set, frozenset):
            return self._note(type(value)), sorted(value, key=repr)
        if isinstance(value, randomness.GENERATORS):
            self._found.generators[id(value)] = value
            if not any(value is shared for shared in shared_generators()):
                return self._note((type(value).__name__, randomness.own_seed(value)))
        if isinstance(value, FunctionType | type):
            home = sys.modules.get(value.__module__)
            if home and home.__name__ != "__main__" and not is_own_module(home):
                self._note(constants_of(home))
        return None

    def _note(self, plain: Any) -> int:
        self.texts_digest.update(ascii(plain).encode())
        return 0
