"""`stepper.compare`."""

from typing import Any

from stepper.data import load
from stepper.lessons import lesson_of
from stepper.player.belongings import Belongings
from stepper.text import InputError, Words
from stepper.trace import Trace
from stepper.ui.cells import note_display
from stepper.ui.player import Player


class Comparison(Trace):
    """A trace that shows itself as a player."""

    def __init__(self, trace: Trace, words: Words) -> None:
        super().__init__(trace._recording, trace.algorithm, trace.data, trace.params)
        self._player = Player(trace, words, None, None)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return self._player._bundle(note_display(self))

    def _belongings(self) -> Belongings:
        return self._player._belongings()

    def close(self) -> None:
        self._player.close()


def compare(*traces: Trace, lang: str = "en") -> Comparison:
    """Two to four runs on the same points, on one timeline, with clusters matched in colour."""
    words = Words(lang)
    for trace in traces:
        if not isinstance(trace, Trace):
            raise InputError("not_a_trace", got=type(trace).__name__)
    if not 2 <= len(traces) <= 4:
        raise InputError("compare.count", count=len(traces))
    if len(set(sizes := [len(trace.data.X) for trace in traces])) > 1:
        raise InputError("compare.sizes", sizes=sizes)
    steps = max(map(len, traces)) + 1
    # The player's Standardise is for all the runs, so it opens ticked only if all of them are.
    data = min((load(trace.data) for trace in traces), key=lambda data: data.is_standardised)
    return Comparison(lesson_of("compare").run(data, {"runs": traces}, steps), words)
