"""Predict, then reveal: questions about what a run is going to do next."""

from stepper.quiz.asking import ASKERS, questions
from stepper.quiz.question import Question

__all__ = ["ASKERS", "Question", "questions"]
