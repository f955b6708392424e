"""One module for each file format. Each has:

- `KIND`, the canonical table that it gives;
- `matches(path) -> bool`, a quick look at whether a file or folder is in this format;
- `read(path) -> Trace`;
- `read_continuous(path) -> Trace`, if it cuts VMs into days that `end_to_end` could not join;
- `GENERIC = True`, if it is a plain layout that other formats' files may also match.

A format is named after its module, with hyphens for underscores.
"""

import pkgutil
from importlib import import_module
from pathlib import Path

from schedlab.core.errors import InputError, unknown
from schedlab.traces import left_out
from schedlab.traces.parsing.text import utf8_pieces, visible
from schedlab.traces.tables import vm_cpu
from schedlab.traces.trace import Trace


def names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__))


def module_of(format: str) -> str:
    if format not in names():
        raise unknown("format", format, names())
    return f"{__name__}.{format.replace('-', '_')}"


def read(
    path: Path, format: str | None = None, kind: str | None = None, continuous: bool = False
) -> Trace:
    """Read a file or folder. Its format is told from its content, among those of `kind` first."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if not (visible(path) if path.is_dir() else path.stat().st_size):
        raise InputError(f"{path}: the {'folder' if path.is_dir() else 'file'} is empty")
    module = import_module(module_of(format or _detect(path, kind)))
    if continuous and hasattr(module, "read_continuous"):
        return left_out.weighed(module.read_continuous(path))
    trace = left_out.weighed(module.read(path))
    return vm_cpu.end_to_end(trace) if continuous else trace


def _detect(path: Path, kind: str | None) -> str:
    modules = {name: import_module(module_of(name)) for name in names()}
    fitting = [name for name, module in modules.items() if module.matches(path)]
    fitting = [name for name in fitting if kind == modules[name].KIND] or fitting
    # A tool's own format wins over a generic one, since it is recognised by more features.
    fitting = [name for name in fitting if not hasattr(modules[name], "GENERIC")] or fitting
    if len(fitting) > 1:
        raise InputError(f"{path}: this could be {' or '.join(fitting)}. Choose with --format")
    if fitting:
        return fitting[0]
    if path.is_file():
        next(utf8_pieces(path, quoted=False))  # damage or a foreign encoding is the likelier cause
    known = [name for name in modules if kind in (None, modules[name].KIND)]
    raise InputError(
        f"{path}: not in a format that schedlab reads ({', '.join(known)}). "
        "Name one with --format to see what is wrong"
    )
