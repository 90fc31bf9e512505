"""What every writer is given."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from matplotlib.figure import Figure

from stepper.draw.animator import Animator, Pixels
from stepper.draw.layout import Layout, screen
from stepper.draw.plane import View
from stepper.export.cards import Cards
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
    why: int | None = None  # the point that a still picks out and explains
    question: str | None = None  # the stage of the quiz card that a still shows
    on_step: Callable[[], object] = lambda: None

    @cached_property
    def narrator(self) -> Narrator:
        return lesson_of(self.trace.algorithm).narrator(self.trace, self.words)

    @cached_property
    def animator(self) -> Animator:
        return self.new_animator()

    @cached_property
    def cards(self) -> Cards:
        """The player's questions, whatever this film's layout."""
        lesson = lesson_of(self.trace.algorithm)
        return Cards(lesson.animator(self.narrator, screen(1), self.view).scene)

    def new_animator(self) -> Animator:
        return lesson_of(self.trace.algorithm).animator(self.narrator, self.layout, self.view)

    def still(self, step: int) -> Pixels:
        if self.question:
            return self.cards.picture(self.animator, step, self.question)
        return self.animator.pixels(step, 1, self.why, self._reason(step))

    def figure(self, step: int) -> Figure:
        """The same as `still`, to keep."""
        if self.question:
            return self.cards.figure(self.new_animator(), step, self.question)
        return self.new_animator().figure(step, self.why, self._reason(step))

    def _reason(self, step: int) -> str:
        return "" if self.why is None else self.narrator.why(self.trace[step], self.why)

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
