"""A run as the player's script takes it: one description, and then frames on request."""

import io
from typing import Any

from PIL import Image

from stepper.draw.animator import Animator, Pixels
from stepper.draw.layout import screen
from stepper.draw.theme import DARK, LIGHT, Theme
from stepper.export.cards import Cards
from stepper.export.highlighting import tokens
from stepper.lessons import lesson_of
from stepper.quiz import ASKERS
from stepper.text import Words
from stepper.trace import Trace


class Reel:
    def __init__(self, trace: Trace, words: Words) -> None:
        self.trace, self.words, self.lesson = trace, words, lesson_of(trace.algorithm)
        self.narrator = self.lesson.narrator(trace, words)
        self._cards: Cards | None = None
        self._files = {source.text: source.file for source in trace.sources}

    def description(self) -> dict[str, Any]:
        trace, words, layout = self.trace, self.words, screen(1)
        codes = {name: code for code, name in enumerate(dict.fromkeys(trace.names))}
        notes = [note for note in (trace.stopped, *trace.data.notes, trace.data.credit) if note]
        return {
            "length": len(trace),
            "points": len(trace.data.X),
            "names": list(codes),
            "name_of_step": [codes[name] for name in trace.names],
            "stops": dict(self.lesson.stops),
            "glides": self.lesson.glides,
            "has_quiz": trace.algorithm in ASKERS,
            "seconds_per_step": self.lesson.seconds_per_step,
            "page": layout.page[2:],
            "regions": {"plot": list(layout.plot), "charts": list(layout.charts)},
            "themes": [_page_colours(LIGHT), _page_colours(DARK)],
            "sources": [
                {"file": file, "lines": tokens(text)} for text, file in self._files.items()
            ],
            "lang": words.lang,
            "labels": words.raw("player.labels"),
            "hint": words(f"{self.lesson.name}.hint"),
            "notes": " ".join(note.say(words) for note in notes),
        }

    def caption(self, step: int) -> dict[str, Any]:
        """The words of a step."""
        caption, source = self.narrator.caption(step), self.trace[step].source
        return {
            "index": step,
            "title": caption.title,
            "counter": self.words("picture.counter", step=step, last=len(self.trace) - 1),
            "narration": caption.narration,
            "pseudocode": caption.pseudocode,
            "lit": caption.lit,
            "source": list(self._files).index(source.text),
            "source_lit": [line - 1 for line in source.lit],
        }

    def frame(
        self, animator: Animator, step: int, t: float | str = 1, focus: int | None = None
    ) -> tuple[dict[str, Any], bytes]:
        """What the page shows with a picture, and the picture. `t` may be a question's stage."""
        if isinstance(t, str):
            cards = self.cards(animator)
            told = self.caption(step) | cards.words(step, t) | {"step": step, "t": t, "handles": []}
            return told, jpeg(cards.picture(animator, step, t))
        frame, picture = self.trace[step], jpeg(animator.pixels(step, t, focus))
        panel, handles = animator.scene.handles(frame)
        return self.caption(step) | {
            "step": step,
            "t": t,
            "why": None if focus is None else self.narrator.why(frame, focus),
            "handles": animator.scene.panels[panel].to_page(handles).round(1).tolist(),
        }, picture

    def cards(self, animator: Animator) -> Cards:
        """Made when the quiz is first switched on."""
        self._cards = self._cards or Cards(animator.scene)
        return self._cards


def jpeg(pixels: Pixels) -> bytes:
    """Several times quicker to write than PNG. Subsampling would smear thin coloured lines."""
    size, file = (pixels.shape[1], pixels.shape[0]), io.BytesIO()
    image = Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1)
    image.save(file, "JPEG", quality=92, subsampling=0)
    return file.getvalue()


def _page_colours(theme: Theme) -> dict[str, str]:
    names = ("paper", "panel", "ink", "soft", "rule", "accent", "lit")
    return {name: getattr(theme, name) for name in names} | {
        "brand": theme.colour(0),
        "good": theme.colour(2),
    }
