"""A lesson's run that a cap has stopped."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from stepper.step import Points, Steps


@dataclass(frozen=True, repr=False)
class CutShort:
    """Stands for the lesson in such a trace. Its own scene and narrator need the run's ending,
    so the steps play as those of any generator do."""

    name: str
    max_steps: int
    algorithm: Callable[..., Steps] = field(compare=False)

    def __call__(self, X: Points, **arguments: Any) -> Steps:
        return self.algorithm(X, **arguments)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return repr(self.name)
