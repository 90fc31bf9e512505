"""What a student has put into a player, to pass on to the next player of its cell."""

import hashlib
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np

from stepper.data.dataset import Origin
from stepper.player.drawing import MOST_POINTS, Sheet
from stepper.player.session import Session
from stepper.player.shelf import DRAWN, Shelf, Upload
from stepper.step import Points


class Belongings(NamedTuple):
    shelf: Shelf  # uploads and drawings
    chosen: str
    standardise: bool
    given: str  # a digest of the data that the cell gave

    @classmethod
    def of(cls, session: Session) -> Self:
        settings = session.settings
        shelf = {
            key: origin
            for key, origin in settings.shelf.items()
            if isinstance(origin.source, Upload) or getattr(origin.source, "is_drawn_on", False)
        }
        return cls(shelf, settings.source, settings.standardise, _given(session))

    def give_to(self, session: Session) -> None:
        """The chosen one stays chosen, unless the cell now asks for other data."""
        if self.shelf:
            session.stock(self.shelf)
        if self.chosen in self.shelf and self.given == _given(session):
            session.change(
                replace(session.settings, source=self.chosen, standardise=self.standardise)
            )

    def stored(self) -> dict[str, Any] | None:
        """The drawings, for the cell's metadata. An upload is never put into a notebook."""
        drawings = {
            key: {"points": sheet.points.tolist(), "canvas": sheet.canvas.tolist()}
            for key, (sheet, _) in self.shelf.items()
            if isinstance(sheet, Sheet)
        }
        choice = {"chosen": self.chosen, "standardise": self.standardise, "given": self.given}
        return {"drawings": drawings, **choice} if drawings else None

    @classmethod
    def from_stored(cls, stored: Any) -> Self | None:
        """None for metadata that is not as we wrote it, which must not stop the cell."""
        try:
            shelf = {
                key: Origin(Sheet(_points(sheet["points"]), _points(sheet["canvas"], 2)), {})
                for key, sheet in stored["drawings"].items()
                if key.startswith(DRAWN)
            }
            return cls(shelf, str(stored["chosen"]), bool(stored["standardise"]), stored["given"])
        except (AttributeError, KeyError, TypeError, ValueError):
            return None


def _points(rows: Any, count: int = -1) -> Points:
    return np.asarray_chkfinite(rows, dtype=float).reshape(count, 2)[:MOST_POINTS]


def _given(session: Session) -> str:
    """In single precision, as another machine may differ in the last digits."""
    X = session.runs.data(session.opening.origin).X
    return hashlib.sha256(np.frexp(X)[0].astype(np.float32).tobytes()).hexdigest()[:16]
