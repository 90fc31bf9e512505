"""A distance matrix is read whole, and known for what it is."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

import stepper
from stepper.data import distance_matrix
from stepper.text import InputError


def distances(places):
    return squareform(pdist(np.c_[places]))


MATRICES = [distances(p) for p in ([0, 1, 3, 7], range(12), [0, 1, 2, 3.5], np.arange(70) ** 1.5)]


@pytest.mark.parametrize("D", MATRICES, ids=len)
@pytest.mark.parametrize("names", ["letters", "from 0", "from 1", "roles"])
@pytest.mark.parametrize(("header", "index"), [(1, 1), (1, 0), (0, 1), (0, 0)])
def test_a_matrix_is_read_whole(load, D, names, header, index):
    n = len(D)
    labels = {
        "letters": [f"P{i}" for i in range(n)],
        "from 0": range(n),
        "from 1": range(1, n + 1),
        "roles": ["id", "class", "Total", *(f"P{i}" for i in range(3, n))],
    }[names]
    frame = pd.DataFrame(D, labels, labels)
    text = frame.to_csv(header=bool(header), index=bool(index), float_format="%.12g")
    for data in (load(text), stepper.load(frame), load(text, standardise=True)):
        np.testing.assert_allclose(data.to_source_units(data.X), D, atol=1e-8)
        assert 'metric="euclidean"' in str(distance_matrix(data))
    if header or index:
        assert load(text).point_names == list(map(str, labels))


def test_r_writes_no_corner(load):
    data = load("A,B,C\nA,0,1,3\nB,1,0,2\nC,3,2,0\n")
    assert data.point_names == data.columns == list("ABC") and distance_matrix(data)


@pytest.mark.parametrize(
    "text",
    [
        "0\n1,0\n3,2,0\n7,6,4,0\n",
        ",A,B,C,D\nA,0,,,\nB,1,0,,\nC,3,2,0,\nD,7,6,4,0\n",
        ",A,B,C,D\nA,0,1,3,7\nB,,0,2,6\nC,,,0,4\nD,,,,0\n",
        ",A,B,C\nB,1,,\nC,3,2,\nD,7,6,4\n",
        ",A,B,C,D\nA,,,,\nB,1,,,\nC,3,2,,\nD,7,6,4,\n",
        ",A,B,C\nA,-,1,3\nB,1,-,2\nC,3,2,-\n",
        "A 0\nB 1 0\nC 3 2 0\nD 7 6 4 0\n",
        "\n".join(",".join(["5"] * i + ["0"]) for i in range(250)),
    ],
    ids=range(8),
)
def test_part_of_a_matrix_is_named(load, text):
    with pytest.raises(InputError, match="distance matrix with one triangle"):
        load(text)


def test_a_triangle_filled_up_with_zeros_is_named():
    assert "half a distance matrix" in str(distance_matrix(stepper.load(np.tril(MATRICES[0]))))


@pytest.mark.parametrize(
    "X", ["iris", np.eye(3), np.zeros((3, 3)), [[0, 1], [1, 0]], [[0, 1, 2], [3, 0, 4], [5, 6, 0]]]
)
def test_other_tables_are_no_distances(X):
    assert distance_matrix(stepper.load(X)) is None
