"""`stepper.save` and `stepper.figure`."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from stepper.draw.animator import Animator
from stepper.export import plans
from stepper.export.files import check_not_input, destination, drafts_of
from stepper.export.labelled_table import labelled_rows, write_csv
from stepper.export.options import checked_view, film_of, showing, step_index
from stepper.export.plans import Format, Progress, plan_for
from stepper.text import InputError, Words
from stepper.trace import Trace

__all__ = ["FORMATS", "Progress", "checked_view", "figure", "save", "slide_animator", "step_index"]

FORMATS = {**plans.FORMATS, ".csv": Format("labelled_table:write_csv", "table")}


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
    a series. `why` and `question` are for pictures, as in `figure`. A ".csv" file is the data's
    own table with a column of clusters.
    """
    path = destination(path, FORMATS)
    if FORMATS[path.suffix.lower()].form == "table":
        Words(lang)  # no word of the table is ours, but a wrong language is still an error
        choices = {"steps": steps, "granularity": granularity, "why": why, "question": question}
        if chosen := [name for name, value in choices.items() if value is not None]:
            raise InputError("save.not_for_tables", names=chosen)
        return _save_table(trace, path, progress)
    plan = plan_for(
        trace,
        path,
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


def _save_table(trace: Trace, path: Path, progress: Progress | None) -> Path:
    if not isinstance(trace, Trace):
        raise InputError("not_a_trace", got=type(trace).__name__)
    check_not_input(path, [trace])
    rows = labelled_rows(trace)
    with drafts_of([path]) as [draft]:
        write_csv(rows, draft)
        if progress:
            progress(1, 1, "")
    return path


def slide_animator(trace: Trace, lang: str, size: Any, view: Any = None) -> Animator:
    return film_of(trace, lang, size, view, picture_only=False).animator
