"""One sheet of an Excel workbook as rows of cells."""

import io
from collections.abc import Iterator
from typing import Any

from stepper.data.cells import cell_text, is_number
from stepper.data.grid import Grid, Row
from stepper.text import InputError, suggestion

_SAMPLE_ROWS = 200
_SURELY_A_TABLE = 50  # numbers, which spare reading the later sheets


def workbook_grid(content: bytes, name: str, sheet: object, most_rows: int | None) -> Grid:
    import python_calamine as calamine

    try:
        book = calamine.load_workbook(io.BytesIO(content))
        sheets = {
            about.name: "other" if about.visible == calamine.SheetVisibleEnum.Visible else "hidden"
            for about in book.sheets_metadata
            if about.typ == calamine.SheetTypeEnum.WorkSheet
        }
        if not sheets:
            raise InputError("file.empty", file=name)
        if sheet is None:
            visible = [title for title, role in sheets.items() if role == "other"]
            chosen = _sheet_with_the_table(book, visible or list(sheets))
        else:
            chosen = _opened(book, _title(sheet, list(sheets)))
        cells = _cells(chosen, most_rows)
    except calamine.PasswordError:
        raise InputError("file.password", file=name) from None
    except calamine.CalamineError:
        raise InputError("file.no_table", file=name) from None

    error = calamine.CellError

    def typed(cell: Any) -> Any:
        if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
            return int(cell)
        return cell.value if type(cell) is error else None if cell == "" else cell

    def rows() -> Iterator[Row]:
        return ([c.value if type(c) is error else cell_text(c) for c in row] for row in cells)

    def typed_rows() -> Iterator[list[Any]]:
        return (list(map(typed, row)) for row in cells)

    return Grid(rows, typed_rows, sheets={**sheets, chosen.name: "read"})


def _title(sheet: object, titles: list[str]) -> str:
    if str(sheet) in titles:
        return str(sheet)
    if type(sheet) is int and -len(titles) <= sheet < len(titles):
        return titles[sheet]
    raise InputError("file.no_sheet", got=sheet, hint=suggestion(sheet, titles), sheets=titles)


def _opened(book: Any, title: str) -> Any:
    from python_calamine import MergedCellsNotSupported

    try:
        return book.get_sheet_by_name(title, load_merged_cells=True)
    except MergedCellsNotSupported:  # OpenDocument
        return book.get_sheet_by_name(title, load_merged_cells=False)


def _sheet_with_the_table(book: Any, titles: list[str]) -> Any:
    """The first that is not far poorer in numbers than another, as a cover or a summary is."""
    sheets, scores = [], []
    for title in titles:
        sheets.append(_opened(book, title))
        rows = sheets[-1].to_python(nrows=_SAMPLE_ROWS)
        counts = [sum(is_number(cell_text(cell)) for cell in row) for row in rows]
        scores.append((sum(count > 1 for count in counts) > 1, sum(counts)))
        if scores[-1] >= (True, _SURELY_A_TABLE):
            break
    is_wide, most = max(scores)
    enough = (is_wide, min(most, 2 * _SURELY_A_TABLE) / 4 if is_wide else most)
    return next(sheet for sheet, score in zip(sheets, scores, strict=True) if score >= enough)


def _cells(sheet: Any, most_rows: int | None) -> list[list[Any]]:
    """A cell that is merged downwards belongs to each of its rows."""
    from python_calamine import MergedCellsNotSupported

    rows: list[list[Any]] = sheet.to_python(False, most_rows, preserve_errors=True)
    while rows and all(cell == "" for cell in rows[-1]):
        rows.pop()
    try:
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        merged = []
    for (top, left), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(cell != "" for cell in row):  # else it is one tall row
                row[left] = rows[top][left]
    return rows
