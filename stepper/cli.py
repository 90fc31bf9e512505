"""The `stepper` command."""

import argparse
import ast
import io
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from stepper.arguments import READING, parser
from stepper.course import copy_course, notebooks
from stepper.data import BUNDLED, load
from stepper.lessons import LESSONS, record
from stepper.lessons.recording import parameter_names
from stepper.text import InputError, Message, Words, suggestion
from stepper.text.checks import shown
from stepper.trace import Trace, finished


def main(argv: Sequence[str] | None = None) -> int:
    _fit_streams()
    options, for_jupyter = parser().parse_known_args(argv)
    if for_jupyter and options.command != "lab":
        parser().error(f"unrecognized arguments: {' '.join(for_jupyter)}")
    words, options.for_jupyter = Words(options.lang, "command"), for_jupyter
    try:
        COMMANDS[options.command](options, words)
    except InputError as error:
        print(error.message.say(words), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as when the output goes to `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def copy_notebooks(options: argparse.Namespace, words: Words) -> Path:
    folder: Path = options.folder.expanduser().resolve()
    try:
        changed = copy_course(folder)
    except OSError as error:
        raise InputError("course.unwritable", folder=folder, reason=error.strerror) from None
    for name in changed:
        print(Message("course.kept", file=name).say(words))
    print(Message("course.folder", folder=folder).say(words), flush=True)
    return folder


def lab(options: argparse.Namespace, words: Words) -> None:
    folder = copy_notebooks(options, words)

    from stepper.lab import launch  # JupyterLab is slow to import

    launch(folder, ("ko/" if words.lang == "ko" else "") + notebooks()[0].name, options.for_jupyter)


def list_lessons(options: argparse.Namespace, words: Words) -> None:
    for name, lesson in LESSONS.items():
        print(f"{name:<14}{words(f'{name}.name')}: {', '.join(parameter_names(lesson.settle))}")
    print(f"\n{words('player.controls.data')}: {', '.join(BUNDLED)}")


def run(options: argparse.Namespace, words: Words) -> None:
    if options.output is None:
        _print_result(finished(_recorded(options, words)))
        return
    from stepper.export import save  # printing needs no Matplotlib
    from stepper.export.files import destination

    path = destination(options.output, [".csv"])
    trace = _recorded(options, words)
    with _writing(path):
        save(trace, path)
    print(path)


def _print_result(trace: Trace) -> None:
    """Each point's, as CSV. Only numbers are written, so no cell can be a formula."""
    last, rows = trace[-1], load(trace.data).rows
    if trace.algorithm == "valley":
        print(f"i,j,V\n{last['pair'][0]},{last['pair'][1]},{last['V']}")
        return
    facts = ["density"] if "labels" not in last else ["labels", *{str(trace.algorithm)} & set(last)]
    print(",".join(["row", *(fact.replace("labels", "label") for fact in facts)]))
    for cells in zip(rows.tolist(), *(last[fact].tolist() for fact in facts), strict=True):
        print(",".join("" if cell != cell else str(cell) for cell in cells))


def export(options: argparse.Namespace, words: Words) -> None:
    from stepper.export import save
    from stepper.export.album import save_course

    names = ("lang", "size", "seconds_per_step", "smooth", "thin", "granularity", "picture_only")
    settings = {name: getattr(options, name) for name in names}
    if options.course == bool(options.lesson):
        raise InputError("command.lesson_or_course")
    if options.course:
        with _writing(options.output):
            written: Any = save_course(options.output.expanduser(), **settings)
    else:
        trace, steps, view = _recorded(options, words), options.steps, options.view
        if trace.stopped and options.output.suffix.lower() != ".csv":  # which `save` refuses
            print(trace.stopped.say(words), file=sys.stderr)
        settings |= {name: getattr(options, name) for name in ("storyboard", "why", "question")}
        settings["steps"] = range(len(trace))[steps] if isinstance(steps, slice) else steps
        settings["view"] = tuple(view.split(",")) if view and "," in view else view
        with _writing(options.output):
            written = save(trace, options.output, **settings)
    print(*(written if isinstance(written, list) else [written]), sep="\n")


def worksheet(options: argparse.Namespace, words: Words) -> None:
    from stepper.export import worksheets

    trace = _recorded(options, words)
    settings = {name: getattr(options, name) for name in ("variants", "seed", "lang")}
    with _writing(options.output):
        written = worksheets.worksheet(trace, options.output, **settings)
    print(*written, sep="\n")


COMMANDS: dict[str, Callable[[argparse.Namespace, Words], object]] = {
    "lab": lab,
    "notebooks": copy_notebooks,
    "list": list_lessons,
    "run": run,
    "export": export,
    "worksheet": worksheet,
}


@contextmanager
def _writing(output: Path) -> Iterator[None]:
    """Notices go to standard error, which leaves standard output to the paths written."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except OSError as error:
        file = error.filename or output
        raise InputError("save.failed", file=file, reason=error.strerror) from None


def _fit_streams() -> None:
    """The C locale says ASCII only because nobody set another, so there we write UTF-8."""
    for stream in (sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if stream.encoding in ("ascii", "utf-8"):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
        else:
            stream.reconfigure(errors="replace")  # not every console has Hangul


def _recorded(options: argparse.Namespace, words: Words) -> Trace:
    if options.lesson not in LESSONS:  # said before a large file is read
        hint = suggestion(options.lesson, LESSONS)
        raise InputError("no_lesson", got=shown(options.lesson), hint=hint, lessons=list(LESSONS))
    data = load(options.data, **{name: getattr(options, name) for name in READING})
    with warnings.catch_warnings():
        # That a run was cut short: each command says so itself, in the user's language.
        warnings.filterwarnings("ignore", category=RuntimeWarning, module=__name__)
        trace = record(options.lesson, data, **dict(map(_setting, options.set)))
    for note in filter(None, (*trace.data.notes, trace.caution)):
        print(note.say(words), file=sys.stderr)
    return trace


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals or name.strip() in ("algorithm", "data"):
        raise InputError("command.setting", got=text)
    try:
        return name.strip(), ast.literal_eval({"true": "True", "false": "False"}.get(value, value))
    except (ValueError, SyntaxError, TypeError):
        return name.strip(), value.strip()
