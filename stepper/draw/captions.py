"""The words around an exported picture: title, step count, pseudocode and narration."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

from stepper.draw.layout import Box, TextBoxes
from stepper.draw.pen import shortened, text_width
from stepper.draw.scene import Scene
from stepper.text import Caption

MARGIN = 24
NARRATION_SIZES = (16, 15, 14, 13, 12, 11, 10, 9, 8)  # the first at which it all fits
_WIDEST_DIGIT = str.maketrans("123456789", "0" * 9)  # so that few words need measuring
Part = tuple[Box, Hashable, Callable[[], None]]


def caption_parts(scene: Scene, boxes: TextBoxes, index: int, caption: Caption) -> Iterator[Part]:
    """Each box, a key that is equal whenever its content is, and a way to draw it."""
    code = (caption.pseudocode, caption.lit)
    yield boxes.title, caption.title, partial(_title, scene, boxes.title, caption.title)
    yield boxes.counter, index, partial(_counter, scene, boxes.counter, index)
    yield boxes.pseudocode, code, partial(_pseudocode, scene, boxes.pseudocode, *code)
    told = (index, caption.narration)
    yield boxes.narration, told, partial(_narration, scene, boxes.narration, index, caption)


def _title(scene: Scene, box: Box, title: str) -> None:
    if len(title) * 20 > box.width - MARGIN:  # only then is it worth measuring
        title = shortened(title, 20, (box.width - MARGIN) * 0.92)  # bold runs wider
    scene.sheet.text((box.left + MARGIN, box.top + 25), title, 20, scene.theme.ink, bold=True)


def _counter(scene: Scene, box: Box, index: int) -> None:
    text = scene.words("picture.counter", step=index, last=len(scene.trace) - 1)
    scene.sheet.text((box.right - MARGIN, box.top + 25), text, 13, scene.theme.soft, "right")


def _pseudocode(scene: Scene, box: Box, lines: tuple[str, ...], lit: int | None) -> None:
    sheet, theme = scene.sheet, scene.theme
    pitch = min(28, box.height / max(len(lines), 1))
    indents = [30 + 7 * (len(line) - len(line.lstrip())) for line in lines]
    room = [
        (box.width - 8 - indent) / (text_width(line.strip(), 1, True) or 1)
        for line, indent in zip(lines, indents, strict=True)
    ]
    size = min(14, pitch * 0.72, *room)
    for i, (line, indent) in enumerate(zip(lines, indents, strict=True)):
        row = Box(box.left, box.top + i * pitch, box.width, pitch)
        middle, colour = row.top + pitch / 2, theme.ink if i == lit else theme.soft
        if i == lit:
            sheet.box(row.inset(1, 1, 1, 1), theme.lit)
        sheet.text((row.left + 19, middle), str(i + 1), size * 0.82, theme.soft, "right")
        sheet.text((row.left + indent, middle), line.strip(), size, colour, bold=i == lit)


def _narration(scene: Scene, box: Box, index: int, caption: Caption) -> None:
    sheet, theme = scene.sheet, scene.theme
    sheet.box(box, theme.panel)
    progress = (index + 1) / len(scene.trace)
    sheet.box(Box(box.left, box.bottom - 4, box.width * progress, 4), theme.colour(0))
    for size in NARRATION_SIZES:
        # Glyphs are fitted to whole pixels, which can widen each by half of one.
        slack = 1 + 0.7 / (size * scene.stage.layout.scale)
        width = (box.width - 2 * MARGIN) / slack
        lines = [
            line for part in caption.narration.split("\n") for line in wrapped(part, size, width)
        ]
        if len(lines) <= (fitting := int((box.height - 12) // (1.42 * size))):
            break
    else:
        lines = [*lines[: fitting - 1], f"{lines[fitting - 1]} …"]
    for i, line in enumerate(lines):
        middle = box.top + box.height / 2 - 2 + (i - (len(lines) - 1) / 2) * 1.42 * size
        sheet.text((box.left + MARGIN, middle), line, size, theme.ink)


def wrapped(text: str, size: float, width: float) -> list[str]:
    """Lines that fit the width. A formula such as `J = 12` is not broken."""
    for sign in "=≥≤<>":
        text = text.replace(f" {sign} ", f"\u00a0{sign}\u00a0")
    space = text_width("a a", size) - text_width("aa", size)
    lines: list[list[str]] = []
    used = width
    for word in text.split(" "):
        needed = space + text_width(word.translate(_WIDEST_DIGIT), size)
        if used + needed > width:
            lines.append([])
            used = 0
        lines[-1].append(word)
        used += needed
    return [" ".join(line) for line in lines]
