"""The lesson for a student's own generator."""

from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np

from stepper.lessons.lesson import Lesson
from stepper.lessons.narrator import Narrator
from stepper.text import Caption, number
from stepper.trace import Frame


class OwnNarrator(Narrator):
    file = "own"

    def describe(self, frame: Frame) -> Caption:
        source = frame.source
        facts = [
            f"{name} = {value if isinstance(value, Integral) else number(float(value), 4)}"
            for name, value in frame.items()
            if isinstance(value, Real)
        ]
        title = self.say("title", function=source.function, step=frame.name)
        narration = self.say("narration", step=frame.name, line=source.line, facts=facts).strip()
        names = tuple(dict.fromkeys(self.trace.names))[:12]
        return Caption(
            title, narration, names, names.index(frame.name) if frame.name in names else None
        )

    def why(self, frame: Frame, point: int) -> str:
        said = self.say("why", point=point, place=self.place(point))
        if np.shape(labels := frame.get("labels", 0)) == (len(self.X),):
            said += " " + self.say("why_label", label=labels[point])
        return said


def own_lesson(function: Callable[..., Any]) -> Lesson:
    scene = "stepper.draw.own:OwnScene"
    return Lesson("own", function, lambda data, /, **params: params, scene, OwnNarrator)
