import io
from pathlib import Path

import openpyxl

INPUTS = Path(__file__).parent / "inputs"


def lines(text):
    """A small file on one line, with a slash for each line break."""
    return text.replace(" / ", "\n") + "\n"


def workbook(sheets, hidden=(), merged=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def left_out(data, reason):
    return list(data.account.rows.get(reason, []))
