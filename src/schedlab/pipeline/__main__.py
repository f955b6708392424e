"""`python -m schedlab.pipeline STEP ARGUMENT...` calls the function STEP of a module here."""

import gc
import sys
from importlib import import_module

from schedlab.core.errors import InputError

_MODULES = {
    "download": "data",
    "prepare": "data",
    "prepare_part": "data",
    "refit": "data",
    "precompile": "precompiling",
    "engine": "engines",
    "experiment": "cells",
    "notebook": "notebook",
    "fetch": "shards",
    "ledger": "ledger",
    "effects": "effects",
    "manual": "manual",
    "paper": "paper",
    "reference": "reference",
    "verify": "verification",
}

if __name__ == "__main__":
    gc.set_threshold(200_000)  # most steps are short, and collections slow their imports
    _, step, *arguments = sys.argv
    try:
        getattr(import_module(f"schedlab.pipeline.{_MODULES[step]}"), step)(*arguments)
    except InputError as error:
        print(f"schedlab: {error}", file=sys.stderr)
        sys.exit(2)
    gc.freeze()  # nor is there a need to collect on the way out
