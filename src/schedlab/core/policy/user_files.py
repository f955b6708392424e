"""Running a user's Python file, and the files beside it that it imports, as they are now."""

import importlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from schedlab.core.errors import InputError, unknown
from schedlab.core.policy.randomness import Draws
from schedlab.core.policy.snapshot import is_own_file, is_own_module


class _Executed(NamedTuple):
    module: ModuleType
    digests: dict[Path, str]


class PolicyFiles:
    """Runs each policy file only once, so that all users of this object see one version of it."""

    def __init__(self) -> None:
        self._executed: dict[Path, _Executed] = {}

    def find(self, path: Path, name: str) -> Any:
        if not path.is_file():
            raise InputError(f"{path}: no such policy file")
        if (whole := path.resolve()) not in self._executed:
            self._executed[whole] = _execute(whole)
        names = vars(self._executed[whole].module)
        if not callable(names.get(name)):
            own = (key for key, value in names.items() if callable(value) and key[0] != "_")
            raise unknown(f"function in {path}:", name, own)
        return names[name]

    @property
    def digests(self) -> dict[Path, str]:
        """The SHA-256 of each file that was run or imported, as it was then."""
        return {f: digest for each in self._executed.values() for f, digest in each.digests.items()}


def _execute(path: Path) -> _Executed:
    module = ModuleType("schedlab_policy")
    module.__file__, source = str(path), path.read_bytes()
    with _importing_from(path.parent) as imported, Draws([0]):
        sys.modules[module.__name__] = module  # a dataclass looks for its module there
        try:
            exec(compile(source, path, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            raise InputError(f"{path}: {located(error)}") from error
        finally:
            del sys.modules[module.__name__]
    sources = {path: source} | {file: file.read_bytes() for file in imported}
    return _Executed(module, {file: sha256(text).hexdigest() for file, text in sources.items()})


@contextmanager
def _importing_from(folder: Path) -> Iterator[list[Path]]:
    """Import a folder's modules afresh, and then forget them: another folder may reuse a name."""

    def take_out() -> dict[str, ModuleType]:
        tops = {name.partition(".")[0] for name in list(sys.modules)} - {"__main__"}
        own = {top for top in tops if top in sys.modules and _is_beside(top, folder)}
        return {n: sys.modules.pop(n) for n in list(sys.modules) if n.partition(".")[0] in own}

    hidden, writing, imported = take_out(), sys.dont_write_bytecode, list[Path]()
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True  # cached bytecode misses an edit within the same second
    importlib.invalidate_caches()
    try:
        yield imported
    finally:
        files = (getattr(module, "__file__", None) for module in take_out().values())
        imported += [Path(file) for file in files if file]
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = writing
        sys.modules.update(hidden)


def _is_beside(name: str, folder: Path) -> bool:
    module = sys.modules[name]
    own = isinstance(module, ModuleType) and is_own_module(module)
    return own and ((folder / f"{name}.py").is_file() or (folder / name).is_dir())


def located(error: BaseException) -> str:
    """An exception in words, with the last line of the user's code that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if is_own_file(f.filename) or not f.filename.endswith((".py", ".pyx"))]
    own = [frame for frame in own if not frame.filename.startswith("<frozen")]
    where = f" at line {own[-1].lineno}" if own else ""
    if own and own[-1].filename != own[0].filename:
        where += f" of {Path(own[-1].filename).name}"
    return f"{type(error).__name__}{where}: {error}".removesuffix(": ")
