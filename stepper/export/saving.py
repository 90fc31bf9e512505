"""`stepper.save` and `stepper.figure`."""

import os
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from stepper.draw.animator import Animator
from stepper.draw.layout import slide
from stepper.draw.plane import View
from stepper.export.files import drafts_of
from stepper.export.film import Film
from stepper.export.gif import write_gif
from stepper.export.png import write_png
from stepper.lessons import lesson_of
from stepper.text import InputError, Words
from stepper.text.checks import column_index, one_of, positive_number, shown
from stepper.trace import Trace

SUFFIXES = (".gif", ".png")
SIDES = (160, 4096)


def figure(
    trace: Trace,
    step: int = -1,
    *,
    lang: str = "en",
    size: tuple[int, int] = (1280, 720),
    view: Any = None,
) -> Figure:
    """One step, with its title, pseudocode and narration. The figure is not known to pyplot."""
    return slide_animator(trace, lang, size, view).figure(step_index(trace, step))


def save(
    trace: Trace,
    path: str | os.PathLike[str],
    *,
    lang: str = "en",
    steps: int | Iterable[int] | None = None,
    seconds_per_step: float | None = None,
    size: tuple[int, int] = (1280, 720),
    smooth: bool = True,
    view: Any = None,
) -> Path | list[Path]:
    """Write a run in the format that the suffix names, and return the path or paths written.

    A GIF has every step unless `steps` picks some. A PNG has the last; several steps make a
    numbered series.
    """
    path = _destination(path)
    animator, lesson = slide_animator(trace, lang, size, view), lesson_of(trace.algorithm)
    is_gif = path.suffix.lower() == ".gif"
    if steps is None:
        steps = range(len(trace)) if is_gif else -1
    indices = [step_index(trace, i) for i in (steps if isinstance(steps, Iterable) else [steps])]
    if not indices:
        raise InputError("save.no_steps")
    if seconds_per_step is None:
        seconds_per_step = lesson.seconds_per_step
    seconds_per_step = positive_number("seconds_per_step", seconds_per_step)
    if is_gif:
        with drafts_of([path]) as [draft], draft.open("xb") as file:
            write_gif(Film(animator, lesson, indices, seconds_per_step, smooth), file)
        return path
    digits = len(str(len(trace) - 1))
    series = [path.with_stem(f"{path.stem}-{i:0{digits}}") for i in indices]
    with drafts_of(series if len(indices) > 1 else [path]) as drafts:
        for index, draft in zip(indices, drafts, strict=True):
            with draft.open("xb") as file:
                write_png(animator, index, file)
    return series if len(indices) > 1 else path


def slide_animator(trace: Trace, lang: str, size: Any, view: Any = None) -> Animator:
    if not isinstance(trace, Trace):
        raise InputError("not_a_trace", got=type(trace).__name__)
    is_pair = isinstance(size, tuple | list) and len(size) == 2
    fits = is_pair and all(
        isinstance(side, Integral) and SIDES[0] <= int(side) <= SIDES[1] for side in size
    )
    if not fits or not 1 <= size[0] / size[1] <= 3:
        raise InputError("save.size", least=SIDES[0], most=SIDES[1], got=shown(size))
    lesson = lesson_of(trace.algorithm)
    return lesson.animator(
        lesson.narrator(trace, Words(lang)), slide(*size), checked_view(trace, view)
    )


def checked_view(trace: Trace, view: Any) -> View:
    """ "pca", "matrix", or two columns by name or position."""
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


def _destination(path: str | os.PathLike[str]) -> Path:
    path = Path(path).expanduser()
    if path.suffix.lower() not in SUFFIXES:
        raise InputError("save.suffix", file=path.name, suffixes=list(SUFFIXES))
    if not path.parent.is_dir():
        raise InputError("save.no_folder", folder=path.parent)
    if path.is_dir():
        raise InputError("save.is_folder", file=path)
    return path
