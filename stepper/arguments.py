"""The command's options, and their help."""

import argparse
from pathlib import Path

from stepper.text import LANGUAGES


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
        "print each row's cluster as CSV",
        "Example: stepper run kmeans --data iris --set k=3",
    )
    run.add_argument("lesson", help="see `stepper list`")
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
        help="ending in .gif, .mp4, .html, .pdf, .pptx, .png, .svg or .md; for --course, a folder",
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
    add = command.add_argument
    add("--data", default="blobs", help="a bundled name, or a CSV or Excel file (default: blobs)")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="a parameter, as k=3")
    add("--columns", metavar="A,B", help="the columns to cluster on")
    add("--classes", metavar="COLUMN", help="the column of known groups")
    add("--standardise", action="store_true", help="give each column the same spread")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, if it is in doubt")


def _add_export_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--steps", type=steps, metavar="N|A:B", help="one step, or a range as in Python, as 0:6")
    add("--granularity", choices=["point", "phase", "iteration"], help="only these steps")
    add("--no-thin", dest="thin", action="store_false", help="keep every step of a long run")
    add("--seconds-per-step", type=float, metavar="S")
    add("--no-smooth", dest="smooth", action="store_false", help="leave out the transitions")
    add("--size", type=size, default=(1280, 720), metavar="WxH", help="default: 1280x720")
    add("--view", metavar="A,B|pca|matrix", help="what to draw of more than two columns")
    add("--picture-only", action="store_true", help="no title, pseudocode or narration")
    add("--storyboard", action="store_true", help="for PDF: six steps to a page")
    add("--why", type=int, metavar="POINT", help="for PNG and SVG: pick out and explain a point")
    add("--question", choices=["ask", "answer"], help="for PNG and SVG: the step's quiz card")


def size(text: str) -> tuple[int, int]:
    width, height = map(int, text.lower().split("x"))
    return width, height


def steps(text: str) -> int | slice:
    if ":" not in text:
        return int(text)
    start, stop = (int(end) if end else None for end in text.split(":"))
    return slice(start, stop)
