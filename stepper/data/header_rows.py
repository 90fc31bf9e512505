"""Which of a file's first rows are the header: those under the titles, and over the data."""

import re
from itertools import takewhile

from stepper.data.cells import is_number, is_word
from stepper.data.first_rows import FirstRows, is_remark
from stepper.data.grid import Row, cell_at, filled
from stepper.data.headings import RULE, declared_kinds, heads_names, is_unit, numbers_are_names

_ASIDE = re.compile(r"[(\[※].*|.*: .*|단위.*")


def header_places(top: FirstRows) -> range:
    """With no header, an empty range at the first row of data."""
    first = top.given or 0
    if not any(is_number(cell) for row in top.rows for cell in row):
        return range(first, first + 1)
    above = list(takewhile(lambda row: not top.is_plain_data(row), top.rows))
    above = above if len(above) < len(top.rows) else []
    preamble = _preamble(top, above)
    if top.given is None:
        first, is_header = _first_row_of_table(top, _first_names(top, above, preamble))
        if not is_header:
            return range(first, first)
    last = first
    while last + 1 < len(top.rows) and _is_lower_header(top, first, last + 1):
        last += 1
    if top.given is None:
        first = last
        while first > preamble and _is_upper_header(top, first - 1, last):
            first -= 1
    return range(first, last + 1)


def holds_names(top: FirstRows, i: int) -> bool | None:
    """Whether a row of numbers is a header all the same. None if it could be either."""
    below = top.rows[i + 1 : i + 50]
    return top.header is not False and numbers_are_names(
        top.rows[i], below, top.numeric, top.label_place
    )


def _first_row_of_table(top: FirstRows, start: int) -> tuple[int, bool]:
    """Its place, and whether it holds names. Rows of another shape above it are titles."""
    first_values = last_words = None  # among the narrow rows, which may yet prove to be titles
    for i, row in enumerate(top.rows[start:], start):
        if _is_title(top, i):
            continue
        values, words = top.values_and_words(row)
        is_sentence = top.grid.sep == " " and len(row) > top.width and is_word(row[0])
        is_narrow = top.is_narrow(row) or (is_sentence and bool(values and words))
        if not values:
            if not is_narrow and (first_values is None or words):
                return i, True
            last_words = i if first_values is None else last_words
            continue
        is_mixed = words and top.header is not False and all(v.strip().isdigit() for v in values)
        if not is_narrow and (is_mixed or holds_names(top, i)):
            return i, True
        first_values = i if first_values is None else first_values
        if not is_narrow:
            break
    if last_words is not None:
        return last_words, True
    if first_values is None:
        return len(top.rows) - 1, not any(map(is_number, top.rows[-1]))
    return first_values, bool(top.header)


def _preamble(top: FirstRows, above: list[Row]) -> int:
    """How many of the rows `above` the data are prose, or settings such as `Gain,2`."""
    if not above or any(map(is_number, above[-1])):
        return int(_gives_the_size(top))
    if top.grid.sep != " ":
        has_names = top.tell_columns_apart(above[-1:]) and not all(map(is_unit, above[-1]))
        skipped = [has_names and _is_setting(top, row) for row in above]
    elif abs(len(above[-1]) - top.width) > 1:
        return len(above) if any(is_number(cell) for row in above for cell in row) else 0
    else:  # spaces cut prose into rows of any length, and some are as long as the table's
        skipped = [len(row) != len(above[-1]) or any(map(is_number, row)) for row in above]
    return max((i for i, is_skipped in enumerate(skipped, 1) if is_skipped), default=0)


def _is_setting(top: FirstRows, row: Row) -> bool:
    has_value = is_word(row[0]) and is_number(cell_at(row, 1))
    return has_value and (0 in top.numeric or top.is_narrow(row))


def _first_names(top: FirstRows, above: list[Row], start: int) -> int:
    """The place of the first row that names every column, past any scattered notes."""
    for i, row in enumerate(above[start:], start):
        if any(map(is_number, row)):
            break
        if len(top.used) > 1 and top.tell_columns_apart([row]) and not is_remark(row):
            return i
    return start


