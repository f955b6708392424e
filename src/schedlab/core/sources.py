"""Which of our source files a piece of code depends on.

Neither numba nor Snakemake notices an edit to an imported module, so both are told from here.
"""

import ast
import hashlib
import time
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

from schedlab.core.files import PACKAGE

_NUMERIC_LIBRARIES = ("numba", "numpy", "pandas", "scikit-learn", "scipy", "simpy")
_LOADED_NS = time.time_ns()


def file_of(module: str) -> Path | None:
    """The source of one of our modules, found without importing it."""
    top, *rest = module.split(".")
    if top != "schedlab":
        return None
    base = PACKAGE.joinpath(*rest)
    candidates = (base / "__init__.py", base.with_suffix(".py"))
    return next((path for path in candidates if path.is_file()), None)


def imports_in(code: str) -> set[str]:
    """Our modules that `code` imports, at any depth of nesting."""
    modules = set()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module:
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            modules |= {name if file_of(name) else node.module for name in names}
    return {module for module in modules if file_of(module)}


def _lazy_imports(stub: Path) -> set[str]:
    """The modules from which a package below `schedlab` takes the names in its `__init__.pyi`."""
    package = ".".join(stub.relative_to(PACKAGE.parent).parent.parts)
    return imports_in(stub.read_text(encoding="utf-8").replace("from .", f"from {package}."))


@cache
def _imports_of(path: Path, _modified: int) -> set[str]:
    # `schedlab` itself leads to every study, so callers name those that they mean.
    lazy = path.parent != PACKAGE and (stub := path.with_suffix(".pyi")).exists()
    return imports_in(path.read_text(encoding="utf-8")) | (_lazy_imports(stub) if lazy else set())


def sources(*modules: str) -> list[Path]:
    """The files of `modules` and of all our modules that they import, directly or not."""
    found: set[Path] = set()
    pending = list(modules)
    while pending:
        path = file_of(pending.pop())
        if path and path not in found:
            found.add(path)
            pending += _imports_of(path, path.stat().st_mtime_ns)
    return sorted(found)


def fingerprint(files: Iterable[Path], *settings: object) -> str:
    """A short digest that changes when any of the files' bytes, or a setting, does."""
    digest = hashlib.sha256(repr(settings).encode())
    for path in files:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def with_settings(files: list[Path]) -> list[Path]:
    """Source files, and the settings files that are shipped beside them."""
    folders = {file.parent for file in files} - {PACKAGE}
    return files + sorted(path for folder in folders for path in folder.glob("*.yaml"))


@cache
def _libraries() -> list[str]:
    return [metadata.version(name) for name in _NUMERIC_LIBRARIES]


def version_of(module: str) -> str:
    """A digest of all that a module's results depend on, apart from the arguments of a call."""
    code = sources(module)
    # This process may be running a file's old text, so its results must not be shared with others.
    edited = any(_LOADED_NS < file.stat().st_mtime_ns <= time.time_ns() for file in code)
    return fingerprint(with_settings(code), _libraries(), edited and _LOADED_NS)
