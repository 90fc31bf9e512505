"""The controls around the picture, described for the page to show, and what is typed in them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from stepper.data import load
from stepper.data.cells import read_number
from stepper.lessons.lesson import UNITS, Choice, Control, Slider, Switch
from stepper.player.parameters import PINNED
from stepper.player.session import Session
from stepper.player.settings import Settings
from stepper.player.shelf import menu
from stepper.text import LANGUAGES, Words

NOTCHES = 100

Field = dict[str, Any]


class Form:
    def __init__(self, session: Session) -> None:
        self._session = session
        # For each set of units, from its first run: a slider's ends must not follow its handle.
        self._scales: list[tuple[Any, Mapping[str, Control], Mapping[str, Any]]] = []
        self._shown: dict[
            tuple[str, str], Any
        ] = {}  # each number in full, by the text shown for it

    def fields(self, words: Words, drawn: list[int]) -> list[Field]:
        """`drawn` is the columns that the picture shows if none are chosen."""
        settings = self._session.settings
        named = [
            _menu("data", menu(settings.shelf, words), settings.source),
            {"name": "standardise", "kind": "switch", "value": settings.standardise},
            *self._view_fields(words, drawn),
            _menu("lang", LANGUAGES, settings.lang),
        ]
        named = [field | {"label": words(f"player.controls.{field['name']}")} for field in named]
        return [*named[:2], *self._parameter_fields(words), *named[2:]]

    def enter(self, name: str, value: Any, gesture: Any, drawn: list[int]) -> None:
        session, settings = self._session, self._session.settings
        if name in ("view", "x", "y"):
            session.change(self._viewing(name, value, drawn))
        elif name in ("data", "standardise", "lang"):
            session.change(replace(settings, **{"source" if name == "data" else name: value}))
        else:
            if not isinstance(self._scale()[0][name], Choice | Switch):
                value = self._shown.get((name, value), _typed(value))
            session.set({name: value}, gesture)

    def _parameter_fields(self, words: Words) -> Iterator[Field]:
        session, (controls, first) = self._session, self._scale()
        settings, lesson, outcome = session.settings, session.lesson, session.outcome
        scope, text = settings.scope(outcome.data), lesson.controls_text or lesson.name
        params = {
            **session.trace.params,
            **({} if outcome.trace else settings.parameters.on(scope)),
        }
        idle = lesson.idle(outcome.data or load(session.trace.data), params)
        for name, control in controls.items():
            value = params[name]
            field = {"name": name, "kind": "switch", "value": value}
            if isinstance(control, Choice):
                value, labels = (
                    value if isinstance(value, str) else PINNED,
                    words.raw(f"{text}.choices.{name}"),
                )
                keys = [
                    *control.options,
                    value,
                    *[PINNED] * bool(settings.parameters.pin(name, scope)),
                ]
                field = _menu(name, {key: labels[key] for key in keys}, value)
            elif not isinstance(control, Switch):
                self._shown[name, _written(value)] = value
                field |= {"kind": "number", "value": _written(value), "whole": True}
                if isinstance(control, Slider):
                    field |= _slider(control, first[name], value)
            yield field | {"label": words(f"{text}.parameters.{name}"), "hidden": name in idle}

    def _view_fields(self, words: Words, drawn: list[int]) -> Iterator[Field]:
        session, columns = self._session, self._session.shown.data.columns
        view = session.view or session.lesson.view
        kind = view if isinstance(view, str) else "columns"
        yield _menu("view", words.raw("player.views"), kind) | {"hidden": len(columns) < 3}
        pair, is_hidden = self._pair(drawn), len(columns) < 3 or kind != "columns"
        for name, column in zip("xy", (pair[0], pair[-1]), strict=True):
            yield _menu(name, {title: title for title in columns}, column) | {"hidden": is_hidden}

    def _pair(self, drawn: list[int]) -> tuple[str, ...]:
        """The two columns that are drawn, or would be."""
        axes, columns = self._session.settings.axes, self._session.shown.data.columns
        return axes if axes and set(axes) <= set(columns) else tuple(columns[j] for j in drawn)

    def _viewing(self, name: str, value: str, drawn: list[int]) -> Settings:
        x, y = self._pair(drawn)
        axes = {"x": (value, y), "y": (x, value)}.get(name, (x, y))
        view = value if name == "view" else "columns"
        return replace(self._session.settings, view=view, axes=(y, x) if len({*axes}) < 2 else axes)

    def _scale(self) -> tuple[Mapping[str, Control], Mapping[str, Any]]:
        """The controls for the data in the picture, and the values that they first had."""
        trace, units = self._session.trace, self._session.ran_on[UNITS]
        if all(known != units for known, _, _ in self._scales):
            controls = self._session.lesson.controls(load(trace.data), trace.params)
            self._scales.append((units, controls, trace.params))
        return next(scale[1:] for scale in self._scales if scale[0] == units)


def _menu(name: str, labels: Mapping[str, str], chosen: str) -> Field:
    return {"name": name, "kind": "menu", "options": list(labels.items()), "value": chosen}


def _slider(slider: Slider, first: float, value: float | str) -> Field:
    """One notch is the first value itself, so that the handle can be put back."""
    low, high, is_whole = slider.low, slider.high, isinstance(slider.low, int)
    count = int(high - low) if is_whole else NOTCHES

    def notch_of(value: float) -> int:
        return round((min(max(value, low), high) - low) / (high - low) * count)

    stops = [float(f"{low + (high - low) * notch / count:.3g}") for notch in range(count + 1)]
    if low <= first <= high:
        stops[notch_of(first)] = first
    notch = notch_of(first if isinstance(value, str) else value)
    return {"stops": list(map(_written, stops)), "notch": notch, "whole": is_whole}


def _written(value: float | str) -> str:
    return f"{value:.7g}" if isinstance(value, float) else str(value)


def _typed(text: str) -> float | str:
    """Text that is no number goes on as it is, for the lesson to refuse by name."""
    if text.isdecimal() and len(text) < 100:
        return int(text)
    readings = (read_number(text, mark) for mark in ".,")
    return next((value for value in readings if value is not None), text)
