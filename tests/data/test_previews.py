import pytest

import stepper
from stepper.data import preview
from stepper.data.dataset import Origin
from tests.data.helpers import INPUTS, lines, workbook


@pytest.fixture
def shown(saved):
    return lambda content, **options: preview(Origin(saved(content), options))


def test_rows_columns_and_settings(shown):
    text = lines("제목 / who;id;a;class / A;1;1,5;p / B;2;;p / C;3;2,5;q / 합계;;4;")
    seen = shown(text.encode("cp949"))
    assert [(row.number, row.role, row.reason) for row in seen.rows] == [
        (1, "left out", "title"),
        (2, "header", ""),
        (3, "data", ""),
        (4, "left out", "missing"),
        (5, "data", ""),
        (6, "left out", "total"),
    ]
    assert seen.rows[2].cells == ["A", "1", "1,5", "p"]
    assert [(c.role, c.is_numeric) for c in seen.columns] == [
        ("name", False),
        ("unused", True),
        ("measurement", True),
        ("class", False),
    ]
    assert (seen.sep, seen.decimal, seen.encoding, seen.problem) == (";", ",", "cp949", None)


@pytest.mark.parametrize(
    ("text", "options", "cause", "columns"),
    [
        ("a,b / 1,2 / 3,oops", {}, "stray_word", "ab"),
        ("a,b / 1,2 / 3,4,5 / 6,7", {}, "long_row", "ab"),
        ('a,b / 1,2 / 3,"4', {}, "open_quote", "ab"),
        ("a\tb / 1,234\t5 / 2,345\t6", {}, "ambiguous_mark", "ab"),
        ("a,b / 1, / ,2", {}, "no_whole_row", "ab"),
        ("a,b / x,y / z,w", {"sep": ","}, "no_numbers", "ab"),
        ("a,b / 1,2", {"columns": ["c"]}, "no_column", "ab"),
        ("a,b / 1,2", {"header": 7}, "no_header_row", ""),
        ("a,b / 1,2", {"encoding": "none"}, "unknown_encoding", ""),
        ("Room 5,3 / Room 6,4", {}, "ambiguous_sep", ""),
    ],
)
def test_a_refused_file_is_shown_all_the_same(shown, text, options, cause, columns):
    seen = shown(lines(text), **options)
    assert seen.problem.key.endswith(cause)
    assert len(seen.rows) == text.count(" / ") + 1
    assert "".join(column.name for column in seen.columns) == columns


def test_what_cannot_be_read_at_all_gives_only_the_reason(shown, tmp_path):
    for seen in (shown(b"\x89PNG\0"), shown(b"PK\x03\x04"), preview(Origin(tmp_path / "no", {}))):
        assert seen.problem and not seen.rows


def test_sheets_are_offered_even_if_the_one_asked_for_fails(shown):
    content = workbook({"words": [["x"]], "marks": [["a"], [1], [2]], "none": []})
    assert (shown(content).sheets, shown(content).sheet) == (("words", "marks", "none"), "marks")
    for sheet in ("words", "none", "other"):
        assert shown(content, sheet=sheet).problem and len(shown(content, sheet=sheet).sheets) == 3


@pytest.mark.parametrize("text", ['"a" "b" / "1" 5 2 / "2" 4 7', "# a b / 5 2 / 4 7"])
def test_a_header_is_shown_over_its_columns(shown, text):
    seen = shown(lines(text))
    assert [seen.rows[0].cells[c.place] for c in seen.columns[-2:]] == ["a", "b"]


def test_arff_shows_its_names_as_one_row():
    seen = preview(Origin(INPUTS / "classes.arff", {}), rows=1)
    assert [row.cells for row in seen.rows] == [["a", "b", "class"], ["0.5", "1.5", "1"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp949"])
def test_only_the_start_of_a_large_file_is_read(saved, encoding):
    rows = "".join(f"점{i % 39_999},{i}.5\n" for i in range(40_000))
    seen = preview(Origin(saved(f"이름,a\n{rows}끝,oops\n".encode(encoding)), {}))
    assert (len(seen.rows), seen.problem, seen.encoding) == (9, None, encoding)
    data = stepper.load(saved(f"이름,a\n{rows}".encode(encoding)))
    assert [preview(data.origin, loaded=it).columns[0].role for it in (None, data)] == [
        "name",
        "unused",  # its last name is a repeat
    ]


@pytest.mark.parametrize("source", ["iris", "blobs", [[1.5, 2], [3, 4]], {"a": [1, 2]}])
def test_other_sources(source):
    data = stepper.load(source)
    seen = preview(data.origin, rows=2)
    assert [c.name for c in seen.columns if c.role == "measurement"] == data.columns
    assert [row.number for row in seen.rows] == data.rows[:2].tolist()
