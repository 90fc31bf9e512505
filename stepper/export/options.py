"""Check the options of `save` and `figure`."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from typing import Any

from stepper.draw.layout import pictures_only, slide
from stepper.draw.plane import View
from stepper.export import pacing
from stepper.export.cards import STAGES
from stepper.export.film import Film
from stepper.text import InputError, Words
from stepper.text.checks import column_index, one_of, shown, whole_number
from stepper.trace import Trace

SIZE, SIDES = (1280, 720), (160, 4096)


def checked_view(trace: Trace, view: Any) -> View:
    """It may be "pca", "matrix", or two columns by name or position."""
    if view is None or isinstance(view, str):
        return view and one_of("view", view, ("pca", "matrix"))
    if not isinstance(view, tuple | list) or len(view) != 2:
        raise InputError("bad_view", got=shown(view))
    x, y = (column_index(trace.data.columns, column) for column in view)
    if x == y:
        raise InputError("bad_view", got=shown(view))
    return x, y


def step_index(trace: Trace, step: Any) -> int:
    if not isinstance(step, Integral) or not -len(trace) <= int(step) < len(trace):
        raise InputError("no_step", got=shown(step), last=len(trace) - 1)
    return int(step) % len(trace)


def film_of(trace: Trace, lang: str, size: Any, view: Any, picture_only: bool) -> Film:
    if not isinstance(trace, Trace):
        raise InputError("not_a_trace", got=type(trace).__name__)
    is_pair = isinstance(size, tuple | list) and len(size) == 2
    if not is_pair or not all(
        isinstance(side, Integral) and SIDES[0] <= int(side) <= SIDES[1] for side in size
    ):
        raise InputError("save.size", least=SIDES[0], most=SIDES[1], got=shown(size))
    layout = (pictures_only if picture_only else slide)(*size)
    return Film(trace, Words(lang), layout, checked_view(trace, view))


def showing(film: Film, steps: list[int], why: Any, question: Any) -> Film:
    """The film with a point in focus, or with quiz cards in place of these steps."""
    if why is not None and question is not None:
        raise InputError("save.why_or_question")
    if why is not None:
        return replace(film, why=whole_number("why", why, 0, len(film.trace.data.X) - 1))
    if question is None:
        return film
    film = replace(film, question=one_of("question", question, STAGES))
    if not film.cards.steps:
        raise InputError("save.no_questions")
    for step in steps:
        if step not in film.cards.steps:
            raise InputError("save.no_question", step=step, steps=film.cards.steps)
    return film


def steps_asked_for(trace: Trace, steps: Any, granularity: str | None) -> list[int] | None:
    if steps is None and granularity is None:
        return None
    allowed = pacing.stops(
        trace, one_of("granularity", granularity or "point", ("point", "phase", "iteration"))
    )
    if steps is not None:
        indices = [
            step_index(trace, i) for i in (steps if isinstance(steps, Iterable) else [steps])
        ]
        allowed = list(filter(set(allowed).__contains__, indices))
    if not allowed:
        raise InputError("save.no_steps")
    return allowed
