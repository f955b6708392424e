"""Settings that people write: validated records, and the YAML or JSON files that hold them."""

import re
from collections.abc import Hashable, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, Self, get_args, get_origin

import pydantic
import yaml

from schedlab.core import help_text, limits
from schedlab.core.errors import InputError, at_line, unknown

_GROUPED = re.compile(r"[1-9]\d{0,2}\.\d{3}")  # much of the world writes twelve hundred as 1.200
# In these units nobody needs thousandths, so 1.200 may well mean 1,200.
_LARGE_UNITS = ("_w", "_j", "_mb", "_mb_per_s", "mips")
_PLAIN_NUMBERS = "Write numbers with a decimal point and no thousands separator"


class _Thousandths(float):
    """A number that was typed in a file as 1.225."""


def _refuse_grouped(name: str, annotation: Any, value: Any) -> None:
    if name.endswith(_LARGE_UNITS) or annotation in (int, int | None):
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, str | _Thousandths) and _GROUPED.fullmatch(text := str(each)):
                meanings = f"{float(text):g} or {text.replace('.', '')}"
                raise InputError(f"{name}: {text} could be {meanings}. {_PLAIN_NUMBERS}")


def plain_keys(values: Mapping[str, Any]) -> dict[str, Any]:
    """Keys as we spell them, where they were typed as `Idle VMs` or as the flag `idle-vms`."""
    plain = {re.sub(r"[- ]", "_", key.strip().lower()): value for key, value in values.items()}
    if len(plain) < len(values):
        raise InputError(f"an option is given twice among: {', '.join(values)}")
    return plain


def choices(annotation: Any) -> tuple[Any, ...]:
    """The values that a field allows, if it allows only a few."""
    members = (annotation, *get_args(annotation))
    return next((get_args(member) for member in members if get_origin(member) is Literal), ())


class Record(pydantic.BaseModel, metaclass=help_text.ListsOwnNames):
    """Named values, checked when they are made. A mistyped name is an error."""

    model_config = pydantic.ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,
    )

    @classmethod
    def __pydantic_init_subclass__(cls, **keywords: Any) -> None:
        cls.__doc__ = help_text.with_fields(cls.__doc__, cls)
        cls.__signature__ = help_text.signature(cls)

    def __init__(self, /, **values: Any) -> None:
        fields, values = type(self).model_fields, plain_keys(values)
        for name, value in values.items():
            if name not in fields:
                raise unknown("option", name, fields)
            _refuse_grouped(name, fields[name].annotation, value)
            if isinstance(value, str):
                words = {str(choice): choice for choice in self._choices_of(name)}
                values[name] = words.get(value.strip().lower(), value)
            elif isinstance(value, bool) and fields[name].annotation is str:
                values[name] = str(value).lower()
        try:
            super().__init__(**values)
        except pydantic.ValidationError as error:
            # A field that may also be a file fails as a path first, and that error would not help.
            problems = error.errors()
            telling = (
                e for e in problems if e["type"] != "path_type" or not isinstance(e["input"], dict)
            )
            raise InputError(self._explain(next(telling, problems[0]))) from None

    def _resolve_files(self) -> Self:
        """With each settings file that it names read, so that no later edit can change it."""
        read = {}
        for name, value in self:
            for kind in get_args(type(self).model_fields[name].annotation):
                if isinstance(value, Path) and isinstance(kind, type) and issubclass(kind, Record):
                    read[name] = kind.read(value)
        return self.model_copy(update=read)

    def _unused(self) -> set[str]:
        """The fields that have no effect, given the values of the others."""
        return set()

    @classmethod
    def _choices_of(cls, field: str) -> tuple[Any, ...]:
        return choices(cls.model_fields[field].annotation)

    @classmethod
    def _explain(cls, problem: Any) -> str:
        # The location also names the members of unions, which mean nothing to a user.
        field, *within = problem["loc"] or ("",)
        where = " ".join([str(field), *(f"item {i + 1}" for i in within if isinstance(i, int))])
        if problem["type"] == "missing":
            return f"{where} is missing"
        if problem["type"] == "value_error":
            return f"{where}: {problem['ctx']['error']}".removeprefix(": ")
        cause = problem["msg"].removeprefix("Input ")
        return f"{where}: {cause}, not {problem['input']!r:.80}"

    @classmethod
    def read(cls, path: str | Path) -> Self:
        """The values in a YAML file."""
        values = read_yaml(path)
        try:
            return cls(**values)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None


