"""The narration as Markdown."""

import re
from typing import BinaryIO

from stepper.draw.lettering import printable
from stepper.export.film import Film


def write(film: Film, file: BinaryIO) -> None:
    title = None
    for step in film.steps():
        caption = film.narrator.caption(step)
        if caption.title != title:
            title = caption.title
            file.write(f"## {_literal(title)}\n\n".encode())
        counter = film.words("picture.counter", step=step, last=len(film.trace) - 1)
        file.write(f"**{counter}.** {_literal(caption.narration)}\n\n".encode())


def _literal(text: str) -> str:
    """Nothing in it can act as Markdown, HTML or a formula."""
    return re.sub(r"[\\`*_\[\]<>&$|~#]", r"\\\g<0>", " ".join(printable(text).split()))
