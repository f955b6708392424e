"""What `help()` shows for a record or a view: its fields, and none of pydantic's machinery."""

import inspect
import re
import textwrap
from collections.abc import Iterator
from types import ModuleType
from typing import TYPE_CHECKING, Any

import pydantic

if TYPE_CHECKING:
    from pydantic._internal._model_construction import ModelMetaclass
else:
    ModelMetaclass = type(pydantic.BaseModel)


class ListsOwnNames(ModelMetaclass):
    """Hides pydantic's names from `dir()`, and so from `help()`. They still work."""

    def __dir__(cls) -> list[str]:
        own = {name for base in cls.__mro__ if isinstance(base, type(cls)) for name in vars(base)}
        hidden = set(dir(pydantic.BaseModel))
        return sorted(name for name in own - hidden if not name.startswith("_"))


def signature(record: Any) -> inspect.Signature:
    """The fields with their defaults. Their types are long unions, which would hide the rest."""
    keyword, required = inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.empty
    defaults = {
        field: required if each.is_required() else each.default
        for field, each in record.model_fields.items()
    }
    return inspect.Signature(
        [inspect.Parameter(name, keyword, default=value) for name, value in defaults.items()]
    )


def with_fields(docstring: str | None, record: Any) -> str:
    """A record's docstring, with a numpydoc section for its fields before any examples."""
    summary, title, examples = inspect.cleandoc(docstring or "").partition("Examples\n--------\n")
    fields = "\n".join(["Parameters", "----------", *_entries(record)])
    return "\n\n".join(part for part in (summary.strip(), fields, title + examples) if part)


def document_fields(views: ModuleType) -> None:
    """Let `help()` show the type and the comment of each field of a module's named tuples."""
    classes = re.findall(
        r"^class (\w+)\(NamedTuple\):\n((?:\n| .*\n)*)", inspect.getsource(views), re.M
    )
    for name, body in classes:
        view = getattr(views, name)
        for field, kind, comment in re.findall(r"^    (\w+): ([^=#\n]*)[^#\n]*#?(.*)", body, re.M):
            if field in view._fields:
                getattr(view, field).__doc__ = f"{kind.strip()}:{comment}".removesuffix(":")


def _entries(record: Any) -> Iterator[str]:
    for field, each in record.model_fields.items():
        yield f"{field} : " + ("required" if each.is_required() else f"default {each.default!r}")
        words = [each.description or ""]
        if len(allowed := record._choices_of(field)) > 1:
            words.append(f"One of {', '.join(f'`{choice}`' for choice in allowed)}.")
        yield from (f"    {line}" for line in textwrap.wrap(" ".join(words).strip(), 88))
