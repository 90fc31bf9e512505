"""A run's questions as the player's script takes them."""

from collections.abc import Callable, Container
from typing import Any

from matplotlib.figure import Figure

from stepper.draw.animator import Animator, Pixels
from stepper.draw.scene import Scene
from stepper.quiz import questions
from stepper.quiz.question import Move, Question
from stepper.text import Caption, Words

STAGES = ("ask", "answer")


class Cards:
    """The scene must have the player's layout, in which questions are judged fair."""

    def __init__(self, scene: Scene, among: Container[int] | None = None) -> None:
        """With `among`, only the questions at those steps are kept and counted."""
        self._questions = {q.step: q for q in questions(scene) if among is None or q.step in among}
        self.steps, self._say = list(self._questions), scene.words
        # Not the scene itself, which would keep its pixels alive.
        self._markings = {
            step: {"answer": question.answer}
            if question.move is None
            else _aim(scene, question.move)
            for step, question in self._questions.items()
        }

    def words(self, step: int, stage: str) -> dict[str, Any]:
        """What is said at a stage, and how to mark a guess."""
        question, number = self._questions[step], self.steps.index(step) + 1
        how = self._say("quiz.choose" if question.options else "quiz.click")
        asked = {"prompt": question.prompt, "options": question.options}
        return {
            "title": self._say("quiz.title", number=number, count=len(self.steps)),
            "narration": question.explanation if stage == "answer" else how,
            "question": asked | self._markings[step],
        }

    def picture(self, animator: Animator, step: int, stage: str) -> Pixels:
        return animator.card(step, *self._card(step, stage))

    def figure(self, animator: Animator, step: int, stage: str) -> Figure:
        return animator.card_figure(step, *self._card(step, stage))

    def _card(self, step: int, stage: str) -> tuple[Callable[[Scene], None], Caption]:
        question, title = self._questions[step], self.words(step, stage)["title"]
        said = "   ".join([question.prompt, *question.lettered])
        if stage == "answer":
            said = f"{question.prompt}\n{answer_line(question, self._say)}. {question.explanation}"
        return lambda scene: question.draw(scene, stage == "answer"), Caption(title, said, (), None)


def answer_line(question: Question, say: Words) -> str:
    options = question.lettered
    answer = options[question.answer] if options else say("quiz.worksheet.marked")
    return say("quiz.worksheet.answer", answer=answer)


def _aim(scene: Scene, move: Move) -> dict[str, Any]:
    plot = scene.plot
    return {
        "start": plot.to_page(move.start).round(1).tolist(),
        "place": plot.to_page(move.end).round(1).tolist(),
        "tolerance": float(move.slack[0] * plot.per_unit[0]),
        "weights": [1, int(scene.plane.d > 1)],
        "box": [plot.area[:2], (plot.area.right, plot.area.bottom)],
    }
