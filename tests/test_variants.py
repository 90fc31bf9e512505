"""A worksheet's variants differ, or the teacher is told."""

import re

import numpy as np
import pytest

import stepper
from stepper.cli import main
from stepper.export.papers import paper_for
from stepper.export.variants import shortfalls, variants_of
from stepper.quiz import ASKERS, questions
from stepper.text import Words
from tests.test_quiz import scene_of, text_of

WORDS = Words("en")
EIGHT = [(0, 0), (1, 0), (5, 0), (5, 1.6), (0, 7), (2.5, 7), (14, 3), (14, 6.4)]


def test_a_small_table_gives_each_of_its_questions_once_and_says_so(tmp_path, capsys):
    (table := tmp_path / "a.csv").write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in EIGHT))
    scene = scene_of(stepper.record("hierarchical", EIGHT))
    possible = len({q.step for seed in range(20) for q in questions(scene, seed)})
    assert possible > 2
    line = ["worksheet", "hierarchical", "--variants", "10", "--data", str(table)]
    assert main([*line, "-o", str(tmp_path / "q.pdf")]) == 0
    notice = f"has {possible} variants, not 10"
    assert notice in capsys.readouterr().err
    sheets, keys = text_of(tmp_path / "q.pdf"), text_of(tmp_path / "q-key.pdf")
    assert len(sheets) == len({re.sub("Variant.", "", key) for key in keys}) == possible
    assert ["".join(notice.split()) in pages[0] for pages in (sheets, keys)] == [False, True]


def test_level_sets_on_bimodal_does_not_always_have_two_pieces():
    papers = variants_of([stepper.record("level-sets", "bimodal")], 3, 1, WORDS)
    assert len({tuple(q.options[q.answer] for _, q in paper) for paper in papers}) == 3
    assert shortfalls(papers, 3) == []


def test_with_two_possible_answers_neighbours_differ_and_the_teacher_is_told():
    papers = variants_of([stepper.record("valley")], 6, 0, WORDS)
    assert np.diff([question.answer for [(_, question)] in papers]).all()
    [notice] = shortfalls(papers, 6)
    assert "6 variants have only 2 sets of answers" in str(notice)


@pytest.mark.parametrize("lesson", ASKERS)
@pytest.mark.parametrize("is_own", [False, True])
def test_no_two_variants_ask_the_same(lesson, is_own):
    data = stepper.load("blobs", n=40, seed=2)
    papers = variants_of([stepper.record(lesson, data.X if is_own else data)], 4, 1, WORDS)
    asked = {
        frozenset((run.data.X.tobytes(), q.prompt, q.explanation) for run, q in paper)
        for paper in papers
    }
    assert len(asked) == len(papers) >= (1 if is_own else 4)
    assert any("not 4" in str(notice) for notice in shortfalls(papers, 4)) == (len(papers) < 4)


@pytest.mark.parametrize("lesson", ["kmeans", "gmm"])
def test_each_new_start_is_a_single_one(lesson):
    paper = paper_for(stepper.record(lesson, stepper.load("blobs", n=40).X), 1, WORDS)
    assert {run.params.get("n_init", 1) for run, _ in paper} == {1}
    assert len({run.params["seed"] for run, _ in paper}) == len(paper) > 1
