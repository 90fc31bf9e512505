"""Notice when a player has left the page because its cell was run again.

ipywidgets keeps every widget alive until it is closed, and says nothing when a view goes.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from IPython.core.getipython import get_ipython

from stepper.player.belongings import Belongings


class Shown(Protocol):
    def close(self) -> None: ...
    def _belongings(self) -> Belongings: ...


class Seat(NamedTuple):
    """A player's place among those of its cell, and what the player before it left there."""

    place: int
    inherited: Belongings | None


@dataclass
class Output:
    """A cell's players, and what was in those of its earlier runs, by their place in it."""

    run: str
    inherited: dict[int, Belongings | None]
    players: list[Shown] = field(default_factory=list)


_outputs: dict[str, Output] = {}  # by cell


def note_display(player: Shown) -> Seat | None:
    """Free the players that were in the running cell, and seat this one in it."""
    shell: Any = get_ipython()
    request = getattr(shell, "parent_header", {})
    metadata = request.get("metadata", {})
    if (cell := metadata.get("cellId")) is None:
        return None
    run, before = request["header"]["msg_id"], _outputs.get(cell)
    if before is None:  # the kernel is new, so only the notebook has kept anything
        stored = metadata.get("stepper", {}).items()
        _outputs[cell] = Output(run, {int(at): Belongings.from_stored(kept) for at, kept in stored})
    elif before.run != run:
        left = {place: gone._belongings() for place, gone in enumerate(before.players)}
        _outputs[cell] = Output(run, before.inherited | left)
    output = _outputs[cell]
    output.players.append(player)
    for gone in before.players if before else ():
        if not any(gone in other.players for other in _outputs.values()):
            gone.close()
            _forget_result(gone)
    place = len(output.players) - 1
    return Seat(place, output.inherited.pop(place, None))


def _forget_result(result: object) -> None:
    """IPython keeps every cell's result as `Out[n]` and `_n`, and so would keep its whole run."""
    names = getattr(get_ipython(), "user_ns", {})
    hidden = getattr(get_ipython(), "user_ns_hidden", {})
    for count in [count for count, kept in names.get("Out", {}).items() if kept is result]:
        del names["Out"][count]
        for table in (names, hidden):
            table.pop(f"_{count}", None)
