"""Exercises with one right value, on inputs small enough to quote and to work by hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from stepper.data import load
from stepper.exercises.exercise import (
    Case,
    Exercise,
    Mistake,
    Slips,
    close,
    is_numeric,
    misshapen,
    numbers,
    same,
    stated,
)
from stepper.exercises.slips import way_of
from stepper.step import Points
from stepper.text import Message, apart
from stepper.trace import Trace

ROUNDED = ("rounded 1", "rounded 2", "rounded 3")


@dataclass(frozen=True)
class Formula:
    name: str
    fact: str
    right: Callable[..., Any]  # from X and the parameters
    attempt: Callable[..., Any]  # from some slips, X and the parameters
    slips: Sequence[str]
    inputs: Sequence[tuple[Any, dict[str, Any]]]
    one_by_one: bool = False  # whether the answer is a list whose entries may each have a step
    kind: type = float  # of X, if it is one column

    def exercise(self) -> Exercise:
        cases = [
            Case("", load(X).X, {k: np.array(v) if type(v) is list else v for k, v in p.items()})
            for X, p in self.inputs
        ]
        return Exercise(
            self.name,
            cases,
            lambda case: {self.fact: self._right(case)},
            self._first_mistake,
            self.slips,
            self._reproduces,
            [(parameter,) for parameter in cases[0].offered],
            self._as_given,
        )

    def _as_given(self, X: Points) -> Any:
        return X if np.ndim(self.inputs[0][0]) == 2 else X[:, 0].astype(self.kind)

    def _right(self, case: Case) -> Points:
        return numbers(self.right(self._as_given(case.X), **case.offered))

    def _yours(self, theirs: Trace, shape: tuple[int, ...]) -> tuple[list[int], Points | None]:
        """Their answer, and the step of each of its entries or else of the whole."""
        states = dict(stated(theirs, self.fact, shape))
        if not states:
            return [], None
        if self.one_by_one and all(value.size == 1 for value in states.values()):
            return list(states), np.hstack([value.ravel() for value in states.values()])
        return [max(states)], states[max(states)]

    def _first_mistake(self, theirs: Trace, case: Case) -> Mistake | None:
        right, rule = self._right(case), Message(f"check.rules.{self.name}")
        steps, yours = self._yours(theirs, right.shape)
        if yours is None:
            return misshapen(theirs, self.fact, right.shape[self.one_by_one :])
        if self.one_by_one and yours.ndim == 1 and len(yours) != len(right):
            count = Message("check.count", fact=self.fact, right=len(right), yours=len(yours))
            return Mistake(len(theirs) - 1, count, rule=rule)
        if yours.shape != right.shape or not is_numeric(theirs[steps[-1]][self.fact]):
            return misshapen(theirs, self.fact, right.shape)
        for place in np.argwhere(~close(yours, right)).tolist():
            texts = apart(*(float(side[tuple(place)]) for side in (right, yours)))
            entry = f"{self.fact}{place or ''}"
            said = Message("check.value", entry=entry, right=texts[0], yours=texts[1])
            return Mistake(steps[place[0] if len(steps) > 1 else 0], said, rule=rule)
        return None

    def _reproduces(self, theirs: Trace, case: Case, slips: Slips) -> bool:
        slipped = numbers(self.attempt(slips, self._as_given(case.X), **case.offered))
        if "zero" in slips:
            slipped = np.zeros_like(slipped)
        if places := way_of("rounded", slips):
            slipped = slipped.round(int(places))
        yours = self._yours(theirs, slipped.shape)[1]
        return yours is not None and same(yours, slipped)
