"""Several runs on one timeline. A comparison is itself a trace, so it plays and saves like one."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np

from stepper.algorithms.agreement import agreement
from stepper.algorithms.matching import partners, renumbered
from stepper.algorithms.silhouette import silhouette
from stepper.data import Data, load
from stepper.lessons.lesson import Lesson, Params
from stepper.lessons.narrator import Narrator
from stepper.lessons.results import labels_if_any, name_of
from stepper.lessons.scores import MOST_CLUSTERS, from_zero
from stepper.step import Labels, Points, Step, Steps
from stepper.text import Caption, InputError, Words, number, percent
from stepper.trace import Frame, Trace

LETTERS = "ABCD"
MOST_SCORED = 3000  # points; the silhouette of more is taken on an even sample


def side_by_side(X: Points, runs: Sequence[Trace], classes: Any, scenes: Sequence[str]) -> Steps:
    """Step all runs together, each waiting at its end for the others; then compare their labels."""
    labels = [labels_of(run) for run in runs]
    looks = [partners(ours, labels[0]) for ours in labels]
    yield Step("start", at=(0,) * len(runs), looks=tuple(looks), scenes=tuple(scenes))
    for step in range(1, max(map(len, runs))):
        yield Step("step", at=tuple(min(step, len(run) - 1) for run in runs))
    matched = np.array([renumbered(ours, labels[0]) for ours in labels])
    scores = tuple(
        scores_of(run.data.X, ours, classes) for run, ours in zip(runs, labels, strict=True)
    )
    yield Step("compare", disagree=(matched != matched[0]).any(axis=0), scores=scores)


def labels_of(run: Trace) -> Labels:
    if (labels := labels_if_any(run)) is None:
        raise InputError("compare.no_labels", name=name_of(run))
    return labels


def scores_of(X: Points, labels: Labels, classes: Any) -> dict[str, float]:
    """Noise is left out of the silhouette and the ARI. NaN where one has no meaning."""
    groups, rows = from_zero(labels), slice(None, None, len(X) // MOST_SCORED + 1)
    scores = {
        "clusters": groups.max() + 1,
        "noise": (groups < 0).mean(),
        "silhouette": np.nan,
        "ari": np.nan,
    }
    if 1 <= (sampled := from_zero(groups[rows])).max() < MOST_CLUSTERS:
        scores["silhouette"] = [*silhouette(X[rows], sampled)][-1].facts["mean"]
    if classes is not None and 0 <= groups.max() < MOST_CLUSTERS:
        scores["ari"] = next(agreement(classes, groups)).facts["ari"]
    return scores


def comparison_lesson(lesson_of: Any) -> Lesson:
    """`lesson_of` finds the lesson of each run."""

    def settle(data: Data, runs: Sequence[Trace]) -> dict[str, Any]:
        if any(run.data is data for run in runs):
            return {"runs": tuple(runs)}
        # The player has gone on to other data. If the runs differed in their units, they still do.
        scaled = [load(run.data).is_standardised for run in runs]
        return {
            "runs": tuple(
                again(run, data, is_scaled and not all(scaled))
                for run, is_scaled in zip(runs, scaled, strict=True)
            )
        }

    def again(run: Trace, data: Data, standardise: bool) -> Trace:
        lesson: Lesson = lesson_of(run.algorithm)
        data = data if data.is_standardised else load(data, standardise=standardise)
        return lesson.run(data, lesson.carried_over(run.params))

    def arguments(data: Data, params: Params) -> Params:
        scenes = [lesson_of(run.algorithm).scene for run in params["runs"]]
        return {**params, "classes": data.classes, "scenes": scenes}

    def narrator(trace: Trace, words: Words) -> Narrator:
        tellers = [lesson_of(run.algorithm).narrator(run, words) for run in trace.params["runs"]]
        return ComparisonNarrator(trace, words, tellers)

    scene = "stepper.draw.comparison:ComparisonScene"
    return Lesson(
        "compare",
        side_by_side,
        settle,
        scene,
        narrator,
        arguments=arguments,
        seconds_per_step=0.5,
        needs_coordinates=False,
    )


class ComparisonNarrator(Narrator):
    file = "compare"

    def __init__(self, trace: Trace, words: Words, tellers: Sequence[Narrator]) -> None:
        super().__init__(trace, words)
        self._tellers = dict(zip(LETTERS, tellers, strict=False))

    def describe(self, frame: Frame) -> Caption:
        lines, running = [], []
        for (letter, teller), step in zip(self._tellers.items(), frame["at"], strict=True):
            lines += [f"{letter}: {teller.caption(step).title}", f"  {self._settings(teller)}"]
            if step == frame.index:
                running.append((letter, teller.caption(step).narration))
        if frame.name == "compare":
            count = int(frame["disagree"].sum())
            said = self.say(
                "disagree" if count else "agree", count=count, share=percent(count / len(self.X))
            )
        elif frame.name == "start":
            said = self.say(
                "start", lengths=[len(teller.trace) - 1 for teller in self._tellers.values()]
            )
        else:  # there is room for one story, so it is that of the run that will end soonest
            letter, story = min(running, key=lambda told: len(self._tellers[told[0]].trace))
            said = f"{letter}: {story}"
        lit = 2 * LETTERS.index(letter) if frame.name == "step" else None
        return Caption(self.say("title"), said, tuple(lines), lit)

    def why(self, frame: Frame, point: int) -> str:
        told = []
        for (letter, teller), step in zip(self._tellers.items(), frame["at"], strict=True):
            labels = teller.trace[step].get("labels")
            label = -1 if np.shape(labels) != (len(self.X),) else labels[point]
            told.append(self.say("in_none" if label < 0 else "in_cluster", run=letter, label=label))
        return self.say("why", point=point, places=told)

    def _settings(self, teller: Narrator) -> str:
        """As many of the run's parameters as fit on a line."""
        params = teller.trace.params
        shown = [self.say("standardised")] * load(teller.trace.data).is_standardised + [
            f"{key}={number(value) if isinstance(value, float) else value}"
            for key, value in params.items()
            if isinstance(value, str | int | float)
        ]
        return textwrap.shorten(", ".join(shown), 52, placeholder=" …")
