"""What notebooks 0, 10 and 11 state in prose."""

import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import DBSCAN, KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score

import stepper
from stepper.course import NOTEBOOKS
from stepper.export.papers import paper_for
from stepper.export.worksheets import MOST_VARIANTS
from stepper.lessons.resampling import resample
from stepper.text import Words

MYSTERY = stepper.load("mystery", standardise=True)


def agreement(lesson, data, **params):
    return resample(stepper.record(lesson, data, **params), 50, seed=0)[0].mean()


def agreement_of_ten_tries(X, k):
    cluster, rng = KMeans(k, n_init=10, random_state=0).fit_predict, np.random.default_rng(0)
    samples = (rng.permutation(len(X))[: round(0.8 * len(X))] for _ in range(30))
    labels = cluster(X)
    return np.mean([adjusted_rand_score(labels[rows], cluster(X[rows])) for rows in samples])


def test_a_thin_chain_does_not_join_the_mouth_to_the_face_and_a_dense_one_does():
    run = stepper.record("dbscan", "smiley")
    eps, found = run.params["eps"], []
    for count in (3, 6):
        chain = np.column_stack([np.zeros(count), np.linspace(-0.64, -0.86, count)])
        found.append(DBSCAN(eps).fit_predict(np.vstack([run.data.X, chain])).max() + 1)
    assert found == [4, 3]


def test_one_cluster_hangs_on_three_of_seven_points():
    X = np.array([0, 1, 2, 5, 8, 9, 10])
    clusters = lambda X: DBSCAN(3, min_samples=2).fit_predict(X[:, None]).max() + 1  # noqa: E731
    assert (clusters(X), [x for x in X if clusters(X[x != X]) == 2]) == (1, [2, 5, 8])


def test_noise_is_cut_unstably_and_the_moons_stably_but_wrongly():
    assert round(agreement("kmeans", "uniform", k=5, seed=0), 2) == 0.61
    assert round(agreement("kmeans", "uniform", k=5), 2) == 0.71
    tries = [stepper.record("kmeans", "uniform", k=5, seed=s).params["n_init"] for s in (0, None)]
    assert tries == [1, 10]
    assert agreement("kmeans", "moons", k=2) > 0.95
    labels = stepper.record("kmeans", "moons", k=2).labels
    assert adjusted_rand_score(stepper.load("moons").classes, labels) < 0.4


def test_the_data_and_not_the_start_makes_the_cuts_of_noise_unstable():
    assert agreement_of_ten_tries(stepper.load("uniform").X, k=5) < 0.8


def test_the_mystery_has_no_classes_and_y_swamps_x():
    raw = stepper.load("mystery")
    assert (raw.classes, raw.X[:, 1].var() / raw.X.var(axis=0).sum() > 0.99) == (None, True)
    stripes = stepper.record("kmeans", raw).labels[raw.X[:, 1].argsort()]
    assert np.count_nonzero(np.diff(stripes)) < 10
    assert stepper.record("dbscan", raw).labels.max() == 0
    assert agreement("kmeans", raw) > 0.9


def test_the_defence_of_the_mystery():
    trace = stepper.record("dbscan", MYSTERY)
    assert (round(trace.params["eps"], 2), trace.params["min_samples"]) == (0.29, 5)
    assert (trace.labels.max() + 1, (trace.labels < 0).sum()) == (3, 13)
    for eps in np.linspace(0.26, 0.30, 9):
        labels = DBSCAN(eps).fit_predict(MYSTERY.X)
        assert (labels.max() + 1, adjusted_rand_score(labels, trace.labels) > 0.95) == (3, True)
    assert round(agreement("dbscan", MYSTERY), 2) == 0.94
    assert min(agreement("kmeans", MYSTERY, k=3), agreement_of_ten_tries(MYSTERY.X, k=3)) > 0.94
    bow = trace.labels == np.bincount(trace.labels + 1).argmax() - 1
    unsure = resample(trace, 50, seed=0)[1] < 0.8
    assert (bow & (MYSTERY.X[:, 1] < -1))[unsure].mean() > 0.8
    assert len(set(stepper.record("level-sets", MYSTERY).labels[bow])) > 2


def test_the_worksheet_asks_about_every_role_and_only_seed_0_borrows_from_the_player():
    run = stepper.record("dbscan", stepper.load("blobs", n=60), eps=0.5)
    assert sum(item.trace is run for item in paper_for(run, 0, Words("en"))) == 1
    for variant in range(2):
        paper = paper_for(run, MOST_VARIANTS + variant, Words("en"))
        assert all(item.trace is not run for item in paper)
        assert {item.question.answer for item in paper} == {0, 1, 2}


def run_the_project(name):
    """Its cells' variables, and the figures in each paragraph of its model report."""
    cells = nbformat.read(NOTEBOOKS / name, 4).cells
    start = next(i for i, cell in enumerate(cells) if "def unused" in cell.source)
    names = {"stepper": stepper}
    for cell in cells[start:]:
        if cell.cell_type == "code":
            exec(cell.source, names)
    paragraphs = re.findall(r"^\*\*\D+\*\* ?\(.*", cells[-1].source, re.MULTILINE)
    return names, [list(map(int, re.findall(r"\d+", text)[:4])) for text in paragraphs]


@pytest.mark.parametrize("name", ["10-playground.ipynb", "ko/10-playground.ipynb"])
def test_the_project_reports_its_own_file_and_replaces_none(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for stem in ("cafe", "labelled"):
        (tmp_path / f"{stem}-1.csv").write_text("mine")
    names, figures = run_the_project(name)
    assert [path.read_text() for path in tmp_path.glob("*-1.csv")] == ["mine"] * 2
    frame = pd.read_csv(names["labelled"])
    groups = frame.drop(columns="customer_no").groupby("cluster")
    found = pd.concat([groups.size(), groups.mean().round()], axis=1)
    assert found.sort_values(0, ascending=False).to_numpy().tolist() == figures
    assert (len(frame), frame["cluster"].isna().sum()) == (120, 2)
    assert names["customers"].columns == ["visits", "spend", "minutes"]
    X = names["customers"].X
    scores = {k: silhouette_score(X, KMeans(k, random_state=0).fit_predict(X)) for k in range(2, 9)}
    assert max(scores, key=scores.get) == 3
