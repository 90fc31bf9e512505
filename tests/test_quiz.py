"""Each answer is worked out again from the question's own terms, with SciPy and scikit-learn."""

import re

import numpy as np
import pytest
from pypdf import PdfReader
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial import Delaunay
from scipy.stats import multivariate_normal, norm
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score, pairwise_distances, silhouette_samples

import stepper
from stepper.cli import main
from stepper.draw.layout import screen
from stepper.export.papers import paper_for
from stepper.export.reel import Reel
from stepper.lessons import lesson_of
from stepper.quiz import ASKERS, questions
from stepper.text import LANGUAGES, Words
from tests.helpers import AWKWARD, narrator


def scene_of(trace, lang="en"):
    return lesson_of(trace.algorithm).animator(narrator(trace, lang), screen(1)).scene


def clear_winner(values):
    """The index of the least, which no other comes near."""
    least, second = np.sort(values)[:2]
    assert second - least > 0.1 * abs(least)
    return int(np.argmin(values))


def likeliest(trace, X, q):
    chosen = trace[q.step - 1]["centroids"]
    chosen = chosen[-1:] if trace.params["init"] == "previous" else chosen
    return clear_winner(-pairwise_distances(X[q.about["points"]], chosen).min(axis=1))


def nearest(trace, X, q):
    [distances] = pairwise_distances(X[[q.about["point"]]], trace[q.step - 1]["centroids"])
    return list(q.about["centroids"]).index(clear_winner(distances))


def move(trace, X, q):
    return X[trace[q.step - 1]["labels"] == q.about["centroid"]].mean(axis=0)


def role(trace, X, q):
    fit, point = DBSCAN(**trace.params).fit(X), q.about["point"]
    assert np.abs(pairwise_distances(X[[point]], X) / fit.eps - 1).min() > 0.05
    return 0 if point in fit.core_sample_indices_ else 1 if fit.labels_[point] >= 0 else 2


def shift(trace, X, q):
    [gaps] = pairwise_distances([trace[q.step - 1]["place"]], X) / trace.params["bandwidth"]
    return np.average(X, 0, gaps <= 1 if trace.params["kernel"] == "flat" else norm.pdf(gaps))


def merge(trace, X, q):
    tree, labels = linkage(X, trace.params["linkage"]), q.about["labels"]
    tree[:, 2] = np.arange(len(tree))  # cut_tree goes by height, which centroid linkage inverts
    before, after = (cut_tree(tree, len(X) - made).ravel() for made in (q.step - 1, q.step))
    assert adjusted_rand_score(before, labels) == 1
    [answer] = [
        i for i, ab in enumerate(q.about["pairs"]) if np.ptp(after[np.isin(labels, ab)]) == 0
    ]
    return answer


def owner(trace, X, q):
    parts = (trace[q.step - 1][name] for name in ("weights", "means", "covariances"))
    x = X[q.about["point"]]
    claims = [w * multivariate_normal(m, c).pdf(x) for w, m, c in zip(*parts, strict=True)]
    return list(q.about["components"]).index(clear_winner(np.negative(claims)))


def density_at(trace, X, Y):
    return norm.pdf(Y[:, None], X, trace[0]["h"]).prod(axis=2).mean(axis=1)


def valley(trace, X, q):
    ground = density_at(trace, X, np.linspace(*X[list(q.about["pair"])], 10))
    water = np.array([min(ground[: t + 1].max(), ground[t:].max()) for t in range(10)])
    pools = np.bincount(np.cumsum(water == ground), water - ground)
    assert abs(pools.max() / water.sum() - 0.1) > 0.03
    return int(pools.max() / water.sum() <= 0.1)


def pieces(trace, X, q):
    joined = np.zeros((len(X), len(X)))
    if trace.params["graph"] == "pairs" or X.shape[1] == 1:
        joined[tuple(trace[-1]["edges"].T)] = 1
    else:
        for corners in Delaunay(X / X.std(axis=0)).simplices:
            joined[np.ix_(corners, corners)] = 1
    kept = density_at(trace, X, X) >= trace[q.step]["c"] * (1 - 1e-9)
    sizes = np.bincount(connected_components(joined[kept][:, kept], directed=False)[1])
    return q.about["counts"].index((sizes > 1).sum())


def rival(trace, X, q):
    [distances], labels = pairwise_distances(X[[q.about["point"]]], X), trace.labels
    means = [distances[labels == c].mean() for c in range(labels.max() + 1)]
    means[labels[q.about["point"]]] = np.inf
    return list(q.about["clusters"]).index(clear_winner(means))


def lowest(trace, X, q):
    return clear_winner(silhouette_samples(X, trace.labels)[q.about["points"]])


RUNS = [
    ("kmeans", {"k": 4}, {likeliest, nearest, move}),
    ("kmeans", {"init": "previous"}, {likeliest, nearest, move}),
    ("kmeans", {"k": 6, "init": "anywhere"}, {nearest, move}),
    ("dbscan", {"min_samples": 4}, {role}),
    *(("mean-shift", {"kernel": kernel}, {shift}) for kernel in ("flat", "gaussian")),
    *(
        ("hierarchical", {"linkage": name}, {merge})
        for name in ("single", "complete", "average", "centroid", "ward")
    ),
    ("gmm", {}, {owner}),
    ("valley", {}, {valley}),
    ("level-sets", {}, {pieces}),
    ("level-sets", {"graph": "pairs"}, {valley, pieces}),
    ("silhouette", {}, {rival, lowest}),
]


