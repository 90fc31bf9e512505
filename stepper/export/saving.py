"""`stepper.save` and `stepper.figure`."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from tqdm.auto import tqdm

from stepper.draw.animator import Animator
from stepper.draw.layout import pictures_only, slide
from stepper.draw.plane import View
from stepper.export import pacing
from stepper.export.files import destination, drafts_of
from stepper.export.film import Film
from stepper.export.pacing import Shot
from stepper.lessons import lesson_of
from stepper.text import InputError, Message, Words
from stepper.text.checks import column_index, one_of, positive_number, shown
from stepper.trace import Trace


class Format(NamedTuple):
    writer: str  # imported only when it is needed
    form: str  # a clip or a deck is thinned; a still is one step to a file
    package: str = ""


FORMATS = {
    ".gif": Format("gif:write", "clip"),
    ".mp4": Format("mp4:write", "clip", "av"),
    ".html": Format("web:write", "whole"),
    ".pdf": Format("pdf:write", "deck"),
    ".pptx": Format("slides:write", "deck", "python-pptx"),
    ".png": Format("stills:write_png", "still"),
    ".svg": Format("stills:write_svg", "still"),
    ".md": Format("transcript:write", "whole"),
}
SIDES = (160, 4096)
Progress = Callable[[int, int, str], object]  # steps done, steps in all, and any notice of thinning


def figure(
    trace: Trace,
    step: int = -1,
    *,
    lang: str = "en",
    size: tuple[int, int] = (1280, 720),
    view: Any = None,
    picture_only: bool = False,
) -> Figure:
    """One step, with its title, pseudocode and narration. The figure is not known to pyplot."""
    return _film(trace, lang, size, view, picture_only).animator.figure(step_index(trace, step))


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
    progress: Progress | None = None,
) -> Path | list[Path]:
    """Write a run in the format that the suffix names, and return the path or paths written.

    A long run is thinned to a clip of about a minute, or to a deck of key steps, unless `steps` or
    `granularity` chooses, or `thin` is off. A picture shows the last step; several make a series.
    """
    path = destination(path, FORMATS)
    form, write = FORMATS[path.suffix.lower()].form, _writer(path.suffix.lower())
    film = _film(trace, lang, size, view, picture_only)
    if seconds_per_step is None:
        seconds_per_step = lesson_of(trace.algorithm).seconds_per_step
    seconds = min(positive_number("seconds_per_step", seconds_per_step), 600)
    asked = _asked_for(trace, steps, granularity)
    shots, notice = _shots(trace, form, asked, thin, seconds)
    with _reporting(
        progress, path, len(shots), notice.say(film.words) if notice else ""
    ) as on_step:
        film = replace(film, shots=shots, smooth=smooth, storyboard=storyboard, on_step=on_step)
        if form != "still":
            with drafts_of([path]) as [draft], draft.open("xb") as file:
                write(film, file)
            return path
        digits = len(str(len(trace) - 1))
        series = [path.with_stem(f"{path.stem}-{step:0{digits}}") for step, _ in shots]
        with drafts_of(series if len(shots) > 1 else [path]) as drafts:
            for step, draft in zip(film.steps(), drafts, strict=True):
                with draft.open("xb") as file:
                    write(film, step, file)
        return series if len(shots) > 1 else path


def slide_animator(trace: Trace, lang: str, size: Any, view: Any = None) -> Animator:
    return _film(trace, lang, size, view, picture_only=False).animator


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


def _film(trace: Trace, lang: str, size: Any, view: Any, picture_only: bool) -> Film:
    if not isinstance(trace, Trace):
        raise InputError("not_a_trace", got=type(trace).__name__)
    is_pair = isinstance(size, tuple | list) and len(size) == 2
    if not is_pair or not all(
        isinstance(side, Integral) and SIDES[0] <= int(side) <= SIDES[1] for side in size
    ):
        raise InputError("save.size", least=SIDES[0], most=SIDES[1], got=shown(size))
    layout = (pictures_only if picture_only else slide)(*size)
    return Film(trace, Words(lang), layout, checked_view(trace, view))


def _asked_for(trace: Trace, steps: Any, granularity: str | None) -> list[int] | None:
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


def _shots(
    trace: Trace, form: str, asked: list[int] | None, thin: bool, seconds: float
) -> tuple[list[Shot], Message | None]:
    if asked is not None or form == "still":
        return [Shot(step, seconds) for step in asked or [len(trace) - 1]], None
    every = shots = [Shot(step, seconds) for step in range(len(trace))]
    if thin and form == "clip":
        shots = pacing.clip(trace, seconds)
    elif thin and form == "deck":
        shots = [every[step] for step in pacing.key_steps(trace)]
    kind = form if len(shots) < len(every) else "pace"
    notice = Message(f"save.thinned_{kind}", kept=len(shots), steps=len(trace))
    return shots, None if shots == every else notice


@contextmanager
def _reporting(
    progress: Progress | None, path: Path, total: int, notice: str
) -> Iterator[Callable[[], object]]:
    """By default the notice is printed, and work that takes over a second gets a bar."""
    if progress is not None:
        done = iter(range(1, total + 1))
        yield lambda: progress(next(done), total, notice)
        return
    if notice:
        print(f"{path.name}: {notice}")
    with tqdm(total=total, desc=path.name, unit="", delay=1, leave=False) as bar:
        yield bar.update


def _writer(suffix: str) -> Callable[..., None]:
    try:
        writer: Callable[..., None] = resolve_name(f"stepper.export.{FORMATS[suffix].writer}")
    except ImportError as error:
        package = FORMATS[suffix].package or error.name
        raise InputError("save.no_package", suffix=suffix, package=package) from error
    return writer
