"""The widget that carries the player's script to the page."""

from pathlib import Path

import anywidget
import traitlets

_FOLDER = Path(__file__).parents[1] / "assets" / "player"
_SCRIPTS = ("frames", "clock", "view", "pointer", "player", "notebook")


class Screen(anywidget.AnyWidget):
    _esm = "\n".join((_FOLDER / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    _css = (_FOLDER / "player.css").read_text("utf-8")

    # State, not a message: it is shown when messages get no answer.
    waiting_notice = traitlets.Unicode().tag(sync=True)
