"""Notice when a player has left the page because its cell was run again.

ipywidgets keeps every widget alive until it is closed, and says nothing when a view goes.
"""

from typing import Any, Protocol

from IPython.core.getipython import get_ipython


class Shown(Protocol):
    def close(self) -> None: ...


_shown: dict[str, tuple[str, set[Shown]]] = {}  # by cell: its run, and the players in its output


def note_display(player: Shown) -> None:
    """Note that a player is in the running cell's output, and free those that were before."""
    shell: Any = get_ipython()
    request = getattr(shell, "parent_header", {})
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:
        return
    run, before = _shown.get(cell, (None, set()))
    if run == request["header"]["msg_id"]:
        before.add(player)
        return
    _shown[cell] = request["header"]["msg_id"], {player}
    for gone in before.difference(*(players for _, players in _shown.values())):
        gone.close()
        _forget_result(gone)


def _forget_result(result: object) -> None:
    """IPython keeps every cell's result as `Out[n]` and `_n`, and so would keep its whole run."""
    names = getattr(get_ipython(), "user_ns", {})
    hidden = getattr(get_ipython(), "user_ns_hidden", {})
    for count in [count for count, kept in names.get("Out", {}).items() if kept is result]:
        del names["Out"][count]
        for table in (names, hidden):
            table.pop(f"_{count}", None)
