"""A binary heap, for a kernel's event queue or its queue of priorities.

It lives in an array of records with the fields `key` and `item`. Of equal keys, the lowest item
comes out first.
"""

import numpy as np

from schedlab.core.kernels import inline
from schedlab.core.records import Struct


class Entry(Struct):
    """For a heap whose keys are floats."""

    key: float
    item: int


@inline
def _before(key: float, item: int, other_key: float, other_item: int) -> bool:
    return (key < other_key) | ((key == other_key) & (item < other_item))


@inline
def push(heap: np.ndarray, size: int, key: float, item: int) -> None:
    """Add to a heap that holds `size` entries."""
    hole = size
    while hole > 0:
        parent = heap[(hole - 1) >> 1]
        if not _before(key, item, parent.key, parent.item):
            break
        heap[hole] = parent
        hole = (hole - 1) >> 1
    heap[hole].key, heap[hole].item = key, item


@inline
def pop(heap: np.ndarray, size: int) -> int:
    """Take the first item out of a heap that holds `size` entries."""
    first, last, hole = heap[0].item, size - 1, 0
    # Sinking the hole to a leaf without a test spares the branches that a processor mispredicts.
    while 2 * hole + 1 < last:
        left, right = heap[2 * hole + 1], heap[2 * hole + 2]
        child = 2 * hole + 1 + _before(right.key, right.item, left.key, left.item)
        heap[hole] = heap[child]
        hole = child
    if hole < last:
        push(heap, hole, heap[last].key, heap[last].item)
    return first
