"""A run as the player's script takes it: one description, and then frames on request."""

import io
from functools import lru_cache
from typing import Any

from PIL import Image
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Operator, String

from stepper.draw.animator import Animator, Pixels
from stepper.draw.layout import screen
from stepper.draw.theme import DARK, LIGHT, Theme
from stepper.lessons import lesson_of
from stepper.quiz import ASKERS, Question, questions
from stepper.text import Caption, Words
from stepper.trace import Trace

_TOKEN_KINDS = {String.Doc: "comment", Comment: "comment", String: "string"}
_TOKEN_KINDS |= {Keyword: "keyword", Operator.Word: "keyword"}


class Reel:
    def __init__(self, trace: Trace, words: Words) -> None:
        self.trace, self.words, self.lesson = trace, words, lesson_of(trace.algorithm)
        self.narrator = self.lesson.narrator(trace, words)
        self._questions: dict[int, Question] | None = None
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
                {"file": file, "lines": _tokens(text)} for text, file in self._files.items()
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
            told = self.caption(step) | self.asking(animator, step, t)
            return told | {"step": step, "t": t, "handles": []}, jpeg(self.card(animator, step, t))
        frame, picture = self.trace[step], jpeg(animator.pixels(step, t, focus))
        panel, handles = animator.scene.handles(frame)
        return self.caption(step) | {
            "step": step,
            "t": t,
            "why": None if focus is None else self.narrator.why(frame, focus),
            "handles": animator.scene.panels[panel].to_page(handles).round(1).tolist(),
        }, picture

    def questions(self, animator: Animator) -> dict[int, Question]:
        """By step. The animator must have the player's layout, in which they are judged fair."""
        if self._questions is None:
            self._questions = {question.step: question for question in questions(animator.scene)}
        return self._questions

    def asking(self, animator: Animator, step: int, stage: str) -> dict[str, Any]:
        """The words of a question at the stage "ask" or "answer", and how to mark it."""
        asked, plot = self.questions(animator), animator.scene.plot
        question, number = asked[step], list(asked).index(step) + 1
        marking: dict[str, Any] = {"answer": question.answer}
        if move := question.move:
            marking = {
                "start": plot.to_page(move.start).round(1).tolist(),
                "place": plot.to_page(move.end).round(1).tolist(),
                "tolerance": float(move.slack[0] * plot.per_unit[0]),
                "weights": [1, int(animator.scene.plane.d > 1)],
                "box": [plot.area[:2], (plot.area.right, plot.area.bottom)],
            }
        how = self.words("quiz.choose" if question.options else "quiz.click")
        return {
            "title": self.words("quiz.title", number=number, count=len(asked)),
            "narration": question.explanation if stage == "answer" else how,
            "question": {"prompt": question.prompt, "options": question.options} | marking,
        }

    def card(self, animator: Animator, step: int, stage: str) -> Pixels:
        question, title = (
            self.questions(animator)[step],
            self.asking(animator, step, stage)["title"],
        )
        caption = Caption(title, question.prompt, tuple(question.options), None)
        return animator.card(step, lambda scene: question.draw(scene, stage == "answer"), caption)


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


@lru_cache(maxsize=16)
def _tokens(text: str) -> list[list[list[str]]]:
    """For each line of source, its [kind, text] pieces."""
    lines: list[list[list[str]]] = [[]]
    for token, piece in PythonLexer(stripnl=False).get_tokens(text):
        kind = next((_TOKEN_KINDS[t] for t in token.split()[::-1] if t in _TOKEN_KINDS), "")
        for i, part in enumerate(piece.split("\n")):
            if i:
                lines.append([])
            if lines[-1] and lines[-1][-1][0] == kind:
                lines[-1][-1][1] += part
            elif part:
                lines[-1].append([kind, part])
    return lines[:-1]
