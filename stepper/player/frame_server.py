"""Draws the frames that the page asks for, and finds what lies under its pointer."""

import hashlib
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

import numpy as np

from stepper.draw.animator import Animator
from stepper.draw.layout import screen
from stepper.draw.panel import Panel
from stepper.draw.plane import View
from stepper.draw.scene import Scene
from stepper.draw.theme import DARK, FONTS, LIGHT
from stepper.export.reel import Reel
from stepper.step import Points
from stepper.text import Caption, Words
from stepper.trace import Frame, Trace

BATCH_SECONDS = 0.03  # a batch is cut short after this, so that a seek never waits long
KEPT_ANIMATORS = 4  # across all players: each holds megabytes of pixels, and is quick to remake
WIDTHS = (200, 2400)

Packet = dict[str, Any]
Send = Callable[[Packet, list[bytes]], None]
_animators: OrderedDict[tuple[int, int, bool], Animator] = OrderedDict()
_run_ids = count()


class FrameServer:
    def __init__(self, send: Send, step: int) -> None:
        self._send = send
        self.step = step  # where the page last came to rest
        self._look: Packet | None = None
        self._run = self._data_changes = -1
        self._quiz: Packet | None = (
            None  # as the page last reported it, for a view that comes later
        )
        self._fresh = True  # until a view has shown it
        self._reel: Reel | None = None
        self._hurried: tuple[int, Caption] | None = None
        self._showing: tuple[Trace, str, View] | None = None
        self._held: Mapping[str, Points] | None = None

    def show(
        self,
        trace: Trace,
        words: Words,
        view: View,
        start: int | None = None,
        held: Mapping[str, Points] | None = None,
    ) -> None:
        """Switch to this run: at `start`, or else at the same step, or at the end if it was.

        `held` is the axes of a panel on which something is being dragged.
        """
        if self._showing == (showing := (trace, words.lang, view)) and not (held or self._held):
            return
        self._showing = showing
        self.close()
        before, self._reel = self._reel, Reel(trace, words)
        self._run, self._view, self._held = next(_run_ids), view, held
        if before is None or before.trace.data is not trace.data:
            self._data_changes += 1
            self._look = self._look and self._look | {"focus": None}
        if before is not None:
            was_at_end = self.step == len(before.trace) - 1
            stay = len(trace) - 1 if was_at_end else min(self.step, len(trace) - 1)
            self.step = stay if start is None else start
        if self._look:
            self._send_run({"start": start, "dragged": bool(held)})

    def seek(self, step: int, view: str | None = None) -> None:
        """Send one view of the player, or all, to a step."""
        self.step = step
        self._send({"type": "seek", "step": step, "view": view}, [])

    def close(self) -> None:
        for key in [key for key in _animators if key[0] == self._run]:
            del _animators[key]

    def receive(self, message: Packet) -> None:
        kind, reply = message["type"], {"view": message.get("view")}
        self._look = message.get("look", self._look)
        if kind == "font":
            self._send({"type": "font"}, [(FONTS / "Pretendard-Regular.otf").read_bytes()])
        elif kind == "hello":
            self._send_run(reply | {"start": self.step, "fresh": self._fresh, "quiz": self._quiz})
            self._fresh = False
        elif kind == "at":
            self.step = min(message["step"], len(self.reel.trace) - 1)
            self._quiz = message["quiz"]
            self._finish_caption()
        elif kind == "frames":
            names = message["names"] if message["run"] == self._run else []
            self._send_frames(reply | {"type": "frames", "batch": message["batch"]}, names)
        elif kind == "questions":
            steps = self.reel.cards(self._animator()).steps
            self._send(reply | {"type": "questions", "of_run": self._run, "steps": steps}, [])
        elif kind == "pick":
            scene, frame = self.picture_at(message["step"])
            point = scene.point_at(frame, message["place"])
            self._send(reply | {"type": "picked", "point": point}, [])

    def picture_at(self, step: int) -> tuple[Scene, Frame]:
        """The scene with this step's charts set up, as they are once it has been drawn."""
        animator = self._animator()
        frame = animator.trace[min(step, len(animator.trace) - 1)]
        animator.pixels(frame.index)
        return animator.scene, frame

    @property
    def plot(self) -> Panel:
        return self._animator().scene.plot

    @property
    def reel(self) -> Reel:
        assert self._reel is not None
        return self._reel

    def _send_run(self, packet: Packet) -> None:
        run = self.reel.description() | {"id": self._run}
        run |= {"data": self._data_changes, "trace": _fingerprint(self.reel.trace)}
        with self.reel.narrator.hurried():
            self._send_frames(packet | {"type": "run", "run": run}, [[self.step, 1]])
            self._hurried = self.step, self.reel.narrator.caption(self.step)

    def _finish_caption(self) -> None:
        """A run's first frame does not wait for its fullest words, which follow once it rests."""
        if self._hurried:
            (step, told), self._hurried = self._hurried, None
            if self.reel.narrator.caption(step) != told:
                self._send_frames({"type": "frames", "replace": True}, [[step, 1]])

    def _send_frames(self, packet: Packet, names: list[list[Any]]) -> None:
        assert self._look is not None
        frames, images, deadline = [], [], time.perf_counter() + BATCH_SECONDS
        for step, t in names:
            frame, image = self.reel.frame(self._animator(), step, t, self._look["focus"])
            frames.append(frame)
            images.append(image)
            if time.perf_counter() > deadline:
                break
        self._send(packet | {"of_run": self._run, "look": self._look, "frames": frames}, images)

    def _animator(self) -> Animator:
        assert self._look is not None
        width, dark = int(np.clip(self._look["width"], *WIDTHS)), self._look["dark"]
        key, reel = (self._run, width, dark), self.reel
        if key not in _animators:
            layout, theme = screen(width / screen(1).plot.width), DARK if dark else LIGHT
            _animators[key] = reel.lesson.animator(
                reel.narrator, layout, self._view, theme=theme, held=self._held
            )
        _animators.move_to_end(key)
        if len(_animators) > KEPT_ANIMATORS:
            _animators.popitem(last=False)
        return _animators[key]


def _fingerprint(trace: Trace) -> str:
    """The same for the same run, so that the page knows which questions it has already asked."""
    sample = trace.data.X.flat[:: trace.data.X.size // 10_000 + 1]
    return hashlib.sha256(sample.tobytes() + repr(trace.params).encode()).hexdigest()[:16]
