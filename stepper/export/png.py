"""PNG, a step to a file."""

from typing import BinaryIO

from PIL import Image

from stepper.draw.animator import Animator


def write_png(animator: Animator, index: int, file: BinaryIO) -> None:
    Image.fromarray(animator.pixels(index)).convert("RGB").save(file, "PNG", compress_level=3)
