"""The player's Export control."""

import html
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from stepper.draw.plane import View
from stepper.export.files import drafts_of
from stepper.export.saving import FORMATS, save
from stepper.lessons.recipe import recipe
from stepper.text import InputError, Message, Words
from stepper.trace import Trace


class Exporter:
    """Saves beside the notebook, and hands the file to the page, as the kernel may be far away."""

    def __init__(
        self, offer: Callable[[str, bytes], None], step: Callable[[], int], beside: Any
    ) -> None:
        self._offer, self._step = offer, step
        self.menu = widgets.Dropdown(options=list(FORMATS)).add_class("stepper-set-format")
        self.button = widgets.Button(layout={"width": "auto"}).add_class("stepper-export")
        self.button.on_click(lambda _: self._export())
        self._bar = widgets.IntProgress(layout={"display": "none", "width": "160px"})
        self.report = widgets.HTML().add_class("stepper-report")
        controls = widgets.HBox([self.menu, self.button, self._bar, beside]).add_class(
            "stepper-controls"
        )
        self.box = widgets.VBox([controls, self.report])

    def show(self, trace: Trace, words: Words, view: View, is_shown: bool) -> None:
        self._run, self.button.disabled = (trace, words, view), not is_shown
        self.button.description, self.menu.description = (
            words("player.export.button"),
            words("player.export.format"),
        )
        self._say("")

    def save_drawing(self, csv: bytes) -> None:
        path, words = _unused_path("drawing", ".csv"), self._run[1]
        try:
            with drafts_of([path]) as [draft]:
                draft.write_bytes(csv)
        except OSError as error:
            self._say(Message("save.failed", file=path, reason=error.strerror).say(words))
        else:
            self._say(words("player.export.saved", file=path), f"stepper.load({path.name!r})")
            self._offer(path.name, csv)

    def _export(self) -> None:
        trace, words, view = self._run
        suffix, notices = self.menu.value, [""]
        stem = trace.algorithm if isinstance(trace.algorithm, str) else "run"
        path = _unused_path(stem, suffix)
        options: dict[str, Any] = {"lang": words.lang} | ({"view": view} if view else {})
        options |= {"steps": self._step()} if FORMATS[suffix].form == "still" else {}

        def progress(done: int, total: int, notice: str) -> None:
            self._bar.value, notices[0] = 100 * done // total, notice

        self.button.disabled, self._bar.value, self._bar.layout.display = True, 0, None
        try:
            save(trace, path, progress=progress, **options)
        except InputError as error:
            self._say(error.message.say(words))
        except OSError as error:
            self._say(Message("save.failed", file=path, reason=error.strerror).say(words))
        else:
            keywords = "".join(f", {name}={value!r}" for name, value in options.items())
            code = f"trace = {recipe(trace)}\nstepper.save(trace, {path.name!r}{keywords})"
            self._say(f"{words('player.export.saved', file=path)} {notices[0]}", code)
            self._offer(path.name, path.read_bytes())
        finally:
            self.button.disabled, self._bar.layout.display = False, "none"

    def _say(self, text: str, code: str = "") -> None:
        shown = code and f"<pre>{html.escape(code)}</pre>"
        self.report.value = text and f'<div role="status">{html.escape(text)}</div>{shown}'
        self.report.layout.display = None if text else "none"


def _unused_path(stem: str, suffix: str) -> Path:
    paths = (Path(f"{stem}{f'-{copy}' * (copy > 1)}{suffix}") for copy in count(1))
    return next(path for path in paths if not path.exists())
