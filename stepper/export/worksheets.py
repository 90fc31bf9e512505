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
from stepper.export.cards import answer_line
from stepper.export.files import check_not_input, destination, drafts_of
from stepper.export.papers import Item
from stepper.export.variants import MOST_VARIANTS, shortfalls, variants_of
from stepper.lessons import lesson_of
from stepper.quiz import ASKERS
from stepper.text import InputError, Words
from stepper.text.checks import whole_number
from stepper.trace import Trace, finished

PAGE = (842, 1191)  # drawn as A3, where the player's lettering has room, and shrunk to A4
PER_PAGE, MARGIN, HEAD, FOOT = 3, 44, 84, 64


def worksheet(
    runs: Trace | Sequence[Trace],
    path: str | os.PathLike[str],
    *,
    variants: int = 1,
    seed: int = 0,
    lang: str = "en",
) -> list[Path]:
    """Write these runs' questions to a PDF, and their answers to one whose name ends in `-key`.

    No two variants ask the same questions. If the runs allow fewer than `variants`, only those are
    written, and a notice says how many. Another `seed` draws other variants.
    """
    words, path = Words(lang), destination(path, [".pdf"])
    runs = list(runs) if isinstance(runs, list | tuple) and runs else [runs]  # type: ignore[list-item]
    for run in runs:
        if not isinstance(run, Trace):
            raise InputError("not_a_trace", got=type(run).__name__)
        if finished(run).algorithm not in ASKERS:
            raise InputError("quiz.no_lesson", lessons=list(ASKERS))
    seed = whole_number("seed", seed, 0)
    variants = whole_number("variants", variants, 1, MOST_VARIANTS)
    key = path.with_stem(f"{path.stem}-key")
    check_not_input(path, runs)
    with drafts_of([path, key], unnamed=[key]) as drafts:
        papers = variants_of(runs, variants, seed, words)
        notice = " ".join(each.say(words) for each in shortfalls(papers, variants))
        letters = ascii_uppercase if len(papers) > 1 else [""]
        for draft, is_key in zip(drafts, (False, True), strict=True):
            lettered = zip(papers, letters, strict=False)
            pages = (_pages(*paper, is_key, notice, words) for paper in lettered)
            _write(chain.from_iterable(pages), draft)
    if notice:
        print(f"{path.name}: {notice}")
    return [path, key]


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


def _pages(
    items: list[Item], variant: str, is_key: bool, notice: str, words: Words
) -> Iterator[Figure]:
    names = dict.fromkeys(words(f"{item.trace.algorithm}.name") for item in items)
    title = words(f"quiz.worksheet.{'key' if is_key else 'title'}", lesson=", ".join(names))
    starts, (width, height) = range(0, len(items), PER_PAGE), PAGE
    for page, start in enumerate(starts, 1):
        with Poster(width, height, words) as poster:
            sheet, theme = poster.sheet, poster.theme
            sheet.text((MARGIN, 48), shortened(title, 20, width - 350), 20, theme.ink, bold=True)
            if is_key:
                for row, line in enumerate(wrapped(notice, 11, width - 2 * MARGIN)):
                    sheet.text((MARGIN, height - 62 + 14 * row), line, 11, theme.ink)
            else:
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
            pitch = (height - HEAD - FOOT) / PER_PAGE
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
        paragraphs = [f"{number}. {answer_line(question, say)}", question.explanation]
    y = box.top + 14
    for paragraph in paragraphs:
        for line in wrapped(paragraph, 14, aside.width):
            poster.sheet.text((aside.left, y), line, 14, theme.ink)
            y += 19
        y += 7
