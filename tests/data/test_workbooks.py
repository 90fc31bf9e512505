import pytest

from stepper.text import InputError
from tests.data.helpers import workbook

TABLE = [["a", "b"], [1, 2], [4, 7], [5, 3]]
OTHER = [["c", "d"], [8, 9], [6, 1]]


@pytest.mark.parametrize(
    ("first", "hidden", "said"),
    [
        (OTHER, ["first"], "Left out hidden sheets: first."),
        ([["Report"], ["Year", 2024]], [], "Left out the other sheets: first."),
        ([[i, f"Table {i}"] for i in range(60)], [], "Left out the other sheets: first."),
    ],
)
def test_the_sheet_with_the_table_is_read_and_named(load, first, hidden, said):
    data = load(workbook({"first": first, "marks": TABLE}, hidden))
    assert data.X.tolist() == TABLE[1:]
    assert "Read the sheet “marks”." in repr(data) and said in repr(data)


def test_another_sheet_is_offered_and_can_be_chosen(load):
    content = workbook({"2023": TABLE, "2024": OTHER})
    assert load(content).columns == ["a", "b"] and 'sheet="2024"' in repr(load(content))
    assert [load(content, sheet=key).columns for key in ("2024", 2024, 1)] == [["c", "d"]] * 3
    with pytest.raises(InputError, match="The sheets are 2023, 2024"):
        load(content, sheet="marks")
    with pytest.raises(InputError, match="Only a workbook has sheets"):
        load("a\n1\n", sheet="2024")


def test_a_class_merged_down_a_group_is_on_each_row(load):
    rows = [["class", "a"], ["A", 1], [None, 2], ["B", 8], [None, 9]]
    assert list(load(workbook({"s": rows}, merged=["A2:A3", "A4:A5"])).classes) == list("AABB")


def test_a_row_that_is_merged_whole_is_one_point(load):
    rows = [["a", "b"], [1, 2], [None, None], [8, 9]]
    assert load(workbook({"s": rows}, merged=["A2:A3", "B2:B3"])).X.tolist() == [[1, 2], [8, 9]]


def test_errors_are_as_in_a_csv_and_booleans_as_in_a_frame(load):
    with pytest.raises(InputError, match="row 5 has “#DIV/0!”"):
        load(workbook({"s": [*TABLE, [1, "#DIV/0!"]]}))
    with pytest.raises(InputError, match="row 4 has “#DIV/0!”"):
        load(workbook({"s": [["a"], [1], [2], ["#DIV/0!"], [3]]}))
    data = load(workbook({"s": [["a", "ok"], [1, True], [2, "#N/A"], [3, False]]}))
    assert data.X.tolist() == [[1, 1], [3, 0]]
