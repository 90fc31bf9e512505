"""The command's options, and their help."""

import argparse
import re
from pathlib import Path
from typing import Any

from stepper.text import LANGUAGES

# The options of `load` that every command which reads data has.
READING = ["columns", "classes", "point_names", "standardise"]
READING += ["sheet", "header", "sep", "decimal", "encoding"]


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser("stepper", description="Learn clustering one step at a time.")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, more: str = "") -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}."
        sub = commands.add_parser(
            name, help=summary, description=description, epilog=more, allow_abbrev=False
        )
        sub.add_argument("--lang", choices=LANGUAGES, default="en", help="English or Korean")
        return sub

    lab = command(
        "lab",
        "copy the course's notebooks to your folder, and open them in JupyterLab",
        "A notebook that you have changed is never overwritten. "
        "Other options, such as --no-browser or --port=8890, go to JupyterLab.",
    )
    for copier in (lab, command("notebooks", "only copy the notebooks, as on a JupyterHub")):
        home = "~/stepper-course"
        copier.add_argument("--folder", type=Path, default=Path(home), help=f"default: {home}")
    command("list", "list the lessons, their parameters and the bundled data")
    run = command(
        "run",
        "print each row's cluster as CSV, or save your table with its clusters",
        "Examples: stepper run kmeans --data iris --set k=3; "
        "stepper run dbscan --data survey.xlsx --standardise -o labelled.csv",
    )
    run.add_argument("lesson", help="see `stepper list`")
    run.add_argument(
        "-o", "--output", type=Path, metavar="FILE.csv", help="save the table, with its clusters"
    )
    _add_data_options(run)
    export = command(
        "export",
        "save a run as a video, slides, a handout or a web page",
        "Examples: stepper export dbscan --data moons -o dbscan.mp4; "
        "stepper export --course -o animations",
    )
    export.add_argument("lesson", nargs="?", help="see `stepper list`")
    export.add_argument(
        "--course", action="store_true", help="save every animation, with an index page"
    )
    export.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help="ending in .gif, .mp4, .html, .pdf, .pptx, .png, .svg, .md or .csv; "
        "for --course, a folder",
    )
    _add_data_options(export)
    _add_export_options(export)
    sheet = command(
        "worksheet",
        "save a run's quiz as a PDF, and its answers as another",
        "Example: stepper worksheet dbscan --data moons --variants 4 -o quiz.pdf",
    )
    sheet.add_argument("lesson", help="see `stepper list`")
    sheet.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.pdf")
    sheet.add_argument("--variants", type=int, default=1, metavar="N", help="at most; default: 1")
    sheet.add_argument("--seed", type=int, default=0, help="for another set of variants")
    _add_data_options(sheet)
    return top


def _add_data_options(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="a parameter, as k=3"
    )
    group = command.add_argument_group("data", "Positions of columns and sheets count from 0.")
    add = group.add_argument

    def add_or_none(name: str, none: str, **details: Any) -> None:
        either = group.add_mutually_exclusive_group()
        dest = either.add_argument(f"--{name}", **details).dest
        either.add_argument(f"--no-{name}", dest=dest, action="store_const", const=False, help=none)

    add("--data", default="blobs", help="a bundled name, or a text or Excel file (default: blobs)")
    add("--columns", type=keys, metavar="A,B", help="the columns to cluster on")
    add_or_none(
        "classes", "take no column for them", type=key, metavar="COLUMN", help="the known groups"
    )
    add_or_none(
        "point-names", "take no column for them", type=key, metavar="COLUMN", help="the rows' names"
    )
    add("--standardise", action="store_true", help="give each column the same spread")
    add("--sheet", type=key, metavar="NAME", help="the workbook's sheet to read")
    add_or_none(
        "header", "the first row is data", type=int, metavar="N", help="the header's row, from 1"
    )
    add("--sep", type=separator, metavar="MARK", help='the separator: "," ";" "|" tab or space')
    add("--decimal", choices=[".", ","], metavar="MARK", help='the decimal mark: "." or ","')
    add("--encoding", metavar="NAME", help="of a text file, as cp949 or shift_jis")


def _add_export_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--steps", type=steps, metavar="N|A:B", help="one step, or a range as in Python, as 0:6")
    add("--granularity", choices=["point", "phase", "iteration"], help="only these steps")
    add("--no-thin", dest="thin", action="store_false", help="keep every step of a long run")
    add("--seconds-per-step", type=float, metavar="S")
    add("--no-smooth", dest="smooth", action="store_false", help="leave out the transitions")
    add("--size", type=size, default=(1280, 720), metavar="WxH", help="default: 1280x720")
    add("--view", type=text, metavar="A,B|pca|matrix", help="what to draw of more than two columns")
    add("--picture-only", action="store_true", help="no title, pseudocode or narration")
    add("--storyboard", action="store_true", help="for PDF: six steps to a page")
    add("--why", type=int, metavar="POINT", help="for PNG and SVG: pick out and explain a point")
    add("--question", choices=["ask", "answer"], help="for PNG and SVG: the step's quiz card")


def text(typed: str) -> str:
    """Bytes that the locale could not decode are taken as UTF-8, to match the table's header."""
    return typed.encode(errors="surrogateescape").decode(errors="replace")


def key(typed: str) -> str | int:
    """A name or a position. `load` tries a number as a name first, so a sheet can be "2024"."""
    return int(typed) if re.fullmatch("0|[1-9][0-9]{0,8}", typed) else text(typed)


def keys(typed: str) -> list[str | int] | None:
    return [key(name) for name in typed.split(",")] if typed else None


def separator(typed: str) -> str:
    mark = {"tab": "\t", r"\t": "\t", "space": " "}.get(typed.lower(), typed)
    if mark not in (",", ";", "|", "\t", " "):
        raise argparse.ArgumentTypeError('choose "," ";" "|" tab or space')
    return mark


def size(typed: str) -> tuple[int, int]:
    width, height = map(int, typed.lower().split("x"))
    return width, height


def steps(typed: str) -> int | slice:
    if ":" not in typed:
        return int(typed)
    start, stop = (int(end) if end else None for end in typed.split(":"))
    return slice(start, stop)
