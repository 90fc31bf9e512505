"""Turns the page's messages into actions, and then shows the page what has become of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from stepper.data.files import MAX_MEGABYTES
from stepper.draw.scene import Scene
from stepper.export.saving import FORMATS
from stepper.player import exporting
from stepper.player.drawing import MOST_POINTS, NO_POINTS, Sheet, Stroke
from stepper.player.exporting import Report
from stepper.player.form import Form
from stepper.player.frame_server import FrameServer, Packet, Send
from stepper.player.runs import explained
from stepper.player.session import Refused, Session
from stepper.player.shelf import Upload
from stepper.player.table import TablePanel
from stepper.step import Points
from stepper.text import InputError, Message, Words
from stepper.trace import Frame


class Controller:
    def __init__(
        self, session: Session, send: Send, step: int, keepsakes: Callable[[], tuple[Packet, bytes]]
    ) -> None:
        self._session, self._send, self._keepsakes = session, send, keepsakes
        self.frames, self._form = FrameServer(send, step), Form(session)
        self._table = TablePanel(session)
        # The rest is how the student is working, and no part of what they have chosen.
        self._tool: str | None = None
        self._upload: Upload | None = None
        self._stroke: tuple[Any, Stroke] | None = None
        self._grip: tuple[Any, Scene, Frame] | None = None
        self._report: Report | None = None
        # While it is above 0, the notebook may lack the latest still and drawings.
        self._revision = int(session.settings is not session.opening)
        self._show()

    def receive(self, message: Packet, buffers: Sequence[memoryview] = ()) -> None:
        kind, reply = message["type"], {"view": message.get("view")}
        if action := getattr(self, f"_on_{kind}", None):
            problem = self._act(action, message | {"buffers": buffers})
            self._send_form(reply | {"served": True}, problem)
            return
        try:
            if kind == "hello":
                self._send_form(reply, None)
            if kind == "keep":
                kept, still = self._keepsakes()
                self._send(reply | kept | {"type": "keep"}, [still])
            self.frames.receive(message)
        except Exception as error:
            failure = {"type": "failed", "batch": message.get("batch")}
            self._send(reply | failure | {"text": explained(error).say(self._words)}, [])

    @property
    def _words(self) -> Words:
        return Words(self._session.settings.lang, "player")

    @property
    def _drawn(self) -> list[int]:
        return self.frames.reel.narrator.columns_drawn

    def _act(self, action: Callable[[Packet], None], message: Packet) -> Message | None:
        before, report = self._session.settings, self._report
        try:
            action(message)
            if message["type"] != "drag":
                self._show()
        except Refused as refusal:
            return Message("player.refused", problem=refusal.problem or "")
        except Exception as error:
            return explained(error)
        finally:
            self._tool = self._tool if self._session.settings.sheet else None
            if self._session.settings is not before:
                self._revision += 1
                self._report = None if self._report is report else self._report
        return None

    def _show(self, start: int | None = None, held: Mapping[str, Points] | None = None) -> None:
        shown = self._session.shown
        self.frames.show(shown, self._words, self._session.view, start and start % len(shown), held)

    def _on_set(self, message: Packet) -> None:
        self._form.enter(message["name"], message["value"], message.get("gesture"), self._drawn)

    def _on_undo(self, message: Packet) -> None:
        self._session.undo()

    def _on_redo(self, message: Packet) -> None:
        self._session.redo()

    def _on_drag(self, message: Packet) -> None:
        """Every move of one drag starts from the picture on which it began, with the same axes."""
        if not self._grip or self._grip[0] != message["gesture"]:
            self._grip = message["gesture"], *self.frames.picture_at(message["step"])
        gesture, scene, frame = self._grip
        name, handles = scene.handles(frame)
        if message["handle"] >= len(handles):
            return  # it was taken hold of in a picture that has since been replaced
        panel = scene.panels[name]
        change = scene.dragged(frame, message["handle"], panel.from_page(message["place"]))
        if isinstance(change, int):
            self.frames.seek(change, message["view"])
        else:
            self._session.drag(change, gesture)
            self._show(0 if self._session.lesson.drag_restarts else None, {name: panel.limits})

    def _on_drop(self, message: Packet) -> None:
        self._grip = None

    def _on_draw(self, message: Packet) -> None:
        """`value` is the tool to take up, or None to put it down."""
        if message["value"]:
            self._session.start_drawing()
            self._show(-1)
        self._tool = message["value"]

    def _on_stroke(self, message: Packet) -> None:
        if not (self._tool and (sheet := self._session.settings.sheet)):
            return
        if not self._stroke or self._stroke[0] != message["gesture"]:
            self._stroke = message["gesture"], Stroke(self._tool, sheet)
        plot, (gesture, stroke) = self.frames.plot, self._stroke
        self._redraw(stroke.along(plot.from_page(message["places"]), plot.per_unit), gesture)

    def _on_clear(self, message: Packet) -> None:
        if sheet := self._session.settings.sheet:
            self._redraw(replace(sheet, points=NO_POINTS))

    def _redraw(self, sheet: Sheet, gesture: Any = None) -> None:
        self._session.redraw(sheet, gesture)
        self._show(-1)

    def _on_upload(self, part: Packet) -> None:
        """A file comes in parts. Those after one that has failed are dropped."""
        upload, self._upload = Upload(part["name"]) if part["first"] else self._upload, None
        if part["size"] > MAX_MEGABYTES * 10**6:
            raise InputError("file.too_large", file=part["name"], megabytes=MAX_MEGABYTES)
        try:
            if upload is None:
                raise InputError("player.cut_off", file=part["name"])
            with upload.path.open("ab") as file:
                file.write(part["buffers"][0])
        except OSError as error:
            raise InputError("file.unreadable", file=part["name"], reason=error.strerror) from None
        if part["last"]:
            self._session.change(self._session.settings.adding(upload))
            self._table.is_open = True
        else:
            self._upload = upload

    def _on_open_table(self, message: Packet) -> None:
        self._table.is_open = message["value"]

    def _on_table(self, message: Packet) -> None:
        if "column" in message:
            self._session.change(self._table.with_role(message["column"], message["value"]))
        else:
            self._session.change(self._table.with_option(message["option"], message["value"]))

    def _on_code(self, message: Packet) -> None:
        step = min(message["step"], len(self._session.trace) - 1)
        self._hand_out(exporting.code_of(self._session, step, self._words), message)

    def _on_export(self, message: Packet) -> None:
        def progress(done: int, total: int, notice: str) -> None:
            if 100 * done // total > 100 * (done - 1) // total:
                self._send({"type": "progress", "view": message["view"], "share": done / total}, [])

        on_screen = {name: value for name, value in message["screen"].items() if value is not None}
        report = exporting.export(
            self._session, message["suffix"], on_screen, self._words, progress
        )
        self._hand_out(report, message)

    def _on_save(self, message: Packet) -> None:
        if sheet := self._session.settings.sheet:
            self._hand_out(exporting.save_drawing(sheet, self._words), message)

    def _hand_out(self, report: Report, message: Packet) -> None:
        self._report = report
        if path := report.offered:
            offer = {"type": "file", "view": message["view"], "name": path.name}
            self._send(offer, [path.read_bytes()])

    def _send_form(self, packet: Packet, problem: Message | None) -> None:
        session, words, outcome = self._session, self._words, self._session.outcome
        sheet, report = session.settings.sheet, self._report
        failed = problem is not None
        if not failed and outcome.problem and not outcome.sketch:
            problem = Message("player.pending", problem=outcome.problem)
        advice = session.shown.caution
        tool, count = self._tool, len(sheet.points) if sheet else 0
        hint = "full" if count == MOST_POINTS and tool == "add" else f"{tool or 'add'}_hint"
        form = {
            "lang": words.lang,
            "labels": words.raw("player.buttons"),
            "fields": self._form.fields(words, self._drawn),
            "problem": problem.say(words) if problem else "",
            "failed": failed,
            "advice": advice.say(words) if advice else "",
            "can": {
                "undo": session.can_undo,
                "redo": session.can_redo,
                "draw": session.lesson.name != "compare",
                "clear": count > 0,
                "export": not outcome.sketch,
            },
            "tool": tool,
            "tool_hint": words(f"player.draw.{hint}", count=count),
            "table": self._table.described(words),
            "formats": list(FORMATS),
            "report": report and {"text": report.text.strip(), "code": report.code},
            "revision": self._revision,
        }
        self._send(packet | {"type": "form", "form": form}, [])
