"""What every writer is given."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from stepper.draw.animator import Animator, Pixels
from stepper.draw.layout import Layout
from stepper.draw.plane import View
from stepper.export.pacing import Shot
from stepper.lessons import lesson_of
from stepper.lessons.narrator import Narrator
from stepper.text import Words
from stepper.trace import Trace

GLIDE_SECONDS = 0.6
FRAME_SECONDS = 0.04
LAST_FRAME_SECONDS = 3.0


@dataclass(frozen=True)
class Film:
    trace: Trace
    words: Words
    layout: Layout
    view: View = None
    shots: Sequence[Shot] = ()
    smooth: bool = False
    storyboard: bool = False
    on_step: Callable[[], object] = lambda: None

    @cached_property
    def narrator(self) -> Narrator:
        return lesson_of(self.trace.algorithm).narrator(self.trace, self.words)

    @cached_property
    def animator(self) -> Animator:
        return self.new_animator()

    def new_animator(self) -> Animator:
        return lesson_of(self.trace.algorithm).animator(self.narrator, self.layout, self.view)

    def steps(self) -> Iterator[int]:
        for step, _ in self.shots:
            yield step
            self.on_step()

    def frames(self) -> Iterator[tuple[Pixels, float]]:
        """Each picture and its seconds on screen. The last is held, to show where a loop ends."""
        glides = lesson_of(self.trace.algorithm).glides if self.smooth else ()
        for place, step in enumerate(self.steps()):
            seconds = self.shots[place].seconds
            ticks = int(min(GLIDE_SECONDS, seconds / 2) / FRAME_SECONDS)
            if place > 0 and self.shots[place - 1].step < step and self.trace[step].name in glides:
                for tick in range(1, ticks):
                    yield self.animator.pixels(step, tick / ticks), FRAME_SECONDS
                    seconds -= FRAME_SECONDS
            if place == len(self.shots) - 1:
                seconds = max(seconds, LAST_FRAME_SECONDS)
            yield self.animator.pixels(step), seconds
