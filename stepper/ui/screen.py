"""The widget that carries the player's script to the page."""

import anywidget
import traitlets

from stepper.export.web import PLAYER, script


class Screen(anywidget.AnyWidget):
    _esm = script("notebook")
    _css = (PLAYER / "player.css").read_text("utf-8")

    # State, not a message: it is shown when messages get no answer.
    waiting_notice = traitlets.Unicode().tag(sync=True)
    quiz = traitlets.Bool().tag(sync=True)  # whether it opens with the quiz on
    tool = traitlets.Unicode(None, allow_none=True).tag(sync=True)  # while the student draws
