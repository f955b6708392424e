"""Workload models: characterise a trace, fit a model, generate from it, and assess the result."""

import lazy_loader

# The names are in __init__.pyi, so that a generator that needs `distributions` loads nothing else.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
