"""PowerPoint: a 16:9 slide for each step, whose title and narration can be edited."""

import io
from typing import Any, BinaryIO

from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.util import Pt

from stepper.draw.layout import SLIDE, Box
from stepper.draw.lettering import printable
from stepper.draw.theme import LIGHT
from stepper.export.deck import empty_deck, mark_language
from stepper.export.film import Film
from stepper.export.stills import png

TITLE_ONLY = 5  # among the default layouts
PAGE = Box(0, 0, *SLIDE)
TITLE, COUNTER, NARRATION = Box(16, 2, 750, 42), Box(770, 2, 174, 42), Box(0, 456, 960, 84)


def write(film: Film, file: BinaryIO) -> None:
    lang = film.words.lang
    deck = empty_deck(printable(film.narrator.caption(film.shots[0].step).title), lang)
    boxes, scale = film.layout.text, film.layout.scale
    for step in film.steps():
        slide, caption = (
            deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY]),
            film.narrator.caption(step),
        )
        pixels, room = film.animator.pixels(step), PAGE
        _fill(_placed(slide.shapes.title, TITLE), caption.title, 20, bold=True)
        if boxes:  # the picture's own title and narration give way to text
            pixels = pixels[round(boxes.title.bottom * scale) : int(boxes.narration.top * scale)]
            room = PAGE.inset(0, TITLE.bottom, 0, NARRATION.height)
            counter = film.words("picture.counter", step=step, last=len(film.trace) - 1)
            _fill(
                _placed(slide.shapes.add_textbox(0, 0, 0, 0), COUNTER),
                counter,
                13,
                align=PP_ALIGN.RIGHT,
            )
            band = _placed(slide.shapes.add_textbox(0, 0, 0, 0), NARRATION)
            band.fill.solid()
            band.fill.fore_color.rgb = _colour(LIGHT.panel)
            band.text_frame.margin_left = band.text_frame.margin_right = Pt(24)
            _fill(band, caption.narration, 16 if len(caption.narration) < 200 else 14)
        picture = _placed(
            slide.shapes.add_picture(io.BytesIO(png(pixels)), 0, 0), _fitted(pixels.shape, room)
        )
        described = printable(f"{caption.title}. {caption.narration}")
        picture.element.nvPicPr.cNvPr.set(
            "descr", described
        )  # python-pptx has no name for alt text
        slide.notes_slide.notes_text_frame.text = printable(caption.narration)
        mark_language(slide, lang)
        mark_language(slide.notes_slide, lang)
    deck.save(file)


def _fitted(shape: tuple[int, ...], room: Box) -> Box:
    scale = min(room.width / shape[1], room.height / shape[0])
    across, down = (room.width - scale * shape[1]) / 2, (room.height - scale * shape[0]) / 2
    return room.inset(across, down, across, down)


def _placed(shape: Any, box: Box) -> Any:
    shape.left, shape.top, shape.width, shape.height = map(Pt, box)
    return shape


def _fill(shape: Any, text: str, size: int, bold: bool = False, align: Any = PP_ALIGN.LEFT) -> None:
    frame = shape.text_frame
    frame.word_wrap, frame.vertical_anchor = True, MSO_ANCHOR.MIDDLE
    frame.auto_size = MSO_AUTO_SIZE.NONE
    frame.paragraphs[0].alignment = align
    run = frame.paragraphs[0].add_run()
    run.text, run.font.size, run.font.bold = printable(text), Pt(size), bold
    run.font.color.rgb = _colour(LIGHT.ink)


def _colour(code: str) -> Any:
    return RGBColor.from_string(code[1:])
