"""What the player shows of a drawing that the lesson cannot yet run on, such as an empty one."""

from dataclasses import replace

from stepper.data import load
from stepper.lessons.lesson import Lesson
from stepper.lessons.narrator import Narrator
from stepper.step import Points, Step, Steps
from stepper.text import Caption, Message
from stepper.trace import Frame, Trace


def sketch(points: Points, canvas: Points, problem: Message | str) -> Trace:
    """Data cannot be empty, so the sheet's corners stand in for it."""
    sheet = replace(load(canvas), columns=["x", "y"], canvas=canvas)
    return SKETCH.run(sheet, {"points": points, "problem": problem})


def drawn(corners: Points, points: Points, problem: Message | str) -> Steps:
    yield Step("drawn", points=points)


class SketchNarrator(Narrator):
    file = "sketch"

    def describe(self, frame: Frame) -> Caption:
        count, problem = len(frame["points"]), self.trace.params["problem"]
        said = self.say("too_few", problem=problem) if count else self.say("empty")
        return Caption(self.say("title", count=count), said, (), None)

    def why(self, frame: Frame, point: int) -> str:
        return self.say("hint")


SKETCH = Lesson(
    name="sketch",
    algorithm=drawn,
    settle=lambda data, **params: params,
    scene="stepper.draw.sketch:SketchScene",
    narrator=SketchNarrator,
    needs_coordinates=False,
)
