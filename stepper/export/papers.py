"""Which questions go on a worksheet."""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from stepper.data import load
from stepper.data.shapes import SHAPES
from stepper.draw.layout import screen
from stepper.lessons import lesson_of, record
from stepper.quiz import Question, questions
from stepper.text import InputError, Words
from stepper.trace import Trace

MOST_TRIES = 30


class Item(NamedTuple):
    trace: Trace
    question: Question

    @property
    def identity(self) -> tuple[bytes, str, str]:
        """Equal for the same question about the same points, whichever options it offers."""
        return (
            sha256(self.trace.data.X.tobytes()).digest(),
            self.question.prompt,
            self.question.explanation,
        )

    @property
    def answer(self) -> str:
        """In words, and not by its letter."""
        question = self.question
        return question.options[question.answer] if question.options else question.explanation

    @property
    def mark(self) -> int | str:
        """What a neighbour would see on the sheet: a letter, or a cross."""
        return self.question.answer if self.question.options else self.answer


def paper_for(run: Trace, seed: int, words: Words) -> list[Item]:
    """The kinds of question that the player asks of this run, in the same order.

    On paper a later picture would answer an earlier question, so each has a run of its own.
    A run that cannot be varied gives only questions that keep each other's secrets, and these
    are shuffled at any seed but 0.
    """
    rng, asked = np.random.default_rng(seed), _items(run, seed, words)
    if not asked:
        return []
    paper = asked[: int(seed == 0)]
    others = (_items(other, seed, words) for other in _variations(run, rng))
    for _, wanted in asked[len(paper) :]:
        alike = ([item for item in items if item.question.kind == wanted.kind] for items in others)
        for some in islice(filter(None, alike), 1):
            # A rarer answer is likelier, so that no one guess does well.
            used = Counter(seen for item in paper for seen in (item.answer, item.mark))
            weights = np.array([0.2 ** max(used[item.answer], used[item.mark]) for item in some])
            paper.append(some[rng.choice(len(some), p=weights / weights.sum())])
    if any(item.trace is not run for item in paper):
        return paper
    telling = [item for item in asked if item.question.tells_others]
    paper = [
        item
        for item in asked
        if not item.question.tells_others or item is telling[seed % len(telling)]
    ]
    return [paper[place] for place in rng.permutation(len(paper))] if seed else paper


def _items(run: Trace, seed: int, words: Words) -> list[Item]:
    lesson = lesson_of(run.algorithm)
    scene = lesson.animator(lesson.narrator(run, words), screen(1)).scene
    return [Item(run, question) for question in questions(scene, seed)]


def _variations(run: Trace, rng: Generator) -> Iterator[Trace]:
    """New points if the data is a bundled shape, and new starts or ends where the run has them."""
    data, params = load(run.data), dict(run.params)
    origin = data.origin
    is_shape = origin and isinstance(origin.source, str) and origin.source in SHAPES
    is_shape = is_shape and isinstance(params.get("labels", ""), str)
    is_seeded = isinstance(params.get("init"), str)
    params.pop("n_init", None)  # the best of many starts would be much the same run each time
    for _ in range(MOST_TRIES if is_shape or is_seeded or "i" in params else 0):
        seed = int(rng.integers(10**6))
        if origin and is_shape:
            data = load(origin.source, **origin.but(seed=seed).options)
        if is_seeded:
            params["seed"] = seed
        if "i" in params:
            params["i"], params["j"] = sorted(rng.choice(len(data), 2, replace=False).tolist())
        try:
            yield record(run.algorithm, data, **params)
        except InputError:  # as when the new points form one cluster, and so have no silhouette
            continue
