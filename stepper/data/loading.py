"""`stepper.load`."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from stepper.data.arrays import table_of
from stepper.data.columns import Column, Table, measurements
from stepper.data.dataset import Data
from stepper.data.files import read_rows
from stepper.data.layout import find_table
from stepper.data.shapes import SHAPES
from stepper.text import InputError, Message, suggestion
from stepper.text.checks import one_of, whole_number

SAMPLES = ("wine", "iris")
BUNDLED = (*SHAPES, *SAMPLES)


def load(
    source: Any,
    columns: Sequence[str | int] | str | None = None,
    *,
    classes: str | int | None = None,
    standardise: bool = False,
    n: int | None = None,
    seed: int | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
) -> Data:
    """Read a bundled data set, a file, an array, a list or a data frame.

    `columns` picks measurements, and `classes` the column of known groups, by name or position.
    `standardise` gives each column mean 0 and standard deviation 1. `n` and `seed` remake a
    bundled shape. `sep`, `decimal` and `header` settle a file that could be read in two ways.
    """
    wanted = [columns] if isinstance(columns, str | int) else columns
    if decimal is not None:
        one_of("decimal", decimal, [".", ","])
    if sep is not None:
        one_of("sep", sep, [",", ";", "\t", " ", "|"])
    is_as_given = not standardise and all(option is None for option in (wanted, classes, n, seed))
    if isinstance(source, Data) and is_as_given:
        return source
    is_name = isinstance(source, str)
    if is_name and source in SHAPES:
        table = _shape(source, 300 if n is None else n, seed or 0)
        known = "class" if table.columns[-1].name == "class" else None
        data = measurements(table, source, wanted, known, None)
    elif n is not None or seed is not None:
        raise InputError("shapes_only", shapes=list(SHAPES))
    elif is_name and source in SAMPLES:
        table = _file(Path(__file__).parent / "samples" / f"{source}.csv", ",", True)
        data = measurements(table, source, wanted, "class", ".")
        data = replace(data, credit=Message(f"credit.{source}"))
    elif is_name or isinstance(source, os.PathLike):
        path = Path(source).expanduser()
        data = measurements(_file(path, sep, header), path.name, wanted, classes, decimal)
    elif isinstance(source, Data):
        data = _part(source, wanted, classes)
    else:
        data = measurements(table_of(source), "", wanted, classes, decimal)
    options = {
        "columns": None if wanted is None else list(wanted),
        "classes": classes,
        "standardise": standardise or None,
        "n": n,
        "seed": seed,
        "sep": sep,
        "decimal": decimal,
        "header": header,
    }
    return replace(_standardised(data) if standardise else data, recipe=_recipe(source, options))


def _recipe(source: Any, options: dict[str, Any]) -> str:
    origin = repr(os.fspath(source)) if isinstance(source, str | os.PathLike) else ""
    origin = source.recipe if isinstance(source, Data) else origin
    keywords = "".join(
        f", {name}={value!r}" for name, value in options.items() if value is not None
    )
    return f"stepper.load({origin}{keywords})" if origin and keywords else origin


def _shape(name: str, n: int, seed: int) -> Table:
    rng = np.random.default_rng(whole_number("seed", seed, 0))
    groups = SHAPES[name](whole_number("n", n, 1, 1_000_000), rng)
    X = np.vstack(groups)
    columns = [Column(title, values) for title, values in zip("xy", X.T, strict=False)]
    if len(groups) > 1:
        classes: Any = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        columns.append(Column("class", classes))
    return Table(columns, np.arange(len(X)), all_measurements=True)


def _file(path: Path, sep: str | None, header: bool | None) -> Table:
    try:
        rows, sep = read_rows(path, sep)
    except FileNotFoundError:
        beside = [file.name for file in path.parent.glob("*")]
        hint = suggestion(path.name, [*BUNDLED, *beside])
        raise InputError("file.not_found", file=path, hint=hint, names=list(BUNDLED)) from None
    except OSError as error:
        raise InputError("file.unreadable", file=path, reason=error.strerror) from None
    return replace(find_table(rows, path.name, header), sep=sep)


def _part(data: Data, wanted: Sequence[str | int] | None, classes: str | int | None) -> Data:
    columns = [Column(name, values) for name, values in zip(data.columns, data.X.T, strict=True)]
    table = Table(columns, data.rows, list(data.notes), all_measurements=True)
    part = measurements(table, data.name, wanted, classes, None)
    return replace(part, credit=data.credit, classes=(data if classes is None else part).classes)


def _standardised(data: Data) -> Data:
    varies = np.ptp(data.X, axis=0) > 0
    spread = data.X.std(axis=0, ddof=int(len(data) > 1))
    X = np.divide(data.X - data.X.mean(axis=0), spread, np.zeros_like(data.X), where=varies)
    return replace(data, X=X, notes=(*data.notes, Message("data.standardised")))
