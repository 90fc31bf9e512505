"""The widget that carries the player's script to the page, and messages both ways."""

import anywidget
import traitlets

from stepper.export.web import PLAYER, script


class PlayerWidget(anywidget.AnyWidget):
    _esm = script("notebook")
    _css = "\n".join((PLAYER / name).read_text("utf-8") for name in ("player.css", "form.css"))

    # State, not a message: it is shown when messages get no answer.
    waiting_notice = traitlets.Unicode().tag(sync=True)
    quiz = traitlets.Bool().tag(sync=True)  # whether it opens with the quiz on

    def __repr__(self) -> str:
        return "<Player of a box>"  # how stills.js knows a saved box that holds a player

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()
        super().close()
