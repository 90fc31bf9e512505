"""A player's settings through time: each action makes new ones, and Undo is the list of them."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from stepper.data import load
from stepper.draw.plane import View
from stepper.lessons import lesson_of
from stepper.lessons.lesson import Params
from stepper.player.drawing import MOST_POINTS, NO_POINTS, Sheet
from stepper.player.parameters import Parameters, Scope
from stepper.player.runs import Runs
from stepper.player.settings import Settings
from stepper.player.shelf import Shelf
from stepper.text import Message
from stepper.trace import Trace

MOST_UNDONE = 100


class Moment(NamedTuple):
    settings: Settings
    ran: Settings  # the same, or if they give no run, the last that did
    gesture: Hashable = None  # all the moves of one drag are undone together


class Refused(Exception):
    """A change that was not made, since the lesson cannot run with it."""

    def __init__(self, problem: Message | None) -> None:
        self.problem = problem


class Session:
    def __init__(self, trace: Trace, lang: str, view: View) -> None:
        self.opening = settings = Settings.of(trace, lang, view)
        self.lesson, self.runs = lesson_of(trace.algorithm), Runs(trace, settings)
        self._unnamed = set(self.lesson.implied) - trace.given
        self._past: list[Moment] = []
        self._future: list[Moment] = []
        self._enter(Moment(settings, settings))

    @property
    def settings(self) -> Settings:
        """As the controls have them."""
        return self._now.settings

    @property
    def shown(self) -> Trace:
        """What the picture is of."""
        return self.outcome.sketch or self.trace

    @property
    def view(self) -> View:
        return self.settings.view_of(self.shown.data.columns)

    @property
    def ran_on(self) -> Scope:
        return self._now.ran.scope(load(self.trace.data))

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def change(self, settings: Settings, gesture: Hashable = None) -> None:
        """These stand even if they give no run, as a file may need several changes to load."""
        before = self._now
        self._enter(Moment(settings, before.ran, gesture))
        if gesture is None or gesture != before.gesture:
            self._past = [*self._past[1 - MOST_UNDONE :], before]
        self._future = []

    def set(self, values: Params, gesture: Hashable = None) -> None:
        """Change parameters. A run that works is never given up for one that does not."""
        settings = replace(self.settings, parameters=self._parameters(values))
        if self.outcome.trace and not (tried := self.runs.outcome(settings)).trace:
            raise Refused(tried.problem)
        self.change(settings, gesture)

    def drag(self, values: Params, gesture: Hashable) -> None:
        """A drag is on the picture, whatever data the controls ask for."""
        if not self.outcome.trace:
            ran = self._now.ran
            shelf = {**self.settings.shelf, ran.source: ran.shelf[ran.source]}
            self.change(replace(ran, shelf=shelf, lang=self.settings.lang), gesture)
        self.set(values, gesture)

    def stock(self, shelf: Shelf) -> None:
        """Add to the menu. It is no change to undo."""
        settings = replace(self.settings, shelf={**self.settings.shelf, **shelf})
        self._enter(self._now._replace(settings=settings))

    def start_drawing(self) -> None:
        """Go on with the chosen drawing, or start from the points in view, or from none."""
        if self.settings.sheet:
            return
        settings, used = replace(self.settings, standardise=False), self.trace.params
        if settings.sheet:
            self.change(settings)
            return
        data = load(self.trace.data)
        if len(data.columns) == 2 and len(data) <= MOST_POINTS:
            sheet = Sheet.around(data)
        else:
            data = load("blobs")
            sheet = replace(Sheet.around(data), points=NO_POINTS)
            used = self.lesson.settle(data, **self.lesson.carried_over(used))
        settings = settings.adding(sheet)
        scope = settings.scope(data)
        self.change(replace(settings, parameters=settings.parameters.holding(used, scope)))

    def redraw(self, sheet: Sheet, gesture: Hashable = None) -> None:
        """ε and the like stay as they are, and so does a chosen point, unless it is erased."""
        (data, trace, *_), settings = self.outcome, self.settings.reading(sheet)
        parameters, scope = settings.parameters, self.settings.scope(data)
        if data and trace and len(sheet.points):
            kept, asked = dict(self.lesson.on_other_rows(trace.params)), parameters.on(scope)
            for name in asked.keys() & self.lesson.points:
                rows = np.flatnonzero((sheet.points == data.X[asked[name]]).all(axis=1))
                if len(rows):
                    kept[name] = int(rows[0])
            parameters = parameters.holding(kept, settings.scope(self.runs.data(settings.origin)))
        self.change(replace(settings, parameters=parameters), gesture)

    def _parameters(self, values: Params) -> Parameters:
        settings, data, trace = self.settings, self.outcome.data, self.outcome.trace
        scope = settings.scope(data)
        parameters = settings.parameters.holding(trace.params if trace else {}, scope)
        parameters = parameters.setting(values, scope)
        for name in self._unnamed & values.keys():
            if trace and self._is_default(name, values[name], parameters.on(scope)):
                parameters = parameters.without(name)  # as it was before the control was touched
        return parameters

    def _is_default(self, name: str, value: Any, params: Params) -> bool:
        others = {other: params[other] for other in params if other != name}
        default = self.lesson.settle(load(self.trace.data), **others)[name]
        return type(default) is type(value) and bool(default == value)

    def _travel(self, to: list[Moment], away: list[Moment]) -> None:
        if to:
            away.append(self._now)
            self._enter(to.pop()._replace(gesture=None))

    def _enter(self, moment: Moment) -> None:
        self.outcome = self.runs.outcome(moment.settings)
        self._now: Moment = moment._replace(ran=moment.settings) if self.outcome.trace else moment
        self.trace: Trace = self.outcome.trace or self.runs.outcome(moment.ran).trace or self.trace