def _gives_the_size(top: FirstRows) -> bool:
    """A first line may say how many rows and columns follow, as in CLUTO's files."""
    row, count = top.rows[0], len(top.rows) - 1
    if top.header is not None or row[1:] != [str(top.width)] or not row[0].isdecimal():
        return False
    is_alone = not any(cell_at(below, 1).isdecimal() for below in top.rows[1:])
    return int(row[0]) == count >= 10 or (int(row[0]) > count > 100 and is_alone)


def _is_title(top: FirstRows, i: int) -> bool:
    """A comment, a sentence or a lone cell, unless it heads the values right under it."""
    row, below = top.rows[i], top.rows[i + 1 : i + 2]
    values_below, words_below = top.values_and_words(below[0] if below else [])
    is_comment = is_remark(row) and (row[0] != "#" or top.grid.sep == " ")
    if is_comment and (any(map(is_number, row)) or not values_below or is_remark(below[0])):
        return True
    is_lone = filled(row) == 1 < len(top.used) and (top.is_narrow(row) or bool(words_below))
    return not top.values_and_words(row)[0] and (is_lone or top.is_prose(row))


def _is_lower_header(top: FirstRows, first: int, i: int) -> bool:
    """Whether a row goes on with the header above it, and is not the first row of data."""
    row, above, is_guessed = top.rows[i], top.rows[first:i], top.given is None
    (values, words), label = top.values_and_words(row), top.label(row)
    has_own_label = label not in ("", top.label(above[-1]))
    lacks_own_label = top.label_place is not None and not has_own_label
    is_complete = top.tell_columns_apart(above)
    if values:
        is_under_title = not is_complete and filled(above[-1]) < filled(row)
        return is_guessed and (lacks_own_label or is_under_title) and bool(holds_names(top, i))
    if declared_kinds(row, i - first) or (is_guessed and _is_word_over_dates(top, label)):
        return True
    if not words:  # pandas writes the name of its index on a row of its own
        return len(above) > 1 and bool(label) and not any(map(top.label, above))
    if not is_complete or top.width == 1 or lacks_own_label:
        return True
    if all(is_unit(word) or RULE.fullmatch(word.strip()) for word in words):
        return True
    is_distinct = len(set(words)) == len(words)
    if is_guessed and (heads_names(label) or (is_distinct and top.follows_a_gap(i))):
        return True
    # What is left could be a row of data, such as Ann,absent,absent.
    is_varied = is_distinct and len(words) == len(top.numeric)
    if has_own_label:
        return is_varied and (len(words) > 2 or min(map(len, words)) > 10)
    return is_varied or len(set(words)) > 1


def _is_word_over_dates(top: FirstRows, label: str) -> bool:
    is_dates = all(re.fullmatch(r"\d[\d/:. +-]+", top.label(row)) for row in top.data)
    return label[:1].isalpha() and len(top.data) > 2 and is_dates


def _is_upper_header(top: FirstRows, i: int, last: int) -> bool:
    """Whether a row just above the header is part of it, and not a title."""
    row, below = top.written[i], top.written[i + 1 : last + 1]
    cells = {j: cell.strip() for j, cell in enumerate(row) if cell.strip()}
    is_aligned = len(row) >= top.width - 1 and max(cells) < max(top.width, len(below[-1]))
    is_comment = row[0].startswith("#") or is_remark(row)
    if not is_aligned or is_comment or top.follows_a_gap(i + 1) or top.width == 1:
        return False
    if all(j in cells for j in top.used[1:]) and len(cells) > 1:
        return True
    own = [j for j, cell in cells.items() if cell != cell_at(below[0], j)]
    is_alone = len(cells) == 1 and min(cells) <= min(top.used, default=0)
    if is_alone or len(row) < top.width or any(_ASIDE.fullmatch(cells[j]) for j in own):
        return False
    spans = all(j + 1 not in cells and j + 1 < top.width for j in own)
    return spans or not top.tell_columns_apart(below)
