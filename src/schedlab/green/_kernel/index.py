"""An ordered index that finds the nearest key whose entry has room for a request.

It is a forest of treaps in one array, with a node for each entry. A node also holds the most room
anywhere below it, so that a search skips whole subtrees. Equal keys are in order of entry.
"""

from typing import Annotated, Any

import numpy as np

from schedlab.core.kernels import inline, subroutine
from schedlab.core.records import Struct

NONE = -1  # also the last node, which stands for an empty subtree
LEFT, RIGHT = 0, 1
UPWARD, DOWNWARD = 1, -1
_NO_ROOM = -(2**62)


class Node(Struct):
    key: int
    cpu: int  # the entry's own room
    memory: int
    max_cpu: int  # the most in its subtree
    max_memory: int
    max_both: int  # the most that a single entry there has of both
    child: Annotated[np.ndarray, (np.int64, 2)]  # LEFT and RIGHT
    parent: int
    priority: int  # a parent's is the higher. Being random, it keeps the trees shallow
    tree: int


def make(entries: int, trees: int) -> tuple[np.ndarray, np.ndarray]:
    """The nodes and the roots of an empty index."""
    nodes = Node.zeros(entries + 1)
    nodes["child"] = nodes["parent"] = nodes["tree"] = NONE
    nodes["max_cpu"] = nodes["max_memory"] = nodes["max_both"] = _NO_ROOM
    nodes["priority"][:entries] = np.random.default_rng(0).permutation(entries)
    return nodes, np.full(trees, NONE)


@subroutine
def put(
    nodes: Any, roots: np.ndarray, entry: int, tree: int, key: int, cpu: int, memory: int
) -> None:
    """Enter or move an entry. A `tree` of NONE takes it out."""
    node = nodes[entry]
    moves = node.tree != tree or node.key != key
    if moves and node.tree != NONE:
        _remove(nodes, roots, entry)
    node.tree, node.key, node.cpu, node.memory = tree, key, cpu, memory
    if tree != NONE and moves:
        _insert(nodes, roots, entry)
    elif tree != NONE:
        _summarise_upward(nodes, entry)


@subroutine
def find(nodes: Any, root: int, key: int, direction: int, cpu: int, memory: int) -> int:
    """The first entry with this much room, from `key` on in the given direction, or NONE."""
    near, far = (LEFT, RIGHT) if direction == UPWARD else (RIGHT, LEFT)
    if not _may_hold(nodes[root], cpu, memory):
        return NONE
    entry, descending = root, True
    while entry != NONE:
        node = nodes[entry]
        in_range = direction * (node.key - key) >= 0
        if in_range and descending and _may_hold(nodes[node.child[near]], cpu, memory):
            entry = node.child[near]
        elif in_range and node.cpu >= cpu and node.memory >= memory:
            return entry
        elif _may_hold(nodes[node.child[far]], cpu, memory):
            entry, descending = node.child[far], True
        else:
            while nodes[entry].parent != NONE and nodes[nodes[entry].parent].child[far] == entry:
                entry = nodes[entry].parent
            entry, descending = nodes[entry].parent, False
    return NONE


@inline
def _may_hold(node: Any, cpu: int, memory: int) -> bool:
    # The third test skips subtrees in which some have only CPU left, and the rest only memory.
    return (node.max_cpu >= cpu) & (node.max_memory >= memory) & (node.max_both >= min(cpu, memory))


@inline
def _summarise(nodes: Any, entry: int) -> bool:
    """Bring a node's record of the most room up to date, and say whether it changed."""
    node = nodes[entry]
    left, right = nodes[node.child[LEFT]], nodes[node.child[RIGHT]]
    cpu = max(node.cpu, left.max_cpu, right.max_cpu)
    memory = max(node.memory, left.max_memory, right.max_memory)
    both = max(min(node.cpu, node.memory), left.max_both, right.max_both)
    changed = (cpu != node.max_cpu) | (memory != node.max_memory) | (both != node.max_both)
    node.max_cpu, node.max_memory, node.max_both = cpu, memory, both
    return changed


@subroutine
def _summarise_upward(nodes: Any, entry: int) -> None:
    while entry != NONE and _summarise(nodes, entry):
        entry = nodes[entry].parent


@inline
def _side(parent: Any, entry: int) -> int:
    return LEFT if parent.child[LEFT] == entry else RIGHT


@inline
def _replace(nodes: Any, roots: np.ndarray, old: int, new: int) -> None:
    """Hang `new` where `old` hangs."""
    parent = nodes[new].parent = nodes[old].parent
    if parent == NONE:
        roots[nodes[old].tree] = new
    else:
        nodes[parent].child[_side(nodes[parent], old)] = new


@subroutine
def _rotate_up(nodes: Any, roots: np.ndarray, entry: int) -> None:
    parent = nodes[entry].parent
    side = _side(nodes[parent], entry)
    _replace(nodes, roots, parent, entry)
    inner = nodes[entry].child[1 - side]
    nodes[parent].child[side], nodes[inner].parent = inner, parent
    nodes[entry].child[1 - side], nodes[parent].parent = parent, entry
    _summarise(nodes, parent)
    _summarise(nodes, entry)


@subroutine
def _insert(nodes: Any, roots: np.ndarray, entry: int) -> None:
    node = nodes[entry]
    parent, side, below = NONE, LEFT, roots[node.tree]
    while below != NONE:
        later = (node.key > nodes[below].key) | ((node.key == nodes[below].key) & (entry > below))
        parent, side = below, RIGHT if later else LEFT
        below = nodes[parent].child[side]
    node.child[LEFT], node.child[RIGHT], node.parent = NONE, NONE, parent
    if parent == NONE:
        roots[node.tree] = entry
    else:
        nodes[parent].child[side] = entry
    _summarise(nodes, entry)
    while node.parent != NONE and nodes[node.parent].priority < node.priority:
        _rotate_up(nodes, roots, entry)
    _summarise_upward(nodes, node.parent)


@subroutine
def _remove(nodes: Any, roots: np.ndarray, entry: int) -> None:
    child = nodes[entry].child
    while child[LEFT] != NONE and child[RIGHT] != NONE:
        side = LEFT if nodes[child[LEFT]].priority > nodes[child[RIGHT]].priority else RIGHT
        _rotate_up(nodes, roots, child[side])
    _replace(nodes, roots, entry, max(child[LEFT], child[RIGHT]))
    _summarise_upward(nodes, nodes[entry].parent)
