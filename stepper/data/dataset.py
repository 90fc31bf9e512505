"""The numbers that a lesson runs on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

from stepper.step import Points, Rows
from stepper.text import Message, Words


class Origin(NamedTuple):
    """What `load` was given, so that the player can load it again in another way."""

    source: Any
    options: Mapping[str, Any]

    def but(self, **changes: Any) -> "Origin":
        return Origin(self.source, {**self.options, **changes})


@dataclass(frozen=True, eq=False, repr=False)
class Data:
    X: Points
    columns: list[str]
    classes: NDArray[Any] | None  # known groups, never clustered on
    rows: Rows  # where each point came from: a file's row from 1, or an array's from 0
    name: str
    notes: tuple[Message, ...]  # what was left out, and why
    credit: Message | None = None
    recipe: str = ""  # the Python that loads it again, if it came from a name or a path
    origin: Origin | None = None
    canvas: Points | None = None  # the corners of the sheet that it was drawn on

    def __post_init__(self) -> None:
        self.X.flags.writeable = False

    @property
    def is_standardised(self) -> bool:
        return bool(self.origin and self.origin.options.get("standardise"))

    def __len__(self) -> int:
        return len(self.X)

    def __repr__(self) -> str:
        shape = Message("data.shape", n=len(self), d=len(self.columns), columns=self.columns)
        lines = [line.say(Words("en")) for line in (shape, *self.notes, self.credit) if line]
        return "\n".join([f"{self.name}: {lines[0]}" if self.name else lines[0], *lines[1:]])
