"""The player's Draw button, and the tools that it opens."""

from collections.abc import Callable

import ipywidgets as widgets

from stepper.text import Words
from stepper.ui.drawing import MOST_POINTS, Drawing

TOOLS = ("add", "erase")


class PencilCase:
    """Calls `on_press` with "draw", a tool, "undo", "clear" or "save"."""

    def __init__(self, on_press: Callable[[str], None]) -> None:
        self.buttons = {}
        for name in ("draw", *TOOLS, "undo", "clear", "save"):
            button = self.buttons[name] = widgets.Button().add_class(f"stepper-press-{name}")
            button.on_click(lambda _, name=name: on_press(name))
        self._hint = widgets.Label()
        self.row = widgets.HBox([*list(self.buttons.values())[1:], self._hint])
        self.row.add_class("stepper-controls").add_class("stepper-pencil-case")

    def show(self, words: Words, tool: str | None, drawing: Drawing | None) -> None:
        for name, button in self.buttons.items():
            button.description = words(f"player.draw.{name}")
            button.button_style = "primary" if tool and name in ("draw", tool) else ""
        self.row.layout.display = None if tool else "none"
        if tool and drawing:
            count = len(drawing.sheet.points)
            self.buttons["draw"].description = words("player.draw.done")
            self.buttons["undo"].disabled = not drawing.can_undo
            self.buttons["clear"].disabled = self.buttons["save"].disabled = not count
            hint = "full" if count == MOST_POINTS and tool == "add" else f"{tool}_hint"
            self._hint.value = words(f"player.draw.{hint}", count=count)
