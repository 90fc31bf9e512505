"""`stepper.play`."""

from collections.abc import Callable
from typing import Any

from stepper.data import Data
from stepper.draw.layout import screen
from stepper.draw.plane import View
from stepper.export.cards import Cards
from stepper.export.saving import checked_view, slide_animator, step_index
from stepper.export.stills import png
from stepper.lessons import lesson_of, record
from stepper.player.belongings import Belongings
from stepper.player.controller import Controller
from stepper.player.session import Session
from stepper.player.shelf import Upload
from stepper.text import InputError, Words
from stepper.text.checks import yes_or_no
from stepper.trace import Trace
from stepper.ui.cells import Seat, note_display
from stepper.ui.widget import PlayerWidget

STILL_SIZE = (960, 540)


def play(
    what: Trace | str | Callable[..., Any],
    data: Any = None,
    *,
    lang: str = "en",
    step: int | None = None,
    view: Any = None,
    quiz: bool = False,
    **params: Any,
) -> "Player":
    """The player for a trace, or for what `record` makes of these arguments.

    It opens at `step`. With `quiz`, it stops before telling steps and asks about them.
    """
    words = Words(lang)
    if not isinstance(what, Trace):
        what = record(what, **params) if data is None else record(what, data, **params)
    elif data is not None or params:
        raise InputError("trace_has_settings")
    step = step if step is None else step_index(what, step)
    return Player(what, words, step, checked_view(what, view), yes_or_no("quiz", quiz))


class Player:
    """Shows itself in a notebook. It has a widget only while it is on the page."""

    def __init__(
        self, trace: Trace, words: Words, step: int | None, view: View, quiz: bool = False
    ) -> None:
        self._session, self._quiz = Session(trace, words.lang, view), quiz
        self._step, self._is_step_chosen = step or 0, step is not None
        self._live: tuple[PlayerWidget, Controller] | None = None
        self._place: int | None = None  # among the players of the cell that first showed it

    @property
    def trace(self) -> Trace:
        """The run as it now stands, after any changes."""
        return self._session.trace

    @property
    def data(self) -> Data:
        """The data as it now stands: chosen, uploaded or drawn."""
        return self._session.runs.data(self._session.settings.origin)

    @property
    def widget(self) -> Any:
        """The player as an ipywidget, to put in a box of your own."""
        return self._live[0] if self._live else self._open(note_display(self))

    @property
    def step(self) -> int:
        """The step at which the player last came to rest. Set it to go to another."""
        step = self._live[1].frames.step if self._live else self._step
        return min(step, len(self._session.shown) - 1)

    @step.setter
    def step(self, step: int) -> None:
        self._step = step_index(self._session.shown, step)
        if self._live:
            self._live[1].frames.seek(self._step)

    def close(self) -> None:
        """Free the player's widget. It can be displayed again."""
        if self._live:
            self._step, (widget, controller), self._live = self.step, self._live, None
            controller.frames.close()
            widget.close()

    def __repr__(self) -> str:
        return repr(self.trace).replace("Trace", "Player", 1)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return self._bundle(note_display(self))

    def _belongings(self) -> Belongings:
        return Belongings.of(self._session)

    def _open(self, seat: Seat | None) -> PlayerWidget:
        session = self._session
        if seat and seat.inherited and session.settings is session.opening:
            was_at_end = self.step == len(session.shown) - 1
            seat.inherited.give_to(session)
            self._step = len(session.shown) - 1 if was_at_end else self.step
        self._place = seat.place if seat else None
        notice = Words(session.settings.lang)("player.labels.waiting")
        widget = PlayerWidget(quiz=self._quiz, waiting_notice=notice)
        controller = Controller(session, widget.send, self.step, self._keepsakes)
        widget.on_msg(lambda _, message, buffers: controller.receive(message, buffers))
        self._live = widget, controller
        return widget

    def _bundle(self, seat: Seat | None) -> dict[str, Any]:
        widget = self._live[0] if self._live else self._open(seat)
        view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
        return {
            "application/vnd.jupyter.widget-view+json": view,
            "application/vnd.stepper.still+json": self._about_still(),
            "image/png": self._still(),  # for readers with no kernel
            "text/plain": repr(self),
        }

    def _keepsakes(self) -> tuple[dict[str, Any], bytes]:
        """For the page to put into the notebook."""
        stored = self._belongings().stored()
        return {"place": self._place, "stored": stored, "about": self._about_still()}, self._still()

    def _about_still(self) -> dict[str, Any]:
        settings = self._session.settings
        return {"lang": settings.lang, "is_upload": isinstance(settings.origin.source, Upload)}

    def _still(self) -> bytes:
        """The step that was asked for, or a telling one. For a quiz, its first question."""
        trace, words, view = (
            self._session.shown,
            Words(self._session.settings.lang),
            self._session.view,
        )
        lesson, slide = (
            lesson_of(trace.algorithm),
            slide_animator(trace, words.lang, STILL_SIZE, view),
        )
        if self._quiz:
            cards = Cards(lesson.animator(lesson.narrator(trace, words), screen(1), view).scene)
            if cards.steps:
                return png(cards.picture(slide, cards.steps[0], "ask"))
        return png(
            slide.pixels(self.step if self.step or self._is_step_chosen else lesson.still(trace))
        )
