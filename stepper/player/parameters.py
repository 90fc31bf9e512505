"""The parameters that a student has chosen, each for as much as it holds for.

K holds for any data, but ε only in the units that it was set in, and placed centroids only for
their K. Such a value is pinned to what it depends on: it lapses when that changes, and returns
when that is set back.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from stepper.lessons.lesson import Lesson, Params

PINNED = "given"  # stands in a menu for a value that is not among its choices

Scope = Mapping[str, Any]  # what tells this data's ROWS, and its UNITS, from others


class Pin(NamedTuple):
    name: str
    context: tuple[Any, ...]
    value: Any
    is_on: bool = True  # off while a choice by name is made in its place


@dataclass(frozen=True, eq=False)
class Parameters:
    lesson: Lesson
    free: Params = field(default_factory=dict)
    pins: tuple[Pin, ...] = ()

    def on(self, scope: Scope) -> dict[str, Any]:
        """What to run the lesson with. It chooses the rest."""
        pins = (self.pin(name, scope) for name in self.lesson.ties)
        return {**self.free, **{pin.name: pin.value for pin in pins if pin and pin.is_on}}

    def pin(self, name: str, scope: Scope) -> Pin | None:
        place = name, self._context(name, scope)
        return next((pin for pin in self.pins if pin[:2] == place), None)

    def setting(self, values: Params, scope: Scope) -> Self:
        """Free values go first, since a pin may depend on them."""
        result = self
        for name in sorted(values, key=lambda name: bool(self.lesson.ties_of(name, values[name]))):
            result = result._setting(name, values[name], scope)
        return result

    def holding(self, used: Params, scope: Scope) -> Self:
        """With the defaults that suit this data pinned, so that one control moves no other."""
        return self.setting({n: v for n, v in used.items() if self.lesson.ties_of(n, v)}, scope)

    def without(self, name: str) -> Self:
        return replace(self, free={n: value for n, value in self.free.items() if n != name})

    def _setting(self, name: str, value: Any, scope: Scope) -> Self:
        old = self.pin(name, scope)
        others = tuple(pin for pin in self.pins if pin is not old)
        if self.lesson.ties_of(name, value):
            return replace(self, pins=(*others, Pin(name, self._context(name, scope), value)))
        if old and value == PINNED:
            return replace(self, pins=(*others, old._replace(is_on=True)))
        pins = (*others, old._replace(is_on=False)) if old else others
        return replace(self, free={**self.free, name: value}, pins=pins)

    def _context(self, name: str, scope: Scope) -> tuple[Any, ...]:
        def state_of(tie: str) -> Any:
            pin = tie in self.lesson.ties and self.pin(tie, scope)
            return PINNED if pin and pin.is_on else self.free.get(tie)

        ties = self.lesson.ties.get(name, ())
        return tuple(scope[tie] if tie in scope else state_of(tie) for tie in ties)
