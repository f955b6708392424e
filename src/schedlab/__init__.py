"""Trace-driven datacenter scheduling.

Start with `load`, `simulate`, `benchmark` and `sweep`. `help(schedlab.simulate)` leads to each
study's options.
What the manual shows is public. The rest may change.
"""

import sys
from pathlib import Path

import lazy_loader

__version__ = "0.2.0"

if sys.platform == "win32":
    # The command imports this first, and should end without a traceback.
    _Refusal = SystemExit if Path(sys.argv[0]).stem in ("schedlab", "-m") else ImportError
    raise _Refusal("schedlab runs on Linux and macOS. On Windows, use it inside WSL: wsl --install")

# The names are in __init__.pyi, so that `schedlab --help` does not wait for pandas and numba.
__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
_packages = {path.name for path in Path(__file__).parent.iterdir()}
__all__ = [name for name in _names if name not in _packages]
