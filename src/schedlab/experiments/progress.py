"""Progress bars. A study's notebook has one for each cell, however many sweeps that makes."""

import io
import sys
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

_bars: list[tqdm] = []  # the bar of the running cell, in a study's notebook


class _CellBar(tqdm):
    """A bar that is updated in place. A printed one would restart after each table or figure."""

    _shown: Any = None

    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        from IPython.display import Pretty, display  # slow to import, and only for notebooks

        if self._shown is None:
            self._shown = display(Pretty(str(self)), display_id=True)
        else:
            self._shown.update(Pretty(str(self)))


def show_in_cells(shell: Any, visible: bool) -> None:
    shell.events.register("pre_run_cell", lambda _: _open(visible))
    shell.events.register("post_run_cell", _close)
    _open(visible)


def _open(visible: bool) -> None:
    _close()
    # A cell that takes under a second shows none.
    file = io.StringIO()
    _bars.append(
        _CellBar(total=0, unit="run", delay=1, ascii=False, file=file, disable=not visible)
    )


def _close(_: Any = None) -> None:
    while _bars:
        _bars.pop().close()


def counted(items: Iterable[Item], count: int) -> Iterator[Item]:
    """Yield the `count` items, and advance the cell's bar for each."""
    for bar in _bars:
        bar.total += count
    for item in items:
        for bar in _bars:
            bar.update()
        yield item


def reported(
    items: Iterable[Item], total: int, pending: int, wanted: bool | None
) -> Iterator[Item]:
    """The `pending` items of a `total`, with a bar if `wanted`. By default a notebook has one."""
    ipython = sys.modules.get("IPython")  # slow to import, and a notebook has done so
    in_notebook = ipython is not None and hasattr(ipython.get_ipython(), "kernel")
    if wanted or (wanted is None and in_notebook and pending and not _bars):
        file = sys.stdout if in_notebook else sys.stderr  # a notebook shows stderr as an error
        return iter(tqdm(items, total=total, initial=total - pending, unit="run", file=file))
    return counted(items, pending)
