"""A lesson joins an algorithm to its parameters, its scene and its narration."""

from stepper.lessons.catalogue import LESSONS, lesson_of
from stepper.lessons.lesson import Lesson
from stepper.lessons.recording import record

__all__ = ["LESSONS", "Lesson", "lesson_of", "record"]
