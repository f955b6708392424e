"""Views gain fields without breaking a policy that unpacks one, as `os.stat_result` does.

A field that has a default is for reading by name. Plain Python finds only the others by position.
"""

from functools import lru_cache
from operator import attrgetter
from typing import Any


def as_shown(view: Any) -> Any:
    if not getattr(view, "_field_defaults", None):
        return view
    kind = _shortened(view.__class__)
    shown = tuple.__new__(kind, view[: len(kind._fields)])
    shown._whole = view
    return shown


@lru_cache(maxsize=64)
def _shortened(kind: Any) -> Any:
    members = {
        **{name: property(attrgetter(f"_whole.{name}")) for name in kind._field_defaults},
        "_fields": kind._fields[: -len(kind._field_defaults)],
        "_field_defaults": {},
        "_make": staticmethod(lambda values: as_shown(kind(*values))),
        "_replace": lambda self, **changes: as_shown(self._whole._replace(**changes)),
        "__new__": lambda _, *values, **named: as_shown(kind(*values, **named)),
        "__repr__": lambda self: repr(self._whole),
        "__reduce__": lambda self: (as_shown, (self._whole,)),
    }
    return type(kind.__name__, (kind,), members)
