"""JSON and Parquet files, whose faults become one line that names the file."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from schedlab.core import limits
from schedlab.core.errors import InputError, at_line
from schedlab.traces.parsing.text import read_text


@contextmanager
def json_content(file: Path) -> Iterator[Any]:
    """A JSON file's content. If it lacks what the block looks for, the error names the file."""
    try:
        yield json.loads(read_text(file))
    except InputError:
        raise
    except json.JSONDecodeError as error:
        raise at_line(file, error.lineno, f"not JSON: {error.msg}") from None
    except KeyError as error:
        raise InputError(f"{file}: {error} is missing") from None
    except (ArithmeticError, AttributeError, RecursionError, TypeError, ValueError) as error:
        raise InputError(f"{file}: not laid out as its format requires ({error})") from None


def parquet_names(file: Path) -> list[str]:
    """The names of a file's columns, or none if it is not Parquet."""
    import pyarrow.parquet  # slow to import, and most formats do without

    try:
        return list(pyarrow.parquet.read_schema(file).names)
    except (pa.ArrowException, OSError):
        return []


def parquet_columns(file: Path, columns: Mapping[str, type], tick_s: float = 1) -> pd.DataFrame:
    """Columns of `str`, or of `float` that are finite and not negative. Dates become ticks."""
    import pyarrow.parquet

    if not file.is_file():
        raise InputError(f"{file}: no such file")
    try:
        with pyarrow.parquet.ParquetFile(file) as stored:
            limits.check(stored.metadata.num_rows, limits.ROWS, "rows", file)
            if missing := [name for name in columns if name not in stored.schema_arrow.names]:
                raise InputError(f"{file}: no column named {' or '.join(missing)}")
            table = stored.read(list(columns))
        frame = pd.DataFrame(
            {name: _cast(table[name], kind, tick_s) for name, kind in columns.items()}
        )
    except (pa.ArrowException, OSError) as error:
        raise InputError(
            f"{file}: not readable as Parquet ({str(error).split(chr(10))[0]})"
        ) from None
    for name, kind in columns.items():
        usable = frame[name].notna() if kind is str else frame[name].between(0, np.inf, "left")
        if not usable.all():
            raise InputError(f"{file}, row {usable.argmin() + 1}: {name} is missing or negative")
    return frame


def _cast(column: Any, kind: type, tick_s: float) -> pd.Series:
    if pa.types.is_timestamp(column.type):
        microseconds = column.cast(pa.timestamp("us"), safe=False).cast(pa.int64())
        return microseconds.to_pandas() / (1e6 * tick_s)
    return column.cast(pa.large_string() if kind is str else pa.float64()).to_pandas()
