"""Typed records: the layout of a kernel's arrays and counters, written as a class."""

import inspect
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, cast, get_args

import numpy as np

# A field of type `int` or `float` has 64 bits. These types give other sizes.
Int8 = Annotated[int, np.int8]
Int32 = Annotated[int, np.int32]
UInt32 = Annotated[int, np.uint32]
UInt64 = Annotated[int, np.uint64]

_CACHE_LINE = 64  # bytes


class Struct:
    """A subclass's annotations are the fields of a NumPy record, which kernels read by name."""

    dtype: ClassVar[np.dtype]

    if TYPE_CHECKING:  # in Python, a record's fields are far quicker by name than as attributes

        def __getitem__(self, name: str) -> Any: ...
        def __setitem__(self, name: str, value: Any) -> None: ...

    def __init_subclass__(cls) -> None:
        fields = inspect.get_annotations(cls).items()
        cls.dtype = np.dtype([(name, _storage(kind)) for name, kind in fields], align=True)

    @classmethod
    def zeros(cls, count: int) -> np.ndarray:
        return np.zeros(count, cls.dtype)

    @classmethod
    def aligned_zeros(cls, count: int) -> np.ndarray:
        """Records that begin on a cache line, so that no vector that is read straddles two."""
        size = count * cls.dtype.itemsize
        memory = np.zeros(size + _CACHE_LINE, np.uint8)
        return memory[-memory.ctypes.data % _CACHE_LINE :][:size].view(cls.dtype)

    @classmethod
    def empty(cls, count: int) -> np.ndarray:
        return np.empty(count, cls.dtype)

    @classmethod
    def single(cls, **values: float) -> Self:
        """One record that a kernel can change in place. Fields that are not given are 0."""
        array = cls.zeros(1)
        for name, value in values.items():
            array[name] = value
        return cast(Self, array.view(np.recarray)[0])


def _storage(kind: Any) -> type:
    return get_args(kind)[-1] if get_args(kind) else kind
