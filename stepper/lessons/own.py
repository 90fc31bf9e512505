"""The lesson for a student's own generator."""

import inspect
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from stepper.lessons.cut_short import CutShort
from stepper.lessons.lesson import Lesson
from stepper.lessons.narrator import Narrator
from stepper.text import Caption, InputError, Message
from stepper.trace import Frame


class OwnNarrator(Narrator):
    file = "own"

    def describe(self, frame: Frame) -> Caption:
        source = frame.source
        title = self.say("title", function=source.function, step=frame.name)
        narration = self.say("narration", step=frame.name, line=source.line)
        if self.trace.stopped and frame.index == len(self.trace) - 1:
            narration += " " + self.trace.stopped.say(self.words)
        names = tuple(dict.fromkeys(self.trace.names))[:12]
        return Caption(
            title, narration, names, names.index(frame.name) if frame.name in names else None
        )

    def why(self, frame: Frame, point: int) -> str:
        said = self.say("why", point=point, place=self.place(point))
        if np.shape(labels := frame.get("labels", 0)) == (len(self.X),):
            said += " " + self.say("why_label", label=labels[point])
        return said


def failure(function: Callable[..., Any], error: Exception) -> Message:
    """An error, placed at the last line of the student's own file that it passed through."""
    if isinstance(error, InputError) and error.message.key == "messages.not_a_step":
        return error.message
    frames = traceback.extract_tb(error.__traceback__)
    code = getattr(inspect.unwrap(function), "__code__", None)
    last = ([frame for frame in frames if code and frame.filename == code.co_filename] or frames)[
        -1
    ]
    said = f"{type(error).__name__}: {error}"[:300].rstrip(".")
    return Message("raised", line=last.lineno, function=last.name, error=said, code=last.line)


def own_lesson(function: Callable[..., Any]) -> Lesson:
    return Lesson(
        name="own",
        algorithm=function,
        settle=lambda data, /, **params: params,
        scene="stepper.draw.own:OwnScene",
        narrator=OwnNarrator,
        needs_coordinates=False,
        explain_error=partial(failure, function),
    )


def cut_short_lesson(run: CutShort, whole: Lesson) -> Lesson:
    """It runs as the whole lesson does, and plays as any generator does."""
    running = ("settle", "prepare", "arguments", "ties", "implied", "max_rows", "explain_error")
    parts = {part: getattr(whole, part) for part in running}
    return replace(own_lesson(run), needs_coordinates=whole.needs_coordinates, **parts)
