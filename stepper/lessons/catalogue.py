"""Every lesson, by name."""

from typing import Any

from stepper.lessons import (
    dbscan,
    density,
    gmm,
    hierarchical,
    kmeans,
    level_sets,
    mean_shift,
    scores,
)
from stepper.lessons.comparison import comparison_lesson
from stepper.lessons.cut_short import CutShort
from stepper.lessons.lesson import Lesson
from stepper.lessons.own import cut_short_lesson, own_lesson
from stepper.lessons.sketch import SKETCH
from stepper.text import InputError, suggestion
from stepper.text.checks import shown

LESSONS = {
    lesson.name: lesson
    for lesson in (
        kmeans.LESSON,
        dbscan.LESSON,
        mean_shift.LESSON,
        hierarchical.LESSON,
        gmm.LESSON,
        density.KDE,
        level_sets.LESSON,
        density.VALLEY,
        scores.SILHOUETTE,
        scores.DBS,
    )
}


def lesson_of(algorithm: Any) -> Lesson:
    """The lesson of this name, or one for a student's function."""
    if isinstance(algorithm, CutShort):
        return cut_short_lesson(algorithm, lesson_of(algorithm.name))
    if callable(algorithm):
        return own_lesson(algorithm)
    if isinstance(algorithm, str) and algorithm == "compare":
        return comparison_lesson(lesson_of)
    if isinstance(algorithm, str) and algorithm == SKETCH.name:
        return SKETCH
    if not isinstance(algorithm, str) or algorithm not in LESSONS:
        hint = suggestion(algorithm, LESSONS)
        raise InputError("no_lesson", got=shown(algorithm), hint=hint, lessons=list(LESSONS))
    return LESSONS[algorithm]
