"""Notice when a player has left the page because its cell was run again.

ipywidgets keeps every widget alive until it is closed, and says nothing when a view goes.
"""

from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

Release = Callable[[], None]
_shown: dict[str, tuple[str, set[Release]]] = {}  # by cell: its run, and the players in its output


def note_display(release: Release) -> None:
    """Note that a player is in the running cell's output, and free those that were before."""
    shell: Any = get_ipython()
    request = getattr(shell, "parent_header", {})
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:
        return
    run, before = _shown.get(cell, (None, set()))
    if run == request["header"]["msg_id"]:
        before.add(release)
        return
    _shown[cell] = request["header"]["msg_id"], {release}
    for gone in before.difference(*(players for _, players in _shown.values())):
        gone()
