"""The widget that carries the player's script to the page, and messages both ways."""

import threading
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from stepper.export.web import PLAYER, script


class PlayerWidget(anywidget.AnyWidget):
    _esm = script("notebook")
    _css = "\n".join((PLAYER / name).read_text("utf-8") for name in ("player.css", "form.css"))

    # State, not a message: it is shown when messages get no answer.
    waiting_notice = traitlets.Unicode().tag(sync=True)
    quiz = traitlets.Bool().tag(sync=True)  # whether it opens with the quiz on

    def open(self) -> None:
        super().open()
        self.comm.handle_msg = self._handle_between_cells

    def _handle_between_cells(self, message: dict[str, Any]) -> None:
        """JupyterLab 4.4 to 4.6 send messages to another thread, even while a cell runs.

        Drawing there would restyle that cell's figure, and the comm's own handler would close it.
        """
        if threading.current_thread() is threading.main_thread():
            self._handle_msg(message)
        else:
            shell: Any = get_ipython()
            shell.kernel.io_loop.add_callback(self._handle_msg, message)

    def __repr__(self) -> str:
        return "<Player of a box>"  # how stills.js knows a saved box that holds a player

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()
        super().close()
