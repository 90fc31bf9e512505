"""Weka's ARFF, which declares its columns. SciPy's reader refuses text columns and Hangul."""

import re
from collections.abc import Iterator

from stepper.data.grid import Declaration, Grid, Row

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_VALUE = re.compile(rf"{_QUOTED}|%.*|[^,\s%]+")


def is_arff(text: str) -> bool:
    return bool(re.match(r"(?:\s|%[^\r\n]*+)*+@relation\b", text, re.IGNORECASE))


def arff_grid(text: str, encoding: str) -> Grid:
    lines = [line.strip() for line in re.split(r"\r\n?|\n", text)]
    start = next((i for i, line in enumerate(lines, 1) if line[:5].lower() == "@data"), len(lines))
    attributes = [found for line in lines[:start] if (found := _ATTRIBUTE.match(line))]
    names, types = [_unquoted(found[1]) for found in attributes], [found[2] for found in attributes]
    kinds = [{"{": "category", "d": "other"}.get(kind[:1].lower(), "") for kind in types]
    if kinds[-1:] == ["category"] and "class" not in map(str.lower, names[:-1]):
        kinds[-1] = "class"  # by Weka's custom
    # What a sparse row omits is 0, which of a category means its first value.
    zeros = [[*_values(kind.strip("{}")), ""][0] if kind[:1] == "{" else "0" for kind in types]

    def rows() -> Iterator[Row]:
        for i, line in enumerate(lines):
            if i < start or line[:1] in ("", "%"):
                yield [line] if line else []
            elif line[0] == "{":
                pairs = _tokens(line[1:].partition("}")[0])
                given = dict(zip(pairs[::2], pairs[1::2], strict=False))
                yield [given.get(str(j), zero) for j, zero in enumerate(zeros)]
            else:
                yield _values(line)

    header = list(range(1, start + 1))
    return Grid(rows, sep=",", encoding=encoding, declaration=Declaration(names, kinds, header))


def _values(line: str) -> Row:
    if "," in line and not re.search("['\"%]", line):
        return [value.strip() for value in line.split(",")]
    return _tokens(line)


def _tokens(line: str) -> Row:
    return [_unquoted(value) for value in _VALUE.findall(line) if value[0] != "%"]


def _unquoted(value: str) -> str:
    return re.sub(r"\\(['\"\\%])", r"\1", value[1:-1]) if value[0] in "'\"" else value
