"""A callable with its parameters filled in, from Python values or from text such as `a=1,b=2`."""

import inspect
import math
import numbers
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
_VIEW = object()

Given = str | float | Mapping[str, Any] | None


class Call(NamedTuple):
    """`function(*before, view, *after, **keywords)`. A class takes no view: its instance does."""

    function: Callable[..., Any]
    before: tuple[Any, ...] = ()
    after: tuple[Any, ...] = ()
    keywords: dict[str, Any] = {}  # noqa: RUF012 (it is never changed)


def bind(function: Callable[..., Any], given: Given) -> Call:
    """Fill in the parameters of `function`.

    A ValueError's message is the rest of a sentence that begins with the policy's name.
    """
    before: tuple[Any, ...] = ()
    keywords: dict[str, Any] = {}
    if isinstance(function, partial):
        before, keywords = function.args, dict(function.keywords)
        function = function.func
    function = getattr(function, "py_func", function)  # the user may have compiled it already
    leading = before if isinstance(function, type) else (*before, _VIEW)
    try:
        signature = inspect.signature(function, follow_wrapped=False)
        # A wrapper with *args or **kwargs passes them on, so use the wrapped function's signature.
        if any(map(_gathers, signature.parameters.values())):
            signature = inspect.signature(function)
    except ValueError:  # a function written in C has no signature
        signature = inspect.signature(lambda *_, **__: None)
    try:
        taken = signature.bind_partial(*leading).arguments
    except TypeError:
        raise ValueError("must take one argument, and any parameters after it") from None
    free = {name: each for name, each in signature.parameters.items() if name not in taken}
    # A value without a name is for a parameter that a `partial` has left open, if there is one.
    keywords |= _named(given, dict(sorted(free.items(), key=lambda each: each[0] in keywords)))
    for name, each in free.items():
        if name not in keywords and each.default is each.empty and not _gathers(each):
            raise ValueError(f"needs its {name}: write it after a colon")
    for name, each in free.items():
        value = keywords.get(name, each.default)
        if each.annotation in (float, "float") and isinstance(value, numbers.Real):
            keywords[name] = float(value)
        if each.annotation in (int, "int") and isinstance(value, numbers.Real):
            if not float(value).is_integer():
                raise ValueError(f"needs a whole number as its {name}, not {value}")
            keywords[name] = int(value) if isinstance(value, float) else value
    in_order = [keywords.pop(n, p.default) for n, p in free.items() if p.kind in _POSITIONAL]
    try:
        bound = signature.bind(*leading, *in_order, **keywords)
    except TypeError as error:
        raise ValueError(str(error)) from None
    bound.apply_defaults()
    return Call(function, before, bound.args[len(leading) :], bound.kwargs)


def _gathers(parameter: inspect.Parameter) -> bool:
    return parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)


def _named(given: Given, free: Mapping[str, inspect.Parameter]) -> dict[str, Any]:
    if given is None or (isinstance(given, str) and not given.strip()):
        return {}
    names = [name for name, each in free.items() if not _gathers(each)]
    takes_any = any(each.kind is each.VAR_KEYWORD for each in free.values())
    if not names and not takes_any:
        raise ValueError("takes no parameter")
    values: dict[str, Any] = {}
    for position, (name, value) in enumerate(_pairs(given)):
        if not name and position >= len(names):
            raise ValueError(
                f"is given too many values. It takes {', '.join(names)}. "
                "A decimal is written with a point"
            )
        name = name or names[position]
        if name not in names and not takes_any:
            raise ValueError(f"has no parameter {name!r}. It takes {', '.join(names)}")
        if name in values:
            raise ValueError(f"is given its {name} twice")
        parameter = free.get(name, inspect.Parameter("value", inspect.Parameter.KEYWORD_ONLY))
        values[name] = value if isinstance(given, Mapping) else _typed(value, parameter)
    return values


def _pairs(given: Given) -> list[tuple[str, Any]]:
    """Each value, with its name if it has one."""
    if isinstance(given, Mapping):
        return list(given.items())
    if not isinstance(given, str):
        return [("", given)]
    parts = (part.rpartition("=") for part in given.split(","))
    pairs = [(name.strip(), value.strip()) for name, _, value in parts]
    if any(not name for name, _ in pairs[1:]):  # or `0,8` would be taken for two numbers
        raise ValueError(
            "needs a name for each value after the first, as in a=1,b=2. "
            "A decimal is written with a point"
        )
    return pairs


def kind_of(parameter: inspect.Parameter) -> str:
    """The name of the type that its annotation, or else its default, suggests."""
    annotation = getattr(parameter.annotation, "__name__", parameter.annotation)
    plain = annotation in ("bool", "int", "float", "str")
    return str(annotation) if plain else type(parameter.default).__name__


def _typed(value: Any, parameter: inspect.Parameter) -> Any:
    kind = kind_of(parameter)
    if kind == "str":
        return str(value)
    if kind == "bool":
        if str(value).lower() not in _TRUTH:
            raise ValueError(f"needs true or false as its {parameter.name}, not {value!r}")
        return _TRUTH[str(value).lower()]
    try:
        if math.isfinite(number := float(value)):
            return int(number) if kind == "int" and number.is_integer() else number
    except (TypeError, ValueError):
        pass
    raise ValueError(f"needs a number as its {parameter.name}, not {value!r}")
