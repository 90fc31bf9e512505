"""An export that has been checked and laid out, with nothing yet drawn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from tqdm import tqdm  # as text: a widget would be saved with the notebook, and dead on reopening

from stepper.export import pacing
from stepper.export.files import check_not_input
from stepper.export.film import Film
from stepper.export.options import SIZE, film_of, showing, steps_asked_for
from stepper.export.pacing import Shot
from stepper.lessons import lesson_of
from stepper.text import InputError, Message
from stepper.text.checks import positive_number
from stepper.trace import Trace


class Format(NamedTuple):
    writer: str  # imported only when it is needed
    form: str  # a clip, a page or a deck is thinned; a still is one step to a file
    package: str = ""


FORMATS = {
    ".gif": Format("gif:write", "clip"),
    ".mp4": Format("mp4:write", "clip", "av"),
    ".html": Format("web:write", "page"),
    ".pdf": Format("pdf:write", "deck"),
    ".pptx": Format("slides:write", "deck", "python-pptx"),
    ".png": Format("stills:write_png", "still"),
    ".svg": Format("stills:write_svg", "still"),
    ".md": Format("transcript:write", "whole"),
}
Progress = Callable[[int, int, str], object]  # steps done, steps in all, and any notice of thinning


class Plan(NamedTuple):
    film: Film
    path: Path
    series: list[Path]  # the files that take the path's place, if there are several stills
    notice: str

    def write(self, drafts: Sequence[Path], progress: Progress | None = None) -> None:
        suffix, total = self.path.suffix.lower(), len(self.film.shots)
        with _reporting(progress, self.path, total, self.notice) as on_step:
            film, write = replace(self.film, on_step=on_step), _writer(suffix)
            if FORMATS[suffix].form == "still":
                for step, draft in zip(film.steps(), drafts, strict=True):
                    with draft.open("wb") as file:
                        write(film, step, file)
            else:
                with drafts[0].open("wb") as file:
                    write(film, file)


def plan_for(
    trace: Trace,
    path: Path,
    *,
    lang: str,
    steps: int | Iterable[int] | None = None,
    granularity: str | None = None,
    thin: bool = True,
    seconds_per_step: float | None = None,
    smooth: bool = True,
    size: tuple[int, int] = SIZE,
    view: Any = None,
    picture_only: bool = False,
    storyboard: bool = False,
    why: int | None = None,
    question: str | None = None,
) -> Plan:
    """Whatever can be refused is refused here. The options are those of `save`."""
    form = FORMATS[path.suffix.lower()].form
    _writer(path.suffix.lower())
    film = film_of(trace, lang, size, view, picture_only)
    if seconds_per_step is None:
        seconds_per_step = lesson_of(trace.algorithm).seconds_per_step
    seconds = min(positive_number("seconds_per_step", seconds_per_step), 600)
    asked = steps_asked_for(trace, steps, granularity)
    if form != "still" and (why is not None or question is not None):
        raise InputError("save.stills_only", suffix=path.suffix)
    shots, notice = _shots(film, form, asked, thin, seconds)
    film = showing(film, [step for step, _ in shots], why, question)
    series = _series(path, shots, trace) if form == "still" and len(shots) > 1 else []
    for each in series or [path]:
        check_not_input(each, [trace])
    film = replace(film, shots=shots, smooth=smooth, storyboard=storyboard)
    return Plan(film, path, series, notice.say(film.words) if notice else "")


def _series(path: Path, shots: list[Shot], trace: Trace) -> list[Path]:
    digits = len(str(len(trace) - 1))
    return [path.with_stem(f"{path.stem}-{step:0{digits}}") for step, _ in shots]


def _shots(
    film: Film, form: str, asked: list[int] | None, thin: bool, seconds: float
) -> tuple[list[Shot], Message | None]:
    trace = film.trace
    if asked is not None or form == "still":
        return [Shot(step, seconds) for step in asked or [len(trace) - 1]], None
    every = shots = [Shot(step, seconds) for step in range(len(trace))]
    if thin and form == "clip":
        shots = pacing.clip(trace, seconds)
    elif thin and form == "deck":
        shots = [every[step] for step in pacing.key_steps(trace)]
    elif thin and form == "page" and len(trace) > pacing.LONGEST_WHOLE_PAGE:
        shots = [every[step] for step in pacing.page_steps(trace, film.cards.steps)]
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
