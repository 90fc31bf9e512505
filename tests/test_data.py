import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.datasets import load_iris, load_wine

import stepper
from stepper.data import files
from stepper.data.shapes import SHAPES

CLEAN = [[1.5, 1200], [-2.25, 35], [3, 4100.5]]


@pytest.fixture
def load(tmp_path):
    def load(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return stepper.load(path, **options)

    return load


@pytest.mark.parametrize(("name", "reference"), [("wine", load_wine), ("iris", load_iris)])
def test_samples_equal_scikit_learns_and_carry_credit(name, reference):
    data, expected = stepper.load(name), reference()
    np.testing.assert_array_equal(data.X, expected.data)
    np.testing.assert_array_equal(pd.factorize(data.classes)[0], expected.target)
    assert "CC BY 4.0" in repr(data)


def test_columns_come_in_the_order_asked_for():
    data = stepper.load("wine", columns=["flavanoids", "alcohol"])
    assert (data.columns, list(data.X[0])) == (["flavanoids", "alcohol"], [3.06, 14.23])
    assert list(stepper.load(data, "alcohol").classes[:1]) == ["Barolo"]
    with pytest.raises(ValueError, match="Did you mean “flavanoids”"):
        stepper.load("wine", columns=["flavonoids"])


def test_loaded_data_takes_options_as_any_source_does():
    wine = stepper.load("wine")
    assert stepper.load(wine) is wine
    assert stepper.load(wine, np.array(["hue", "ash"])).columns == ["hue", "ash"]
    with pytest.raises(ValueError, match="only to the made-up shapes"):
        stepper.load(wine, seed=0)


def test_a_position_counts_only_a_samples_measurements():
    assert stepper.load("wine", columns=[0, -1]).columns == ["alcohol", "proline"]
    assert stepper.load("blobs", columns=[-1]).columns == ["y"]


@pytest.mark.parametrize("name", SHAPES)
def test_shapes_are_seeded_and_of_any_size(name):
    assert np.array_equal(stepper.load(name).X, stepper.load(name, seed=0).X)
    assert not np.array_equal(stepper.load(name).X, stepper.load(name, seed=1).X)
    for n in (1, 7, 501):
        assert stepper.load(name, n=n).X.shape == (n, 1 if name == "bimodal" else 2)


@pytest.mark.parametrize(
    "text",
    [
        "a,b\n1.5,1200\n-2.25,35\n3,4100.5\n",
        "a,b\r\n1.5,1200\r\n-2.25,35\r\n3,4100.5",
        "a,b\r1.5,1200\r-2.25,35\r3,4100.5\r",
        'a, b\n"1.5", "1,200"\n"−2.25", 35\n3, "4,100.5"\n',
        "a;b\n1,5;1.200\n-2,25;35\n3;4.100,5\n",
        "sep=;\na;b\n1,5;1 200\n-2,25;35\n3;4 100,5\n",
        "a\tb\n1.5\t1,200\n-2.25\t35\n3\t4,100.5\n",
        "  a     b\n 1.5  1200\n-2.25   35\n 3   4100.5\n",
        "My survey\nMarch 2026,\n\na,b\n1.5,1200\n,\n-2.25,35\n\n3,4100.5\n\nSource: me\n",
        "who,a,b\nx,１．５,1200\ny,-2.25,35\nz,3,4100.5\nTotal,2.25,5335.5\n",
        "# a comment\na,b,\n1.5,1200,\n-2.25,35,\n3,4100.5,\n",
        ",a,b\n0,1.5,1200\n1,-2.25,35\n2,3,4100.5\n",
        'a b\n"1" 1.5 1200\n"2" -2.25 35\n"3" 3 4100.5\n',
        "ID,name,a,b,day\n7,Kim Min,1.5,1200,2026-01-02\n"
        "9,Lee,-2.25,35,2026-01-03\n4,Ko,3,4100.5,2026-01-04\n",
        'a,b\n1.5cm,"1,200원"\n-2.25cm,35원\n3 CM,"4,100.5원"\n',
        "Survey\n\na\tb\n1,5 °C\t1200 kg\n-2,25 °C\t35\n3 °C\t4100,5 kg\n",
        'a,b\n$1.50,"$1,200"\n($2.25),$35\n$3,"$4,100.50"\n',
    ],
)
def test_forms_of_one_table_give_the_same_numbers(load, text):
    data = load(text)
    assert (data.columns, data.X.tolist()) == (["a", "b"], CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("names", [["키", "몸무게"], ["똠", "양"]])
def test_korean_headers(load, encoding, names):
    data = load(f"{','.join(names)}\n170,65\n160,52\n".encode(encoding))
    assert (data.columns, data.X.tolist()) == (names, [[170, 65], [160, 52]])


@pytest.mark.parametrize(("name", "encoding"), [("키", "cp949"), ("°C", "cp1252")])
def test_a_name_that_fits_two_encodings_leaves_the_numbers_right(load, name, encoding):
    data = load(f"{name},weight\n170,65\n160,52\n".encode(encoding))
    assert (data.columns[1], data.X.tolist()) == ("weight", [[170, 65], [160, 52]])


def test_a_number_with_a_word_is_a_measurement_only_in_the_columns_own_unit(load):
    data = load("100m,200m,network,room\n10.1 s,20.3,4G,1반\n10.5 s,21,5G,2반\n11 s,22,5G,1반\n")
    assert (data.columns, data.X[0].tolist()) == (["100m", "200m"], [10.1, 20.3])
    with pytest.raises(ValueError, match=r"row 3 has “1\.65m”"):
        load("h,w\n170cm,60kg\n1.65m,55kg\n180cm,80kg\n")


def test_windows_1252(load):
    assert load("Größe,Länge\n1,2\n3,5\n".encode("cp1252")).columns == ["Größe", "Länge"]


@pytest.mark.parametrize(
    ("text", "columns", "X"),
    [
        ("1,2\n3,4\n", ["x0", "x1"], [[1, 2], [3, 4]]),
        ("0,1\n4,0\n", ["x0", "x1"], [[0, 1], [4, 0]]),
        ("0,1\n0.5,2\n", ["0", "1"], [[0.5, 2]]),
        ("city,2019,2020\nSeoul,5,6\nBusan,7,8\n", ["2019", "2020"], [[5, 6], [7, 8]]),
        ("height cm\n1,5\n2,25\n", ["height cm"], [[1.5], [2.25]]),
        ("id\n1\n2\n", ["id"], [[1], [2]]),
        (
            "men,,women,\nh,w,h,w\n1,2,3,4\n",
            ["men h", "men w", "women h", "women w"],
            [[1, 2, 3, 4]],
        ),
        ("a,a\n1,2\n", ["a", "a (2)"], [[1, 2]]),
    ],
)
def test_headers(load, text, columns, X):
    data = load(text)
    assert (data.columns, data.X.tolist()) == (columns, X)


def test_what_is_left_out_is_said_and_rows_map_back(load):
    data = load("kind,a,b\nx,1,2\ny,NA,3\n\nx,4,?\ny,5,6\nx,7\n", classes="kind")
    assert (data.X.tolist(), list(data.rows)) == ([[1, 2], [5, 6]], [2, 6])
    assert list(data.classes) == ["x", "y"]
    assert "Left out 3 rows with a missing value: 3, 5 and 7." in repr(data)


def test_an_ambiguous_mark_is_not_guessed(load):
    text = "a\tb\n1,234\t5\n2,345\t6\n"
    with pytest.raises(ValueError, match=r'1,234 could be a decimal .* decimal="\."'):
        load(text)
    assert [load(text, decimal=mark).X[0, 0] for mark in ".,"] == [1234, 1.234]


def test_excel(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Survey"], [], ["name", "a", "b"], *(["someone", *row] for row in CLEAN)]:
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    data = stepper.load(tmp_path / "book.xlsx")
    assert (data.columns, data.X.tolist(), list(data.rows)) == (["a", "b"], CLEAN, [4, 5, 6])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("a,b\n", "no column of numbers"),
        ("a,b\n1,2\n3,oops\n5,6\n", "“b” should hold numbers, but row 3 has “oops”"),
        ("a,b\noops,2\n3,4\n5,6\n", "row 2 has “oops”"),
        ("a,b\n1,2\n3,inf\n", "“b” has inf in row 3"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "Row 3 has 3 cells"),
        ('a,b\n1,2\n3,"4\n5,6\n', "never closed"),
        ("a,b\n1,\n,2\n", "No row has a value in every"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
        (b"PK\x03\x04 broken", "not a table"),
    ],
)
def test_bad_files_are_named(load, content, message):
    with pytest.raises(ValueError, match=message):
        load(content)


@pytest.mark.parametrize("seed", range(20))
def test_random_bytes_are_refused(load, seed):
    with pytest.raises(stepper.text.InputError):
        load(np.random.default_rng(seed).bytes(50 + 100 * seed))


def test_a_missing_or_oversized_file_is_named(load, tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="Did you mean “moons”"):
        stepper.load("moon")
    with pytest.raises(ValueError, match="cannot be read"):
        stepper.load(tmp_path)
    monkeypatch.setattr(files, "MAX_MEGABYTES", 0)
    with pytest.raises(ValueError, match="over the limit"):
        load("1,2\n")


def test_arrays_lists_and_frames():
    assert stepper.load(np.arange(12).reshape(12, 1) * [1, 2]).X.shape == (12, 2)
    assert stepper.load([[1, 2], [None, 3], [4, 5]]).rows.tolist() == [0, 2]
    frame = pd.DataFrame({"a": [1.5, None, 3], "b": pd.array([1, 2, 4], "Int64"), "c": list("xyz")})
    data = stepper.load(frame, classes="c")
    assert (data.columns, data.X.tolist(), list(data.classes)) == (
        ["a", "b"],
        [[1.5, 1], [3, 4]],
        ["x", "z"],
    )


@pytest.mark.parametrize(
    "source", [[], [[1, 2], [3]], None, 5, {"a": 1}, np.zeros((2, 2, 2)), [1j]]
)
def test_what_is_no_table_is_refused(source):
    with pytest.raises(stepper.text.InputError):
        stepper.load(source)


def test_standardising_leaves_a_constant_column_at_zero():
    assert stepper.load([[1, 0.1], [2, 0.1], [3, 0.1]], standardise=True).X.tolist() == [
        [-1, 0],
        [0, 0],
        [1, 0],
    ]
