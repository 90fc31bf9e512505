"""The frames of an export, whatever its format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stepper.draw.animator import Animator, Pixels
from stepper.lessons import Lesson

GLIDE_SECONDS = 0.6
FRAME_SECONDS = 0.04
LAST_FRAME_SECONDS = 3.0


@dataclass(frozen=True)
class Film:
    animator: Animator
    lesson: Lesson
    steps: Sequence[int]
    seconds_per_step: float
    smooth: bool

    def frames(self) -> Iterator[tuple[Pixels, float]]:
        """Each picture and its seconds on screen. The last is held, to show where a loop ends."""
        trace = self.animator.trace
        ticks = int(min(GLIDE_SECONDS, self.seconds_per_step / 2) / FRAME_SECONDS)
        for place, index in enumerate(self.steps):
            seconds = self.seconds_per_step
            follows = place > 0 and self.steps[place - 1] < index
            if self.smooth and follows and trace[index].name in self.lesson.glides:
                for tick in range(1, ticks):
                    yield self.animator.pixels(index, tick / ticks), FRAME_SECONDS
                    seconds -= FRAME_SECONDS
            if place == len(self.steps) - 1:
                seconds = max(seconds, LAST_FRAME_SECONDS)
            yield self.animator.pixels(index), seconds
