"""An Excel workbook as rows of cells."""

import io
from collections.abc import Iterator

from stepper.data.cells import cell_text, is_number
from stepper.text import InputError


def sheet_rows(content: bytes, name: str) -> Iterator[list[str]]:
    """The first sheet that has any number on it."""
    import python_calamine as calamine

    try:
        book = calamine.load_workbook(io.BytesIO(content))
        for title in book.sheet_names:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False)
            if any(is_number(cell_text(cell)) for row in rows for cell in row):
                return ([cell_text(cell) for cell in row] for row in rows)
    except calamine.CalamineError:
        raise InputError("file.no_table", file=name) from None
    return iter([])
