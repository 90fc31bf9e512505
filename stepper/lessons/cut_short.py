"""A lesson's run that a cap has stopped."""

from dataclasses import dataclass
from typing import Any

from stepper.step import Points, Steps


@dataclass(frozen=True, repr=False)
class CutShort:
    """Stands for the lesson in such a trace. Its own scene and narrator need the run's ending,
    so the steps play as those of any generator do."""

    name: str
    max_steps: int

    @property
    def lesson(self) -> Any:
        from stepper.lessons.catalogue import lesson_of  # which imports every lesson

        return lesson_of(self.name)

    def __call__(self, X: Points, **arguments: Any) -> Steps:
        steps: Steps = self.lesson.algorithm(X, **arguments)
        return steps

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return repr(self.name)