# YAML gives a value a type only if it would print exactly as it was typed. The rest stays text,
# which a record converts where it wants a number. So `1.10`, `off` and `0100` can be names, and
# 0100 cores are 100.
_TYPED = {
    "null": r"~|null|",
    "bool": r"true|false",
    "int": r"0|-?[1-9]\d{0,17}",
    "float": r"(?=.{3,16}$)-?(0|[1-9]\d*)\.(0|(?!0000)\d*[1-9])",
}


class _Loader(yaml.SafeLoader):
    """YAML without its traps: guessed types, a key given twice, and aliases that multiply."""

    yaml_implicit_resolvers = {  # noqa: RUF012 (PyYAML's own attribute)
        None: [(f"tag:yaml.org,2002:{t}", re.compile(rf"({p})$", re.A)) for t, p in _TYPED.items()]
    }

    def construct_mapping(self, node: Any, deep: bool = False) -> dict[Hashable, Any]:
        values: dict[Hashable, Any] = {}
        for key, value in node.value:
            if (name := self.construct_scalar(key)) in values:
                raise yaml.MarkedYAMLError(None, None, f"{name} is given twice", key.start_mark)
            values[name] = self.construct_object(value, deep)
        return values

    def construct_object(self, node: Any, deep: bool = False) -> Any:
        if isinstance(node, yaml.SequenceNode):
            _refuse_commas_in_numbers(node.value)
        value = super().construct_object(node, deep)
        grouped = isinstance(value, float) and _GROUPED.fullmatch(node.value)
        return _Thousandths(value) if grouped else value

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            mark = self.peek_event().start_mark
            raise yaml.MarkedYAMLError(None, None, "aliases are not supported", mark)
        return super().compose_node(parent, index)


def _refuse_commas_in_numbers(items: list[Any]) -> None:
    """In `[90,5, 210]` a space follows the commas between items, so 90,5 may be one number."""
    pairs = list(pairwise(items))
    tight = [(a, b) for a, b in pairs if b.start_mark.index - a.end_mark.index == 1]
    for a, b in tight if len(tight) < len(pairs) else ():
        if not (a.id == b.id == "scalar") or a.style or b.style:
            continue
        if re.fullmatch(r"-?(\d+|[1-9]\d{0,2}\.\d{3}),[\d.]+", text := f"{a.value},{b.value}"):
            cause = f"{text} could be one number or two. {_PLAIN_NUMBERS}, and a space after commas"
            raise yaml.MarkedYAMLError(None, None, cause, a.start_mark)


_NOT_TEXT = {
    b"PAR1": "a Parquet file, and its columns are not those of a format that is read here",
    b"SQLite format 3": "an SQLite database. Export the table as CSV",
    b"\x1f\x8b": "compressed with gzip. Decompress it, or if it is a trace end its name in .gz",
    b"PK\x03\x04": "a zip archive or a workbook. Unpack it, or export the sheet as CSV",
    b"\xfd7zXZ": "compressed with xz. Decompress it first",
    b"BZh91AY": "compressed with bzip2. Decompress it first",
    b"\x28\xb5\x2f\xfd": "compressed with zstd. Decompress it first",
}


def _refuse_binary(data: bytes, path: str | Path) -> None:
    for signature, what in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"{path}: this is {what}")


def decode(data: bytes, path: str | Path, lines_before: int = 0) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        _refuse_binary(data, path)
        line = lines_before + data.count(b"\n", 0, error.start) + 1
        raise at_line(path, line, "not UTF-8 text. Save the file as UTF-8") from None


def read_document(path: str | Path) -> str:
    if not Path(path).is_file():
        raise InputError(f"{path}: no such file")
    limits.check(Path(path).stat().st_size, limits.DOCUMENT_BYTES, "bytes", path)
    return decode(Path(path).read_bytes(), path)


def read_yaml(path: str | Path) -> dict[str, Any]:
    try:
        values = yaml.load(read_document(path).replace("\N{NO-BREAK SPACE}", " "), _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise at_line(path, line, str(error.problem)) from None
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path}: not YAML: {str(error).splitlines()[0]}") from None
    if not isinstance(values, dict):
        raise InputError(f"{path}: expected lines of the form `key: value`")
    return values
