"""A tournament tree that holds one time for each slot, and always knows the earliest.

A heap would do, but its branches cannot be predicted and took half of a run. Here a change climbs
one fixed path. Slot s has the leaf `len(queue) // 2 + s`, and node n has the parent `n // 2`. Only
the subtree over the slots in use is kept up, and node 0 notes where its root is.
"""

import math

import numpy as np

from schedlab.core.kernels import inline
from schedlab.core.records import Struct

_SLOT_BITS = 32
_NEVER = np.float64(math.inf).view(np.int64)


class Node(Struct):
    # The hour is kept as its bits, which are in the same order since no hour is negative, and are
    # quicker to compare. Those of infinity are taken off, so a queue starts as untouched zeros.
    hour: int
    order: int  # the rank that settles ties, followed by the slot in the low `_SLOT_BITS`


def make_queue(slots: int) -> np.ndarray:
    leaves = 1 << max(slots - 1, 0).bit_length()
    queue = Node.zeros(2 * leaves)
    queue["order"][0] = leaves
    return queue


@inline
def first_hour(queue: np.ndarray) -> float:
    return np.int64(queue[queue[0].order].hour + _NEVER).view(np.float64)


@inline
def first_slot(queue: np.ndarray) -> int:
    return queue[queue[0].order].order & ((1 << _SLOT_BITS) - 1)


@inline
def schedule(queue: np.ndarray, slot: int, hour: float, rank: int) -> None:
    """Replace a slot's time. An infinite one takes the slot out."""
    leaves = len(queue) // 2
    while (slot + 1) * queue[0].order > leaves:  # the subtree is too small for this slot
        queue[queue[0].order // 2] = queue[queue[0].order]
        queue[0].order //= 2
    one, root, node = np.uint64(1), np.uint64(queue[0].order), np.uint64(leaves + slot)
    best, order = np.float64(hour + 0.0).view(np.int64) - _NEVER, (rank << _SLOT_BITS) + slot
    queue[node].hour, queue[node].order = best, order
    while node > root:
        rival = queue[node ^ one]
        # Arithmetic in place of a branch: a shifted sign bit is all ones if the rival is earlier.
        later, lower = rival.hour - best, rival.order - order
        is_earlier = (later + (lower >> 63)) >> 63
        best, order = best + (later & is_earlier), order + (lower & is_earlier)
        node >>= one
        queue[node].hour, queue[node].order = best, order
