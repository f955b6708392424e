"""An index of a long queue, with which backfilling skips the jobs that cannot start.

The queue is cut into blocks. A node sums up 1, 2, 4 or more blocks in a row: it holds the least
width among them, and for each class of width the shortest job that is no wider.
"""

import numpy as np

from schedlab.backfilling._kernel.state import BLOCK, LEFT, State, width_class
from schedlab.core.kernels import inline, lesser, subroutine

_NARROWEST = -1  # the last column of a node


@inline
def _node(block: int, span: int) -> int:
    """The row for `span` blocks from `block` on. It lies between the rows of its two halves."""
    return 2 * block + span - 1


@subroutine
def _sum_up(nodes: np.ndarray, queue: np.ndarray, block: int, blocks: int) -> None:
    """Make a block's node anew, and each node above it that lies within the first `blocks`."""
    own = nodes[_node(block, 1)]
    own[:] = np.inf
    for entry in queue[block * BLOCK : (block + 1) * BLOCK]:
        if entry.cores != LEFT:
            own[width_class(entry.cores)] = min(own[width_class(entry.cores)], entry.length_s)
            own[_NARROWEST] = min(own[_NARROWEST], float(entry.cores))
    for column in range(1, len(own) - 1):
        own[column] = lesser(own[column], own[column - 1])
    span = 2
    while block - block % span + span <= blocks:
        row = _node(block - block % span, span)
        whole, left, right = nodes[row], nodes[row - span // 2], nodes[row + span // 2]
        for column in range(len(whole)):
            whole[column] = lesser(left[column], right[column])
        span *= 2


@inline
def extend(state: State) -> None:
    """Cover every full block, if the queue is long."""
    status = state.status
    while status.waiting > status.long_queue and status.indexed + BLOCK <= status.tail:
        block = status.indexed // BLOCK
        _sum_up(state.summaries, state.queue, block, block + 1)
        status.indexed += BLOCK


@inline
def note_change(state: State, slot: int) -> None:
    if slot < state.status.indexed:
        _sum_up(state.summaries, state.queue, slot // BLOCK, state.status.indexed // BLOCK)


@subroutine
def _first_block(state: State, block: int, narrow: int, until_s: float) -> int:
    status, blocks = state.status, state.status.indexed // BLOCK
    column, span = width_class(max(status.free, 1)), 1
    while block < blocks:
        while block + span > blocks:
            span >>= 1
        node = state.summaries[_node(block, span)]
        status.effort += 1
        in_time = (node[_NARROWEST] <= status.free) & (status.now + node[column] <= until_s)
        if not (in_time | (node[_NARROWEST] <= narrow)):
            block += span
            span = block & -block  # the widest node that starts there
        elif span > 1:
            span >>= 1
        else:
            break
    return block


@inline
def skip(state: State, slot: int, narrow: int, until_s: float) -> int:
    """Pass blocks in which no job needs at most `narrow` cores, or fits and ends by `until_s`."""
    if slot >= state.status.indexed or slot % BLOCK:
        return slot
    return BLOCK * _first_block(state, slot // BLOCK, narrow, until_s)
