"""Each column gets its role: measurement, identifier, class or name."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

import stepper
from stepper.text import InputError
from tests.data.helpers import INPUTS, left_out, lines

A, B = [1.5, 2.5, 8.5, 9.5, 3.5], [7, 3, 9, 4, 4]


def test_a_class_column_is_the_known_classes():
    data = stepper.load(INPUTS / "class-column.csv")
    assert (data.columns, list(data.classes)) == (["a", "b"], list("121212"))
    assert "“Class” is taken for the known classes" in repr(data)


@pytest.mark.parametrize("name", ["iris", "wine", "digits", "breast_cancer"])
def test_scikit_learns_target_is_the_known_classes(name):
    bunch = getattr(datasets, f"load_{name}")(as_frame=True)
    data = stepper.load(bunch.frame)
    np.testing.assert_array_equal(data.X, bunch.data)
    np.testing.assert_array_equal(data.classes, bunch.target)


def test_a_target_that_is_measured_stays_a_measurement():
    data = stepper.load(datasets.load_diabetes(as_frame=True).frame)
    assert (data.columns[-1], data.classes) == ("target", None)


def test_a_guessed_class_shifts_no_position_and_can_be_overruled():
    path = INPUTS / "class-column.csv"
    assert stepper.load(path, [1, 2]).columns == ["a", "b"]
    assert stepper.load(path, [1, 2]).classes is not None
    assert (stepper.load(path, [0, 1]).columns, stepper.load(path, [0]).classes) == (
        ["Class", "a"],
        None,
    )
    assert stepper.load(path, [0], classes="Class").columns == ["a"]


def test_there_can_be_no_classes_and_no_names(load):
    data = load(lines("who,class,a / A,1,5 / B,1,6 / C,2,9"), classes=False, point_names=False)
    assert (data.columns, data.classes, data.point_names) == (["a"], None, None)
    assert "numbers stand for categories: class" in repr(data)
    assert stepper.load("iris", classes=False).classes is None
    assert stepper.load(stepper.load("blobs"), classes=False).classes is None


@pytest.mark.parametrize(
    ("name", "columns"),
    [("id-hash.csv", ["height", "weight"]), ("sample-number.csv", ["length", "mass"])],
)
def test_identifiers_in_files(name, columns):
    assert stepper.load(INPUTS / name).columns == columns


CODES = [48201, 10115, 90210, 33101, 60601]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *(
            (name, CODES)
            for name in ["customerid", "CustomerID", "postcode", "Zip Code", "CUST_ID"]
        ),
        *((name, CODES) for name in ["student_no", "행정동코드", "학번", "Sample code number"]),
        ("phone", [1012345678, 1098765432, 1055501234, 1022223333, 1044445555]),
        *((name, [1, 2, 3, 4, 5]) for name in ["X", "...1", "Unnamed: 0", "#", "S.No", "Subject"]),
        ("No.", [3, 1, 2, 5, 4]),
        ("branch", ["0012", "0450", "1200", "0031", "0007"]),
        ("Ticket", ["113803", "373450", "A/5 21171", "330877", "17463"]),
    ],
)
def test_identifiers_are_left_out_unless_they_are_named(name, values):
    table = {name: values, "a": A, "b": B}
    data = stepper.load(table)
    assert (data.columns, data.account.columns[name]) == (["a", "b"], "id")
    if name != "Ticket":
        assert stepper.load(table, [name, "a"]).columns == [name, "a"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, [1, 2, 3, 4, 5]) for name in ["x1", "x", "dose", "age", "rank", "students"]),
        *((name, [12, 40, 12, 7, 95]) for name in ["NO", "acid", "paid", "phone", "Number"]),
        *((name, [12, 40, 12, 7, 95]) for name in ["lines of code", "price index", "X", "target"]),
        ("No. of rooms", [1, 2, 3, 4, 5]),
        ("leaf number", [3, 4, 4, 5, 3]),
        ("index", [101, 97, 130, 88, 115]),
    ],
)
def test_measurements_that_look_like_identifiers_are_kept(name, values):
    assert stepper.load({name: values, "b": B}).columns == [name, "b"]


def test_a_count_beside_y_is_a_coordinate():
    assert stepper.load({"X": [1, 2, 3, 4, 5], "Y": B}).columns == ["X", "Y"]
    assert not stepper.load({"x1": [1, 2, 3, 4, 5], "x2": [1, 1, 2, 8, 9]}).notes


def test_named_columns_are_taken_exactly_as_they_are(load):
    table = {"kind": ["전국", "a", "a"], "id": [0, 1, 3], "class": [1, 0, 2], "date": [3, 2, 0]}
    data = stepper.load(table, ["id", "class", "date"], classes="kind")
    assert (data.X.tolist(), list(data.classes)) == (
        [[0, 1, 3], [1, 0, 2], [3, 2, 0]],
        table["kind"],
    )
    drawing = [[float(i), 45_001.0 + i] for i in range(12)]
    text = "x,y\n" + "".join(f"{x},{y}\n" for x, y in drawing)
    assert load(text, columns=["x", "y"]).X.tolist() == drawing


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("price / $45 / €50 / ₩30000", r"mixes units: it has “\$45”, but row 3 has “€50”"),
        ("rate / 45% / 0.5 / 30%", "row 3 has “0.5”"),
        ("price / 4500원 / $5 / 3000원", "mixes units"),
        ("a\tb / 12.345\t1 / 234.567\t2 / 980\t5", r'decimal="\." or decimal=","'),
    ],
)
def test_a_column_that_could_be_on_two_scales_is_refused(load, text, message):
    with pytest.raises(InputError, match=message):
        load(lines(text))


@pytest.mark.parametrize("text", ["a / $45 / 50 / 0", "a / 45% / 50% / 0", "a / ₩45 / 50원 / 0원"])
def test_one_unit_need_not_be_on_every_cell(load, text):
    assert load(lines(text)).X.tolist() == [[45], [50], [0]]


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ([12.5, -999, 14, -999, 9], "has −999 in 2 rows"),
        ([1200, -999, 1400, 3000, 900], "has −999 in 1 row"),
        ([3, 4, 9999, 1, 2], "has 9,999 in 1 row"),
        ([45292, 45301, 45355, 45410, 45500], "dates saved as numbers, such as 45292"),
        ([20240105, 20240211, 20231130, 20240301, 20240302], "dates saved as numbers"),
        ([99, 80, 75, 60, 91], ""),
        ([999, 499, 1299, 799, 599], ""),
        ([42000, 45500, 39000, 48000, 41000], ""),
    ],
)
def test_codes_for_gaps_and_dates_are_pointed_out(values, said):
    data = stepper.load({"v": values, "b": B})
    assert data.columns == ["v", "b"]
    assert said in repr(data) and len(data.notes) == bool(said)


def test_a_sparse_column_is_named_and_costs_no_rows():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(200, 3)), columns=["a", "b", "bonus"])
    frame.loc[4:, "bonus"] = np.nan
    data, asked = stepper.load(frame), stepper.load(frame, list(frame))
    assert len(data) == 200 and "no value in most rows: bonus." in repr(data)
    assert len(left_out(asked, "missing")) == 196 and "“bonus” (196 rows)" in repr(asked)


def test_unnamed_codes_are_pointed_out(load):
    data = load("".join(f"{i * 0.37:.2f},{i % 7}.5,{i // 10}\n" for i in range(30)))
    assert 'If they are known classes, use classes="x2"' in repr(data)


PEOPLE = lines("no,kind,who,a / 007,x,Ann,1 / 008,x,Bob, / 009,y,Cy,3 / 010,x,Di,4")


@pytest.mark.parametrize(
    ("given", "names"),
    [
        (None, ["Ann", "Cy", "Di"]),
        ("no", ["007", "009", "010"]),
        (1, ["x", "y", "x"]),
        (list("ABCD"), list("ACD")),
        (np.array([5, 6, 7]), list("567")),
    ],
)
def test_point_names(load, given, names):
    data = load(PEOPLE, point_names=given)
    assert data.point_names == stepper.load(data, "a", standardise=True).point_names == names


def test_names_from_an_index_or_a_list():
    frame = pd.DataFrame({"a": [1, None, 3]}, index=list("ABC"))
    assert stepper.load(frame).point_names == stepper.load(frame["a"]).point_names == ["A", "C"]
    assert stepper.load(frame.rename_axis("who"), point_names="who").point_names == ["A", "C"]
    assert stepper.load(frame.reset_index(drop=True)[::-1]).point_names is None
    assert stepper.load(np.eye(2), point_names=["A", "B"]).point_names == ["A", "B"]
    with pytest.raises(InputError, match="has 1 name, but the table has 3 rows"):
        stepper.load(frame, point_names=["A"])


def test_text_columns_of_a_large_file(load):
    rows = "".join(f"점{i},,{i}.5,{'pq'[i % 2]}\n" for i in range(90_000))
    data = load(f"who,note,a,class\n{rows}")
    assert data.point_names == [f"점{i}" for i in range(90_000)]
    assert ("".join(data.classes), data.account.columns["note"]) == ("pq" * 45_000, "text")
