"""The ipywidgets above the picture: the data set, each parameter and the language."""

import html
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from stepper.data.cells import read_number
from stepper.lessons.lesson import Choice, Control, Params, Slider, Switch
from stepper.text import LANGUAGES, Words
from stepper.ui.shelf import Shelf

NOTCHES = 100
VIEW_CONTROLS = ("view", "x", "y")
GIVEN = "given"  # stands in a menu for a value that is not among its choices


class Controls:
    """Calls `on_change(name, value)` for what the student changes, never for what `show` does."""

    def __init__(
        self,
        lesson: str,
        controls: Mapping[str, Control],
        on_change: Callable[[str, Any], None],
        beside_data: Mapping[str, Any],
    ) -> None:
        self._lesson, self._on_change, self._showing = lesson, on_change, False
        self._ranges: dict[str, Slider] = {}
        self.inputs: dict[str, list[Any]] = {"data": [widgets.Dropdown()]}
        self.inputs["standardise"] = _inputs_for(Switch())
        self.inputs |= {name: _inputs_for(control) for name, control in controls.items()}
        self.inputs |= {name: [widgets.Dropdown()] for name in VIEW_CONTROLS}
        self.inputs["lang"] = [widgets.Dropdown(options=[(v, k) for k, v in LANGUAGES.items()])]
        for name, inputs in self.inputs.items():
            for widget in inputs:
                widget.add_class(f"stepper-set-{name}")
                widget.observe(lambda change, name=name: self._changed(name, change), "value")
        groups = {
            name: inputs[0] if len(inputs) == 1 else widgets.HBox(inputs)
            for name, inputs in self.inputs.items()
        }
        self.language = groups.pop("lang")  # it goes under the picture, where there is room
        self._groups = {"data": groups["data"], **beside_data, **groups}
        self.row = widgets.HBox(list(self._groups.values())).add_class("stepper-controls")
        self.problem = widgets.HTML().add_class("stepper-problem")

    def show_data(self, shelf: Shelf, words: Words) -> None:
        with self._quietly():
            _fill(self.inputs["data"][0], shelf.menu(words), shelf.chosen)
            self.inputs["standardise"][0].value = shelf.is_standardised
            for name in ("data", "standardise"):
                self.inputs[name][0].description = words(f"player.controls.{name}")
            self.inputs["lang"][0].description = words("player.controls.language")
            self.inputs["lang"][0].value = words.lang

    def show_params(
        self, controls: Mapping[str, Control], params: Params, words: Words, new_ranges: bool
    ) -> None:
        with self._quietly():
            for name, control in controls.items():
                first, last, value = self.inputs[name][0], self.inputs[name][-1], params[name]
                first.description = words(f"{self._lesson}.parameters.{name}")
                if isinstance(control, Choice):
                    value = value if isinstance(value, str) else GIVEN
                    labels = words.raw(f"{self._lesson}.choices.{name}")
                    _fill(first, {key: labels[key] for key in (*control.options, value)}, value)
                    continue
                if isinstance(control, Slider):
                    last.tooltip = first.description
                    if new_ranges:
                        self._ranges[name] = control
                    if (
                        not isinstance(value, str)
                        and _value_at(first.value, self._ranges[name]) != value
                    ):
                        first.value = _notch_of(value, self._ranges[name])
                last.value = _written(value) if isinstance(last, widgets.Text) else value

    def show_view(self, kind: str, pair: Sequence[int], columns: list[str], words: Words) -> None:
        with self._quietly():
            _fill(self.inputs["view"][0], words.raw("player.views"), kind)
            for name, column in zip("xy", pair, strict=False):
                _fill(self.inputs[name][0], dict(enumerate(columns)), column)
            for name in VIEW_CONTROLS:
                self.inputs[name][0].description = words(f"player.controls.{name}")

    def hide(self, names: Collection[str]) -> None:
        for name, group in self._groups.items():
            group.layout.display = "none" if name in names else None

    def show_problem(self, error: str, advice: str) -> None:
        text, role = (error, "alert") if error else (advice, "note")
        self.problem.value = text and f'<div role="{role}">{html.escape(text)}</div>'
        self.problem.layout.display = None if text else "none"

    def _changed(self, name: str, change: Mapping[str, Any]) -> None:
        if not self._showing:
            value = change["new"]
            if isinstance(change["owner"], widgets.IntSlider):
                value = _value_at(value, self._ranges[name])
            elif isinstance(change["owner"], widgets.Text):
                value = _typed(value)
            self._on_change(name, value)

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        self._showing = True
        try:
            yield
        finally:
            self._showing = False


def _inputs_for(control: Control) -> list[Any]:
    if isinstance(control, Choice):
        return [widgets.Dropdown()]
    if isinstance(control, Switch):
        return [widgets.Checkbox(indent=False)]
    if not isinstance(control, Slider):
        return [widgets.IntText()]
    if isinstance(control.low, int):
        return [
            widgets.IntSlider(min=control.low, max=control.high, readout=False),
            widgets.IntText(),
        ]
    # A FloatSlider would round the value to its own step, and report that as the student's doing.
    slider = widgets.IntSlider(max=NOTCHES, readout=False)
    # Plain text: a number box's arrows would step by 1, whatever the data's scale.
    return [slider, widgets.Text(continuous_update=False).add_class("stepper-fraction")]


def _fill(menu: Any, labels: Mapping[Any, str], chosen: Any) -> None:
    options = tuple((label, key) for key, label in labels.items())
    with menu.hold_sync():
        if tuple(menu.options) != options:
            menu.options = options
        menu.value = chosen


def _written(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:.7g}"


def _typed(text: str) -> float | str:
    """Text that is no number goes on as it is, for the lesson to refuse by name."""
    readings = (read_number(text, mark) for mark in ".,")
    return next((value for value in readings if value is not None), text)


def _value_at(notch: int, slider: Slider) -> float:
    if isinstance(slider.low, int):
        return notch
    return float(f"{slider.low + (slider.high - slider.low) * notch / NOTCHES:.3g}")


def _notch_of(value: float, slider: Slider) -> int:
    value = min(max(value, slider.low), slider.high)
    if isinstance(slider.low, int):
        return int(value)
    return round((value - slider.low) / (slider.high - slider.low) * NOTCHES)
