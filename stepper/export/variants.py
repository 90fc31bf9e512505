"""Variants of a worksheet that differ from each other."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from stepper.export.papers import Item, paper_for
from stepper.text import InputError, Message, Words
from stepper.trace import Trace

MOST_VARIANTS = len(ascii_uppercase)
MOST_DRAWS = 30  # for one variant
Paper = list[Item]


class Likeness(NamedTuple):
    """How a paper repeats earlier ones, from the worst way to the mildest."""

    is_repeat: bool = False
    has_neighbours_answers: bool = False
    has_earlier_answers: bool = False
    has_neighbours_marks: bool = False
    has_earlier_marks: bool = False
    questions_used: int = 0


def variants_of(runs: Sequence[Trace], count: int, seed: int, words: Words) -> list[Paper]:
    """Up to `count` papers: fewer if no more can be found that ask something different."""
    first = seed * MOST_VARIANTS
    parts = [paper_for(run, first, words) for run in runs]
    for run, part in zip(runs, parts, strict=True):
        if not part:
            raise InputError("quiz.no_questions", lesson=run.algorithm)
    papers, good_enough = [[item for part in parts for item in part]], Likeness()
    for variant in range(first + 1, first + count):
        drawn = []
        for paper in _draws(runs, variant, words):
            drawn.append((_likeness(paper, papers), paper))
            if drawn[-1][0] <= good_enough:
                break
        likeness, paper = min(drawn, key=lambda pair: pair[0], default=(Likeness(True), []))
        if likeness.is_repeat:
            break
        papers.append(paper)
        good_enough = max(good_enough, likeness)  # what a whole search missed is not sought again
    return papers


def shortfalls(papers: Sequence[Paper], wanted: int) -> list[Message]:
    """What the teacher must know before counting on the variants."""
    count, notices = len(papers), []
    if count < wanted:
        notices.append(Message("quiz.few_variants", count=count, wanted=wanted))
    keys = min(len(set(map(key, papers))) for key in (_answers, _marks))
    if keys < count:
        notices.append(Message("quiz.few_keys", count=count, keys=keys))
    return notices


def _draws(runs: Sequence[Trace], variant: int, words: Words) -> Iterator[Paper]:
    """Papers that ask about every run."""
    spares = np.random.default_rng(variant).integers(1, 2**62, MOST_DRAWS - 1).tolist()
    for seed in (variant, *spares):
        if all(parts := [paper_for(run, seed, words) for run in runs]):
            yield [item for part in parts for item in part]


def _likeness(paper: Paper, earlier: Sequence[Paper]) -> Likeness:
    asked, before = _questions(paper), list(map(_questions, earlier))
    return Likeness(
        is_repeat=asked in before,
        has_neighbours_answers=_answers(paper) == _answers(earlier[-1]),
        has_earlier_answers=_answers(paper) in map(_answers, earlier),
        has_neighbours_marks=_marks(paper) == _marks(earlier[-1]),
        has_earlier_marks=_marks(paper) in map(_marks, earlier),
        questions_used=len(asked & set().union(*before)),
    )


def _questions(paper: Paper) -> set[object]:
    return {item.identity for item in paper}


def _answers(paper: Paper) -> tuple[object, ...]:
    return tuple(item.answer for item in paper)


def _marks(paper: Paper) -> tuple[object, ...]:
    return tuple(item.mark for item in paper)
