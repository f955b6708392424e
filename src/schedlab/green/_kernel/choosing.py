"""The built-in policies as searches of the index. `policies.py` has them in plain form.

Each policy orders the machines by its own measure, in a tree for each tier of its preference.
"""

from typing import Any

from schedlab.core.kernels import inline, subroutine
from schedlab.green._kernel import index
from schedlab.green._kernel.index import DOWNWARD, NONE, UPWARD
from schedlab.green._kernel.state import (
    BEST_FIT,
    CLUSTERED,
    DOWN,
    MILLION,
    NEVER,
    ROUND_ROBIN,
    SHAPES,
    Cell,
)


@inline
def room(machine: Any) -> tuple[int, int]:
    """The largest request that fits. Over-commit never lets one task exceed the machine itself."""
    return min(machine.free_cpu, machine.cpu), min(machine.free_memory, machine.memory)


@inline
def fits(kind: Any, machine: Any) -> bool:
    cpu, memory = room(machine)
    return (machine.state != DOWN) & (kind.cpu <= cpu) & (kind.memory <= memory)


@inline
def _memory_share(cpu: int, memory: int) -> int:
    return round(float(MILLION) * memory / max(cpu + memory, 1))


@inline
def _tree(group: int, state: int) -> int:
    """Each group has a tree for each state in which a machine can be chosen: those before DOWN."""
    return DOWN * group + state


@subroutine
def file(cell: Cell, number: int) -> None:
    """Put a machine into the tree in which the policy will search for it."""
    machine, tree, key = cell.machines[number], 0, number
    if machine.state == DOWN:
        tree = NONE
    elif cell.rules.method == BEST_FIT:
        # Among machines whose room has a like shape, a search meets few that lack one resource.
        shape = _memory_share(machine.free_cpu, machine.free_memory) * SHAPES // (MILLION + 1)
        tree, key = _tree(shape, machine.state), machine.free_cpu + machine.free_memory
    elif cell.rules.method == CLUSTERED:
        tree = _tree(machine.group, machine.state)
        key = _memory_share(machine.free_cpu, machine.free_memory)
    cpu, memory = room(machine)
    index.put(cell.nodes, cell.roots, number, tree, key, cpu, memory)


@subroutine
def choose(cell: Cell, kind: Any) -> int:
    """The machine for a run of this kind, or NONE."""
    if cell.rules.method == CLUSTERED:
        return _nearest_ratio(cell, kind)
    if cell.rules.method == BEST_FIT:
        return _tightest(cell, kind)
    first = cell.status.last_machine + 1 if cell.rules.method == ROUND_ROBIN else 0
    found = _find(cell, 0, first, UPWARD, kind)
    return _find(cell, 0, 0, UPWARD, kind) if found == NONE and first else found


@inline
def _find(cell: Cell, tree: int, key: int, direction: int, kind: Any) -> int:
    return index.find(cell.nodes, cell.roots[tree], key, direction, kind.cpu, kind.memory)


@inline
def _tightest(cell: Cell, kind: Any) -> int:
    for state in range(DOWN):
        least, best = NEVER, NONE
        for shape in range(SHAPES):
            found = _find(cell, _tree(shape, state), kind.cpu + kind.memory, UPWARD, kind)
            if found != NONE and (cell.nodes[found].key, found) < (least, best):
                least, best = cell.nodes[found].key, found
        if best != NONE:
            return best
    return NONE


@inline
def _nearest_ratio(cell: Cell, kind: Any) -> int:
    for matched in (True, False):
        for state in range(DOWN):
            gap, best = NEVER, NONE
            for group in range(len(cell.roots) // DOWN):
                if (group == kind.group) == matched:
                    gap, best = _nearer_in(cell, _tree(group, state), kind, gap, best)
            if best != NONE:
                return best
    return NONE


@inline
def _nearer_in(cell: Cell, tree: int, kind: Any, gap: int, best: int) -> tuple[int, int]:
    """The least gap in ratio and its machine, among a tree's machines and the best so far."""
    wanted = _memory_share(kind.cpu, kind.memory)
    above = _find(cell, tree, wanted, UPWARD, kind)
    if above != NONE and (cell.nodes[above].key - wanted, above) < (gap, best):
        gap, best = cell.nodes[above].key - wanted, above
    below = _find(cell, tree, wanted - 1, DOWNWARD, kind)
    share = cell.nodes[below].key
    if below != NONE and wanted - share <= gap:
        # That search met the last of the machines with this ratio. Ties go to the first.
        below = _find(cell, tree, share, UPWARD, kind)
        if (wanted - share, below) < (gap, best):
            gap, best = wanted - share, below
    return gap, best
