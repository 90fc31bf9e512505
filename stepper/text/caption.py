"""What is said of one step."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Caption:
    title: str
    narration: str
    pseudocode: tuple[str, ...]
    lit: int | None  # the line of pseudocode that this step carries out
    point: int | None = None  # one that the narration takes as its example
