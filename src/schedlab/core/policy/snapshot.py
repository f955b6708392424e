"""A snapshot of a user's code: a pickle of it, with all of the user's own that it refers to.

What is restored from a snapshot shares nothing with the original, and no later edit reaches it. So
a result can be cached under the digest of exactly the code that made it. Installed libraries are
pickled by name, except a package from which a policy comes.

This adjusts cloudpickle's private reductions, which is why `pyproject.toml` bounds its version.
"""

import dis
import functools
import importlib.util
import io
import pickle
import random
import sys
import sysconfig
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle
import numpy as np
from cloudpickle.cloudpickle import _dynamic_class_reduce

from schedlab.core.files import PACKAGE

_CACHED_FUNCTION = type(functools.cache(len))
_adopted: set[Path] = set()  # installed packages, or single files, that policies come from


class SnapshotError(Exception):
    """Something cannot be copied by value, such as an open connection."""


def take_snapshot(value: Any) -> bytes:
    file = io.BytesIO()
    SnapshotPickler(file).write(value)
    return file.getvalue()


def restore_snapshot(snapshot: bytes) -> Any:
    return pickle.loads(snapshot)


class Snapshot:
    """Wraps a value so that another process receives it as a snapshot."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __reduce__(self) -> Any:
        return _received, (take_snapshot(self.value), _adopted)


def _received(snapshot: bytes, adopted: set[Path]) -> Snapshot:
    _adopt(adopted)
    return Snapshot(restore_snapshot(snapshot))


@functools.cache
def is_own_file(file: str | None) -> bool:
    """Whether Python source is the user's, and not part of Python, a library or schedlab."""
    if not file or not file.endswith(".py"):
        return False
    path = Path(file).resolve()
    homes = PACKAGE, Path(sysconfig.get_path("stdlib")).resolve()
    installed = {"site-packages", "dist-packages"} & set(path.parts)
    if any(map(path.is_relative_to, _adopted)):
        return True
    return not installed and not any(map(path.is_relative_to, homes))


def adopt_package_of(policy: Any) -> None:
    """Count the policy's package as the user's own code, so that installing it changes nothing.

    A package with compiled parts is left alone, since it cannot be pickled by value.
    """
    top = str(getattr(policy, "__module__", "")).partition(".")[0]
    file = getattr(sys.modules.get(top), "__file__", None)
    if not file or is_own_file(file) or top in {"__main__", "schedlab", *sys.stdlib_module_names}:
        return
    parts = [each for name, each in list(sys.modules.items()) if name.partition(".")[0] == top]
    if all((getattr(each, "__file__", None) or ".py").endswith(".py") for each in parts):
        path = Path(file).resolve()
        _adopt({path.parent if path.stem == "__init__" else path})


def _adopt(paths: set[Path]) -> None:
    if paths - _adopted:
        _adopted.update(paths)
        is_own_file.cache_clear()


def constants_of(library: ModuleType) -> dict[str, Any]:
    """A library's public numbers. It is pickled by name, but a notebook may have changed these."""
    public = ((name, each) for name, each in vars(library).items() if not name.startswith("_"))
    return dict(sorted(pair for pair in public if type(pair[1]) in (bool, int, float)))


def is_own_module(module: ModuleType) -> bool:
    names = vars(module)
    # Restored from a snapshot, or run from a policy file.
    if "__spec__" in names and names["__spec__"] is None:
        return sys.modules.get(module.__name__) is not module
    if "__path__" in names and not names.get("__file__"):  # a folder without an __init__.py
        return any(is_own_file(f"{folder}/__init__.py") for folder in module.__path__)
    return is_own_file(names.get("__file__"))


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """The bytecode instructions of a function, and of the functions inside it."""
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from instructions(inner)


def shared_generators() -> tuple[Any, Any]:
    """The global generators behind the functions of `random` and of `numpy.random`."""
    return random.random.__self__, np.random.rand.__self__  # type: ignore[attr-defined]


class _Made:
    """Stands in a pickle for `function(*arguments)`."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self._call = function, arguments

    def __reduce__(self) -> Any:
        return self._call


class SnapshotPickler(cloudpickle.Pickler):
    def __init__(self, file: Any) -> None:
        super().__init__(file)
        self._modules: dict[int, _Made] = {}

    def write(self, value: Any) -> None:
        try:
            self.dump(value)
        except Exception as error:  # an object's own pickling can raise anything
            raise SnapshotError(str(error)) from error

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType) and is_own_module(value):
            names = {name: each for name, each in vars(value).items() if name[:2] != "__"}
            return _itself, (self._blank_module(vars(value)),), names
        if isinstance(value, ModuleType) and sys.modules.get(value.__name__) is value:
            return importlib.import_module, (value.__name__,), constants_of(value)
        if isinstance(value, FunctionType | type):
            home = sys.modules.get(value.__module__)
            own = home is None or home.__name__ == "__main__" or is_own_module(home)
            if isinstance(value, FunctionType):
                return self._function(value, own)
            return self._class(value, own)
        if isinstance(value, _CACHED_FUNCTION):  # its cached answers may be out of date
            return _cached, (value.__wrapped__, value.cache_parameters())
        if type(value).__name__ == "CPUDispatcher" and not _is_ours(value.py_func):
            # Its machine code may be out of date too.
            return _compiled, (value.py_func, value.targetoptions)
        for position, generator in enumerate(shared_generators()):
            if value is generator:
                return _shared_generator, (position,)
        return super().reducer_override(value)

    def _blank_module(self, names: dict[str, Any]) -> _Made:
        return self._modules.setdefault(id(names), _Made(ModuleType, names.get("__name__", "")))

    def _function(self, function: FunctionType, own: bool) -> Any:
        reduced = (self._dynamic_function_reduce if own else super().reducer_override)(function)
        if reduced is NotImplemented:
            return reduced
        for step in instructions(function.__code__) if own else ():
            if step.opname == "IMPORT_NAME" and _is_own_import(step.argval):
                raise SnapshotError(
                    f"{function.__name__} imports {step.argval or 'a module'} while it runs. "
                    "Import that at the top of the file"
                )
        # The copy of a function uses the globals of its module's copy, as the original does.
        make, (code, _, *others), *state = reduced
        return make, (code, _Made(vars, self._blank_module(function.__globals__)), *others), *state

    def _class(self, kind: type, own: bool) -> Any:
        reduced = _dynamic_class_reduce(kind) if own else super().reducer_override(kind)
        if reduced is NotImplemented or len(reduced) == 2:
            return reduced
        # With cloudpickle's tracking number, restoring would overwrite the original class.
        make, (*arguments, _tracking_number, extra), state, *setting = reduced
        state[0].pop("__slotnames__", None)  # copying an instance adds this to its class
        return make, (*arguments, None, extra), state, *setting


def _is_ours(function: Any) -> bool:
    return function.__module__.partition(".")[0] == "schedlab"


def _is_own_import(name: str) -> bool:
    top = name.partition(".")[0]
    if top in sys.modules:
        return is_own_module(sys.modules[top])
    found = importlib.util.find_spec(top) if top else None
    return found is None or is_own_file(found.origin)


def _itself(value: Any) -> Any:
    return value


def _shared_generator(position: int) -> Any:
    return shared_generators()[position]


def _cached(function: Any, settings: dict[str, Any]) -> Any:
    return functools.lru_cache(**settings)(function)


def _compiled(function: Any, settings: dict[str, Any]) -> Any:
    import numba

    return numba.jit(**settings)(function)
