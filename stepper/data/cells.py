"""What the text in a cell means: a number, a gap or a word."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, count, filterfalse, islice

import numpy as np
from numpy.typing import NDArray

from stepper.step import Values

MISSING = frozenset(
    {"", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none"}
    | {"?", "-", "–", "—", "−", ".", "..", "...", "…", "--"}
    | {":", "n.a.", "*", "**", "***", "(x)", "(na)", "[x]", "[c]", "[z]"}  # of statistics offices
)
UNIT_SIGNS = "$€£¥₩%"
_SIGNS = UNIT_SIGNS + " \t\u00a0\u202f"
_PLAIN_FORMS = str.maketrans("−–－＋．，０１２３４５６７８９", "---+.,0123456789")
_SAME_DIGITS = str.maketrans("23456789", "11111111")
_USUAL_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_NUMBER_CHARACTERS = re.compile(r"(?:[^a-z가-힣]|e|inf(?:inity)?)*", re.IGNORECASE)
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
# A closed list, since a number and just any word is as often a name: 1반, 3rd, 5G.
_UNIT = re.compile(
    r"(?<=\d)\s*((?i:[cmk]m|[mk]g|ml|sec|min|lbs?|oz|ft|k?cal|km/h|mph|°[cf]?)|c?m[²³]|m/s|ms|in"
    r"|[mgshlL℃℉㎜㎝㎞㎡㎏㎖]|(?:[천만억] ?)?[원명]|[개건세살점회평분초]|시간)\s*$"
)
_TRUTHS = {"True": "1", "False": "0"}
_SAMPLE = 200
_BLOCK = 4000  # cells


def _number_pattern(decimal: str, group: str) -> re.Pattern[str]:
    # One mark groups all the thousands, so the comma of 1 234,567 can only be the decimal one.
    whole = rf"(?:[1-9]\d{{0,2}}([{group} '’\u00a0\u202f])\d{{3}}(?:\1\d{{3}})*|\d+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    return re.compile(rf"[-+]?(?:{digits}(?:e[-+]?\d+)?|inf|infinity)", re.IGNORECASE)


_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_NOT_DIGITS = {".": re.compile(r"[,\s'’]"), ",": re.compile(r"[.\s'’]")}


class Cells:
    """A column of text, packed into long strings: one for each cell takes ten times the room."""

    def __init__(self, cells: Sequence[str] = ()) -> None:
        self.blocks: list[str] = []
        self.extend(cells)

    def extend(self, cells: Sequence[str]) -> None:
        for start in range(0, len(cells), _BLOCK):
            block = "\0".join(part := cells[start : start + _BLOCK])
            if block.count("\0") >= len(part):
                block = "\0".join(cell.replace("\0", "\ufffd") for cell in part)
            self.blocks.append(block)

    @classmethod
    def of_utf8(cls, parts: Iterable[tuple[NDArray[np.uint8], NDArray[np.int32]]]) -> "Cells":
        """From cells laid end to end, and where each but the first starts, as Arrow holds them."""
        cells = cls()
        cells.blocks = [np.insert(text, starts, 0).tobytes().decode() for text, starts in parts]
        return cells

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(block.split("\0") for block in self.blocks)

    def __getitem__(self, place: int) -> str:
        return next(islice(self, place, None))

    def holds(self, text: str) -> bool:
        return any(text in block for block in self.blocks)

    @cached_property
    def sample(self) -> list[str]:
        """Cells that are not missing, from all through the column."""
        blocks = self.blocks[:: len(self.blocks) // 4 + 1]
        spread = [cell for block in blocks for cell in block.split("\0", _BLOCK)[:_BLOCK]]
        present = [cell for cell in spread[:: len(spread) // _SAMPLE + 1] if not is_missing(cell)]
        return present or list(islice((cell for cell in self if not is_missing(cell)), _SAMPLE))

    @cached_property
    def coded(self) -> tuple[list[str], NDArray[np.intp]]:
        """The distinct cells, and each cell's place among them."""
        places: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(places.__getitem__, self), np.intp)
        return list(places), codes

    def is_padded(self) -> bool:
        """Whether the first cells are written as codes are: 0007, 0120."""
        first = [cell.strip() for cell in islice(self, 100)]
        is_one_length = len(set(map(len, first))) == 1 and len(first[0]) > 3
        return is_one_length and all(map(str.isdecimal, first)) and min(first)[0] == "0"

    def without_unit(self) -> "Cells":
        """Less the unit that most cells end in. A cell in another unit stays, as a stray word."""
        units = Counter(unit.strip().lower() for unit in map(unit_of, self.sample) if unit)
        if 2 * units.total() < len(self.sample) or not units:
            return self
        [(unit, _)] = units.most_common(1)
        ending, bare = re.compile(rf"(?i)(?<=\d)\s*{re.escape(unit)}\s*(?![^\0])"), Cells()
        bare.blocks = [ending.sub("", block) for block in self.blocks]
        return bare

    def evident_mark(self) -> str | None:
        """The decimal mark of the first cell that makes sense in only one way, such as 1,5."""
        for block in self.blocks:
            if "." in block or "," in block:
                for form in dict.fromkeys(block.translate(_SAME_DIGITS).split("\0")):
                    marks = [mark for mark in ".," if read_number(form, mark) is not None]
                    if len(marks) == 1:
                        return marks[0]
        return None


