"""The data sets in a player's menu, and how the chosen one is loaded."""

import os
import shutil
import sys
import tempfile
import weakref
from pathlib import Path
from typing import Any

from stepper.data import BUNDLED, Data, load
from stepper.data.dataset import Origin
from stepper.data.shapes import SHAPES
from stepper.text import Words

GIVEN, UPLOADED, DRAWN = "given", "uploaded", "drawn"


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


class Shelf:
    """`origin` is as the controls have it, even while that fails to load."""

    def __init__(self, data: Data) -> None:
        self.origin = data.origin or Origin(data, {})
        is_bundled = isinstance(self.origin.source, str) and self.origin.source in BUNDLED
        is_plain = is_bundled and set(self.origin.options) <= {"standardise"}
        self.chosen = data.name if is_plain else GIVEN
        self._own = {} if is_plain else {GIVEN: self.origin}
        self._given = data.name
        self.note_run()

    def menu(self, words: Words) -> dict[str, str]:
        bundled, own = words.raw("player.data"), {}
        for key, origin in self._own.items():
            name = str(origin.source) if key == UPLOADED else self._given * (key == GIVEN)
            if name in bundled:
                name = words("player.controls.as_loaded", name=bundled[name])
            own[key] = name or words(f"player.controls.{key}")
        return {**own, **bundled}

    def choose(self, key: str) -> None:
        """The Standardise switch stays as it is."""
        origin = self._own.get(key, Origin(key, {}))
        self.chosen, self.origin = key, origin.but(standardise=self.is_standardised)

    def put(self, key: str, source: Any) -> None:
        self.chosen, self.origin = key, Origin(source, {})
        self._own[key] = self.origin

    def change(self, **options: Any) -> None:
        self.origin = self.origin.but(**options)
        if self.chosen in self._own:
            self._own[self.chosen] = self.origin

    def note_run(self) -> None:
        self._last_run = self.chosen, self.origin

    def return_to_last_run(self) -> None:
        self.chosen, self.origin = self._last_run
        self.change()

    def load(self) -> Data:
        return load(self.origin.source, **self.origin.options)

    @property
    def is_standardised(self) -> bool:
        return bool(self.origin.options.get("standardise"))

    @property
    def is_file(self) -> bool:
        source = self.origin.source
        return isinstance(source, str | os.PathLike) and source not in BUNDLED

    @property
    def has_columns_to_choose(self) -> bool:
        source = self.origin.source
        if self.chosen == DRAWN:
            return False
        return len(source.columns) > 2 if isinstance(source, Data) else source not in SHAPES
