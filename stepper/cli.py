"""The `stepper` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from stepper.course import copy_course, notebooks
from stepper.text import LANGUAGES, InputError, Message, Words


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has Hangul
    options, for_jupyter = _parser().parse_known_args(argv)
    words = Words(options.lang)
    try:
        lab(options.folder.expanduser().resolve(), words, for_jupyter)
    except InputError as error:
        print(error.message.say(words), file=sys.stderr)
        return 1
    return 0


def lab(folder: Path, words: Words, for_jupyter: Sequence[str]) -> None:
    try:
        changed = copy_course(folder)
    except OSError as error:
        raise InputError("course.unwritable", folder=folder, reason=error.strerror) from None
    for name in changed:
        print(Message("course.kept", file=name).say(words))
    print(Message("course.folder", folder=folder).say(words), flush=True)

    from stepper.lab import launch  # JupyterLab is slow to import

    launch(folder, ("ko/" if words.lang == "ko" else "") + notebooks()[0].name, for_jupyter)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("stepper", description="Learn clustering one step at a time.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    lab = commands.add_parser(
        "lab",
        help="open the course in JupyterLab",
        description="Copy the course's notebooks to your folder, and open them in JupyterLab. "
        "A notebook that you have changed is never overwritten.",
        epilog="Other options, such as --no-browser or --port=8890, go to JupyterLab.",
        allow_abbrev=False,
    )
    lab.add_argument(
        "--folder",
        type=Path,
        default=Path("~/stepper-course"),
        help="where your copies live (default: stepper-course in your home folder)",
    )
    lab.add_argument("--lang", choices=LANGUAGES, default="en", help="the notebook to open first")
    return parser