def cell_text(value: object) -> str:
    """A typed value as text. True is 1, and 1.234 gains a 0 so as not to pass for thousands."""
    if isinstance(value, str):
        return value
    text = str(value).removesuffix(".0")
    if text[-4:-3] == ".":
        return text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text
    return _TRUTHS.get(text, text)


def unit_of(cell: str) -> str:
    """The end of the cell, if that is a unit after a digit."""
    found = None if cell[-1:].isdecimal() else _UNIT.search(cell)
    return found[0] if found else ""


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def read_number(cell: str, decimal: str) -> float | None:
    """The cell's value if it is a number written with this decimal mark."""
    text = cell.translate(_PLAIN_FORMS).strip(_SIGNS)
    if text[:1] == "(" and text[-1:] == ")":  # an accountant's minus
        text = "-" + text[1:-1]
    elif text[-1:] == "-":  # a ledger's
        text = "-" + text[:-1]
    if text[:1] == "-":
        text = "-" + text[1:].strip(_SIGNS)
    if not _PATTERNS[decimal].fullmatch(text):
        return None
    return float(_NOT_DIGITS[decimal].sub("", text).replace(",", "."))


def any_number(cell: str) -> float | None:
    """The cell's value, while the decimal mark is not yet known."""
    value = read_number(cell, ".")
    return read_number(cell, ",") if value is None else value


def is_number(cell: str) -> bool:
    if _USUAL_NUMBER.fullmatch(cell):  # finding a file's layout asks this thousands of times
        return True
    return bool(_NUMBER_CHARACTERS.fullmatch(cell)) and any_number(cell) is not None


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def mostly_numbers(sample: Iterable[str]) -> bool:
    cells = list(sample)
    others = list(filterfalse(_USUAL_NUMBER.fullmatch, cells))
    gaps, words = sum(map(is_missing, others)), sum(map(is_word, others))
    return len(cells) > gaps and 2 * words <= len(cells) - gaps


def read_numbers(cells: Cells, decimal: str) -> tuple[Values, list[int]]:
    """A column's values, NaN where there is none, and the places of its stray words."""
    parts: list[Values] = [np.empty(0)]
    strays: list[int] = []
    for block in cells.blocks:
        if "_" not in block and (decimal == "." or "." not in block):
            plain = (block if decimal == "." else block.replace(",", ".")).split("\0")
            try:
                parts.append(np.fromiter(map(float, plain), float, len(plain)))
                continue
            except ValueError:
                pass  # gaps or separators: go cell by cell
        texts, start = block.split("\0"), sum(map(len, parts))
        values = np.array([read_number(cell, decimal) for cell in texts], dtype=float)
        gaps = np.flatnonzero(np.isnan(values)).tolist()
        strays += [start + i for i in gaps if not is_missing(texts[i])]
        parts.append(values)
    return np.concatenate(parts), strays
