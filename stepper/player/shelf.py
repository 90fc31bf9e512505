"""The data sets in a player's menu: the bundled ones, the cell's own, uploads and drawings."""

import os
import shutil
import sys
import tempfile
import weakref
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from stepper.data import BUNDLED, Data
from stepper.data.dataset import Origin
from stepper.player.drawing import Sheet
from stepper.text import Words

GIVEN, UPLOADED, DRAWN = "given", "uploaded", "drawn"

Shelf = Mapping[str, Origin]  # by its key in the menu; no origin here is standardised


class Upload(os.PathLike[str]):
    """A file from the page. It is kept in a private folder for as long as anything refers to it."""

    def __init__(self, name: str) -> None:
        folder = tempfile.mkdtemp(prefix="stepper-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        self._name, encoding = Path(name).name, sys.getfilesystemencoding()
        self.path = Path(folder, self._name.encode(encoding, "replace").decode(encoding))

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self._name


def shelf_with(data: Data) -> tuple[Shelf, str]:
    """The shelf that a player opens with, and the key of this data on it."""
    source, options = data.origin or Origin(data, {})
    origin = Origin(source, {name: options[name] for name in options if name != "standardise"})
    key = source if isinstance(source, str) and source in BUNDLED and not origin.options else GIVEN
    return {name: Origin(name, {}) for name in BUNDLED} | {key: origin}, key


def key_for(shelf: Shelf, source: Sheet | Upload) -> str:
    """A new drawing replaces only one that was never drawn on, and an upload its namesake."""

    def gives_way(other: object) -> bool:
        return not other.is_drawn_on if isinstance(other, Sheet) else str(other) == str(source)

    kind = DRAWN if isinstance(source, Sheet) else UPLOADED
    keys = (f"{kind}{f' {number}' * (number > 1)}" for number in count(1))
    return next(key for key in keys if key not in shelf or gives_way(shelf[key].source))


def menu(shelf: Shelf, words: Words) -> dict[str, str]:
    bundled: dict[str, str] = words.raw("player.data")

    def label(key: str, source: object) -> str:
        if isinstance(source, Sheet):
            return key.replace(DRAWN, words("player.controls.drawn"))
        name = source.name if isinstance(source, Data) else Path(str(source)).name
        if name in bundled:
            return words("player.controls.as_loaded", name=bundled[name])
        return name or words("player.controls.given")

    return {key: label(key, shelf[key].source) for key in shelf if key not in bundled} | bundled
