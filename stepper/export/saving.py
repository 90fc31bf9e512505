"""`stepper.save` and `stepper.figure`."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from stepper.draw.animator import Animator
from stepper.export.files import destination, drafts_of
from stepper.export.options import checked_view, film_of, showing, step_index
from stepper.export.plans import FORMATS, Progress, plan_for
from stepper.trace import Trace

__all__ = ["FORMATS", "Progress", "checked_view", "figure", "save", "slide_animator", "step_index"]


def figure(
    trace: Trace,
    step: int = -1,
    *,
    lang: str = "en",
    size: tuple[int, int] = (1280, 720),
    view: Any = None,
    picture_only: bool = False,
    why: int | None = None,
    question: str | None = None,
) -> Figure:
    """One step, with its title, pseudocode and narration. The figure is not known to pyplot.

    `why` is a point to pick out and explain. `question`, "ask" or "answer", draws the step's quiz
    card in its place.
    """
    film = film_of(trace, lang, size, view, picture_only)
    step = step_index(trace, step)
    return showing(film, [step], why, question).figure(step)


def save(
    trace: Trace,
    path: str | os.PathLike[str],
    *,
    lang: str = "en",
    steps: int | Iterable[int] | None = None,
    granularity: str | None = None,
    thin: bool = True,
    seconds_per_step: float | None = None,
    smooth: bool = True,
    size: tuple[int, int] = (1280, 720),
    view: Any = None,
    picture_only: bool = False,
    storyboard: bool = False,
    why: int | None = None,
    question: str | None = None,
    progress: Progress | None = None,
) -> Path | list[Path]:
    """Write a run in the format that the suffix names, and return the path or paths written.

    A long run is thinned to a clip of about a minute, or to a page or deck of key steps, unless
    `steps` or `granularity` chooses, or `thin` is off. A picture shows the last step; several make
    a series. `why` and `question` are for pictures, as in `figure`.
    """
    plan = plan_for(
        trace,
        destination(path, FORMATS),
        lang=lang,
        steps=steps,
        granularity=granularity,
        thin=thin,
        seconds_per_step=seconds_per_step,
        smooth=smooth,
        size=size,
        view=view,
        picture_only=picture_only,
        storyboard=storyboard,
        why=why,
        question=question,
    )
    with drafts_of(plan.series or [plan.path], unnamed=plan.series) as drafts:
        plan.write(drafts, progress)
    return plan.series or plan.path


def slide_animator(trace: Trace, lang: str, size: Any, view: Any = None) -> Animator:
    return film_of(trace, lang, size, view, picture_only=False).animator
