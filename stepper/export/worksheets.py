"""`stepper.worksheet`: the quiz on paper, with a separate answer key."""

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name
from string import ascii_uppercase

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from pypdf import PdfWriter

from stepper.draw.captions import wrapped
from stepper.draw.layout import Box
from stepper.draw.pen import shortened
from stepper.draw.poster import Poster
from stepper.draw.theme import our_style
from stepper.export.files import destination, drafts_of
from stepper.export.papers import Item, paper_for
from stepper.lessons import lesson_of
from stepper.quiz import ASKERS
from stepper.text import InputError, Words
from stepper.text.checks import whole_number
from stepper.trace import Trace

PAGE = (842, 1191)  # drawn as A3, where the player's lettering has room, and shrunk to A4
PER_PAGE, MARGIN, HEAD = 3, 44, 84
MOST_VARIANTS = len(ascii_uppercase)


def worksheet(
    runs: Trace | Sequence[Trace],
    path: str | os.PathLike[str],
    *,
    variants: int = 1,
    seed: int = 0,
    lang: str = "en",
) -> list[Path]:
    """Write these runs' questions to a PDF, and their answers to one whose name ends in `-key`.

    Variants differ in their seeds, and the same `seed` gives the same variants.
    """
    words, path = Words(lang), destination(path, [".pdf"])
    runs = list(runs) if isinstance(runs, list | tuple) and runs else [runs]  # type: ignore[list-item]
    for run in runs:
        if not isinstance(run, Trace):
            raise InputError("not_a_trace", got=type(run).__name__)
        if run.algorithm not in ASKERS:
            raise InputError("quiz.no_lesson", lessons=list(ASKERS))
    first = whole_number("seed", seed, 0) * MOST_VARIANTS
    seeds = range(first, first + whole_number("variants", variants, 1, MOST_VARIANTS))
    papers = [[item for run in runs for item in paper_for(run, seed, words)] for seed in seeds]
    paths = [path, destination(path.with_stem(f"{path.stem}-key"), [".pdf"])]
    letters = ascii_uppercase if len(papers) > 1 else [""]
    with drafts_of(paths) as drafts:
        for draft, is_key in zip(drafts, (False, True), strict=True):
            lettered = zip(papers, letters, strict=False)
            _write(chain.from_iterable(_pages(*paper, is_key, words) for paper in lettered), draft)
    return paths


def _write(pages: Iterable[Figure], path: Path) -> None:
    large = io.BytesIO()
    with our_style(), PdfPages(large, metadata={"CreationDate": None}) as pdf:
        for page in pages:
            pdf.savefig(page)
    writer = PdfWriter(clone_from=large)
    for sheet in writer.pages:
        sheet.scale_by(0.5**0.5)
        sheet.compress_content_streams()
    writer.write(path)


def _pages(items: list[Item], variant: str, is_key: bool, words: Words) -> Iterator[Figure]:
    names = dict.fromkeys(words(f"{item.trace.algorithm}.name") for item in items)
    title = words(f"quiz.worksheet.{'key' if is_key else 'title'}", lesson=", ".join(names))
    starts, (width, height) = range(0, len(items), PER_PAGE), PAGE
    for page, start in enumerate(starts, 1):
        with Poster(width, height, words) as poster:
            sheet, theme = poster.sheet, poster.theme
            sheet.text((MARGIN, 48), shortened(title, 20, width - 350), 20, theme.ink, bold=True)
            if not is_key:
                sheet.text(
                    (width - MARGIN, 50), words("quiz.worksheet.name"), 14, theme.ink, "right"
                )
            footer = f"{words('quiz.worksheet.variant', variant=variant)} · " * bool(variant)
            sheet.text(
                (width / 2, height - 30),
                f"{footer}{page} / {len(starts)}",
                13,
                theme.soft,
                "center",
            )
            pitch = (height - HEAD - 50) / PER_PAGE
            for row, item in enumerate(items[start : start + PER_PAGE]):
                box = Box(MARGIN, HEAD + row * pitch, width - 2 * MARGIN, pitch - 10)
                _draw_item(poster, box, start + row + 1, item, is_key)
        yield poster.figure


def _draw_item(poster: Poster, box: Box, number: int, item: Item, is_key: bool) -> None:
    (trace, question), say, theme = item, poster.words, poster.theme
    poster.sheet.line([(box.left, box.top - 6), (box.right, box.top - 6)], theme.rule)
    plot = Box(box.left - 10, box.top, 500, box.height)
    aside = Box(plot.right + 6, box.bottom - 160, box.right - plot.right - 6, 160)
    scene = poster.full_scene(trace, resolve_name(lesson_of(trace.algorithm).scene), plot, aside)
    scene.begin(None)
    question.draw(scene, is_key)
    options = question.lettered
    if not is_key:
        paragraphs = [f"{number}. {question.prompt}", *(options or [say("quiz.worksheet.mark")])]
    else:
        answer = options[question.answer] if options else say("quiz.worksheet.marked")
        paragraphs = [
            f"{number}. {say('quiz.worksheet.answer', answer=answer)}",
            question.explanation,
        ]
    y = box.top + 14
    for paragraph in paragraphs:
        for line in wrapped(paragraph, 14, aside.width):
            poster.sheet.text((aside.left, y), line, 14, theme.ink)
            y += 19
        y += 7
