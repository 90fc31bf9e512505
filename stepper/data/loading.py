"""`stepper.load`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from stepper.data.arrays import table_of
from stepper.data.columns import Column, Table, give_distinct_names, measurements
from stepper.data.dataset import Data, Origin
from stepper.data.files import read_table
from stepper.data.shapes import SHAPES
from stepper.text import InputError, Message, suggestion
from stepper.text.checks import column_index, one_of, whole_number

SAMPLES = ("wine", "iris")
BUNDLED = (*SHAPES, *SAMPLES)
STANDARDISED = Message("data.standardised")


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
    options = {name: value for name, value in options.items() if value is not None}
    table, name, known = _table(source, options)
    data = measurements(table, name, wanted, known, decimal)
    if isinstance(source, Data):
        groups = (source if known is None else data).classes
        data = replace(data, credit=source.credit, classes=groups)
    elif isinstance(source, str) and source in SAMPLES:
        data = replace(data, credit=Message(f"credit.{source}"))
    return replace(
        _standardised(data) if standardise else data,
        recipe=_recipe(source, options),
        origin=_origin(source, options, data),
    )


def column_names(origin: Origin) -> dict[str, bool]:
    """Every column but the known classes, and whether it holds numbers."""
    table, _, known = _table(*origin)
    give_distinct_names(table.columns)
    names = [column.name for column in table.columns]
    known = None if known is None else names[column_index(names, known)]
    return {column.name: column.is_numeric for column in table.columns if column.name != known}


def _table(source: Any, options: Mapping[str, Any]) -> tuple[Table, str, str | int | None]:
    """The table, its name, and its column of known classes."""
    is_name, classes = isinstance(source, str), options.get("classes")
    if is_name and source in SHAPES:
        table = _shape(source, options.get("n", 300), options.get("seed", 0))
        return table, source, "class" if table.columns[-1].name == "class" else None
    if "n" in options or "seed" in options:
        raise InputError("shapes_only", shapes=list(SHAPES))
    if is_name and source in SAMPLES:
        path = Path(__file__).parent / "samples" / f"{source}.csv"
        return read_table(path, ",", True), source, "class"
    if is_name or isinstance(source, os.PathLike):
        path = Path(source).expanduser()
        return _file(path, options), path.name, classes
    if isinstance(source, Data):
        columns = [Column(*column) for column in zip(source.columns, source.X.T, strict=True)]
        table = Table(columns, source.rows, list(source.notes), all_measurements=True)
        return table, source.name, classes
    return table_of(source), "", classes


def _recipe(source: Any, options: Mapping[str, Any]) -> str:
    start = repr(str(source)) if isinstance(source, str | os.PathLike) else ""
    start = source.recipe if isinstance(source, Data) else start
    keywords = "".join(f", {name}={value!r}" for name, value in options.items())
    return f"stepper.load({start}{keywords})" if start and keywords else start


def _origin(source: Any, options: Mapping[str, Any], plain: Data) -> Origin:
    """An array or a frame may change later, so what was read from it stands in for it."""
    if isinstance(source, str | os.PathLike):
        return Origin(source, options)
    scaling = {"standardise": True} if "standardise" in options else {}
    if isinstance(source, Data) and source.origin and "classes" not in options:
        return source.origin.but(columns=plain.columns, **scaling)
    return Origin(plain, scaling)


def _shape(name: str, n: int, seed: int) -> Table:
    rng = np.random.default_rng(whole_number("seed", seed, 0))
    groups = SHAPES[name](whole_number("n", n, 1, 1_000_000), rng)
    X = np.vstack(groups)
    columns = [Column(title, values) for title, values in zip("xy", X.T, strict=False)]
    if len(groups) > 1:
        classes: Any = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        columns.append(Column("class", classes))
    return Table(columns, np.arange(len(X)), all_measurements=True)


def _file(path: Path, options: Mapping[str, Any]) -> Table:
    try:
        return read_table(path, *map(options.get, ("sep", "header", "decimal", "classes")))
    except FileNotFoundError:
        beside = [file.name for file in path.parent.glob("*")]
        hint = suggestion(path.name, [*BUNDLED, *beside])
        raise InputError("file.not_found", file=path, hint=hint, names=list(BUNDLED)) from None
    except OSError as error:
        raise InputError("file.unreadable", file=path, reason=error.strerror) from None


def _standardised(data: Data) -> Data:
    varies = np.ptp(data.X, axis=0) > 0
    spread = data.X.std(axis=0, ddof=int(len(data) > 1))
    X = np.divide(data.X - data.X.mean(axis=0), spread, np.zeros_like(data.X), where=varies)
    notes = (note for note in data.notes if note is not STANDARDISED)
    return replace(data, X=X, notes=(*notes, STANDARDISED))