@pytest.mark.parametrize(("lesson", "params", "kinds"), RUNS)
def test_answers_agree_with_an_independent_computation(lesson, params, kinds):
    workings, seen = {kind.__name__: kind for kind in kinds}, set()
    for seed, shape in enumerate(["blobs", "unequal", "moons", "bimodal", "stretched", "smiley"]):
        trace = stepper.record(lesson, stepper.load(shape, n=30 + 10 * seed, seed=seed), **params)
        scene = scene_of(trace)
        asked = questions(scene, seed)
        assert len({q.step for q in asked}) == len(asked)
        for q in asked:
            right = workings[q.kind](trace, trace.data.X, q)
            seen.add(q.kind)
            if q.options:
                assert (q.answer, len(set(q.options))) == (right, len(q.options))
            else:
                np.testing.assert_allclose(q.move.end[: len(right)], right)
                assert np.linalg.norm((q.move.start - q.move.end) / q.move.slack) > 1
    assert seen == set(workings)


def test_no_letter_is_usually_the_answer():
    traces = [stepper.record(lesson, stepper.load("blobs", n=50)) for lesson in ASKERS]
    asked = [q for t in traces for seed in range(12) for q in questions(scene_of(t), seed)]
    answers = np.bincount([q.answer for q in asked if len(q.options) == 4])
    assert (len(answers), answers.max() < 0.45 * answers.sum()) == (4, True)


def test_a_tie_and_a_projection_are_never_asked_about():
    square = [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert 1 not in [q.step for q in questions(scene_of(stepper.record("hierarchical", square)))]
    assert questions(scene_of(stepper.record("dbscan", range(9), eps=1, min_samples=3))) == []
    assert questions(scene_of(stepper.record("kmeans", "iris"))) == []


@pytest.mark.parametrize("name", ["blobs", *AWKWARD])
def test_both_languages_ask_the_same_and_every_picture_draws(name):
    data = AWKWARD.get(name, stepper.load("blobs", n=40))
    for lesson in ASKERS:
        try:
            trace = stepper.record(lesson, data)
        except stepper.text.InputError:
            continue
        told = []
        for lang in LANGUAGES:
            reel = Reel(trace, Words(lang))
            animator = reel.lesson.animator(reel.narrator, screen(0.5))
            told.append([(q.step, q.answer) for q in questions(animator.scene)])
            for step in reel.cards(animator).steps:
                (ask, _), (answer, _) = (reel.frame(animator, step, t) for t in ("ask", "answer"))
                said = f"{ask['question']['prompt']} {answer['narration']}"
                assert not re.search(r"\b(nan|inf|None)\b|[{}]", said)
                assert bool(re.search("[가-힣]", said)) == (lang == "ko")
                assert answer["narration"] != ask["narration"]
        assert told[0] == told[1]


def text_of(path):
    return ["".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_a_worksheet_has_the_players_questions_and_only_its_key_has_answers(tmp_path):
    trace = stepper.record("dbscan", stepper.load("unequal", n=60).X)
    sheet, key = stepper.worksheet(trace, tmp_path / "quiz.pdf", lang="ko")
    assert (sheet.name, key.name) == ("quiz.pdf", "quiz-key.pdf")
    assert PdfReader(sheet).pages[0].mediabox.width == pytest.approx(595, abs=1)
    asked, answered = ("".join(text_of(path)) for path in (sheet, key))
    for q in questions(scene_of(trace, "ko")):
        prompt, why = ("".join(text.split()) for text in (q.prompt, q.explanation))
        assert (prompt in asked, why in asked, why in answered) == (True, False, True)


def test_variants_differ_from_each_other_and_repeat_for_a_seed(tmp_path):
    def keys(seed):
        arguments = ["worksheet", "valley", "--variants", "3", "--seed", str(seed)]
        assert main([*arguments, "-o", str(tmp_path / "v.pdf")]) == 0
        return [re.sub("Variant.", "", page) for page in text_of(tmp_path / "v-key.pdf")]

    assert keys(1) == keys(1)
    assert len({*keys(0), *keys(1)}) == 6


def test_no_question_on_paper_answers_another():
    X, words = stepper.load("blobs", n=40).X, Words("en")
    trace = stepper.record("kmeans", X, init="points", seed=3)
    paper, in_player = paper_for(trace, 0, words), questions(scene_of(trace))
    assert [item.question.kind for item in paper] == [question.kind for question in in_player]
    assert paper[0].question.prompt == in_player[0].prompt
    assert len({item.trace.params["seed"] for item in paper}) == len(paper) > 2
    assert len(paper_for(stepper.record("kmeans", X, init=X[:3]), 0, words)) == 1


@pytest.mark.parametrize(
    ("lesson", "data", "name", "said"),
    [
        ("kde", "blobs", "a.pdf", "has no quiz"),
        ("kmeans", "iris", "a.pdf", "one or two columns"),
        ("kmeans", "blobs", "a.png", "End its name with"),
    ],
)
def test_a_worksheet_that_cannot_be_made_says_why_and_leaves_no_file(
    tmp_path, lesson, data, name, said
):
    with pytest.raises(ValueError, match=said):
        stepper.worksheet(stepper.record(lesson, data), tmp_path / name)
    assert list(tmp_path.iterdir()) == []
