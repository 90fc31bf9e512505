"""All that a student has chosen in a player, as one value that never changes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from stepper.data import Data, load
from stepper.data.dataset import Origin
from stepper.draw.plane import View
from stepper.lessons import lesson_of
from stepper.lessons.lesson import ROWS, UNITS
from stepper.player.drawing import Sheet
from stepper.player.parameters import Parameters, Scope
from stepper.player.shelf import Shelf, Upload, key_for, shelf_with
from stepper.trace import Trace


class SetAside(NamedTuple):
    """The options that a file was read with, before one of them was changed."""

    source: Any
    choice: tuple[
        Mapping[str, Any], str, Any
    ]  # the options that stayed; the one that went, and its value
    options: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Settings:
    shelf: Shelf
    source: str  # a key of the shelf
    standardise: bool
    parameters: Parameters
    view: str | None  # "columns", "pca" or "matrix"; None is the lesson's own
    axes: tuple[str, ...]  # the columns across and up, where the data has them
    lang: str
    set_aside: tuple[SetAside, ...] = ()

    @classmethod
    def of(cls, trace: Trace, lang: str, view: View) -> Self:
        """Those that give this run."""
        data, lesson = load(trace.data), lesson_of(trace.algorithm)
        axes = tuple(data.columns[j] for j in view) if isinstance(view, tuple) else ()
        kind = "columns" if isinstance(view, tuple) else view
        standardise = bool(data.origin and data.origin.options.get("standardise"))
        bare = cls(*shelf_with(data), standardise, Parameters(lesson), kind, axes, lang)
        unnamed = set(lesson.implied) - trace.given
        params = {name: value for name, value in trace.params.items() if name not in unnamed}
        return replace(bare, parameters=bare.parameters.setting(params, bare.scope(data)))

    @property
    def origin(self) -> Origin:
        origin = self.shelf[self.source]
        return origin.but(standardise=True) if self.standardise else origin

    @property
    def sheet(self) -> Sheet | None:
        """The drawing, if that is what the picture shows."""
        source = self.origin.source
        return source if isinstance(source, Sheet) and not self.standardise else None

    def scope(self, data: Data | None) -> Scope:
        """By what was loaded, not by how it was asked for: two ways may give the same data."""
        rows = data and (self.origin.source, hash(data.rows.tobytes()))
        columns = data.columns if data and not self.sheet else None
        return {ROWS: rows, UNITS: (self.source, self.standardise, columns)}

    def view_of(self, columns: list[str]) -> View:
        if self.view != "columns":
            return self.view
        is_here = self.axes and set(self.axes) <= set(columns)
        return tuple(map(columns.index, self.axes)) if is_here else None

    def adding(self, source: Sheet | Upload) -> Self:
        return replace(self, source=key_for(self.shelf, source)).reading(source)

    def reading(self, source: Any, **options: Any) -> Self:
        """With another origin in the chosen place on the shelf."""
        return replace(self, shelf={**self.shelf, self.source: Origin(source, options)})
