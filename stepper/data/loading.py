"""`stepper.load`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from stepper.data.arrays import KeptColumns, table_of
from stepper.data.dataset import Data, Origin
from stepper.data.files import read_table
from stepper.data.result_columns import with_results_marked
from stepper.data.selection import Selection
from stepper.data.shapes import SHAPES
from stepper.data.table import Column, Table
from stepper.text import InputError, Message, suggestion
from stepper.text.checks import one_of, shown, whole_number
from stepper.text.options import Option

SAMPLES = ("wine", "iris")
BUNDLED = (*SHAPES, *SAMPLES)
STANDARDISED = Message("data.standardised")
_READING = ("sep", "decimal", "header", "encoding")  # which data that is already read ignores


def load(
    source: Any,
    columns: Sequence[str | int] | str | None = None,
    *,
    classes: str | int | None = None,
    point_names: str | int | Iterable[Any] | None = None,
    standardise: bool = False,
    n: int | None = None,
    seed: int | None = None,
    sheet: str | int | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    header: bool | int | None = None,
    encoding: str | None = None,
    metric: str | None = None,
) -> Data:
    """Read a bundled data set, a file, an array, a list or a data frame.

    `columns` picks measurements, `classes` the column of known groups and `point_names` that of
    names, by name or position. The last two are guessed unless they are False, and `point_names`
    can also be a list. `standardise` gives each column mean 0 and standard deviation 1. `n` and
    `seed` remake a bundled shape. `sheet`, `sep`, `decimal`, `header` (a row's number from 1, True
    or False) and `encoding` settle a file that could be read in two ways. `metric="euclidean"`
    says that a table which looks like a distance matrix holds coordinates.
    """
    options = checked_options(
        {
            "columns": columns,
            "classes": classes,
            "point_names": point_names,
            "standardise": standardise or None,
            "n": n,
            "seed": seed,
            "sheet": sheet,
            "sep": sep,
            "decimal": decimal,
            "header": header,
            "encoding": encoding,
            "metric": metric,
        }
    )
    if isinstance(source, Data) and set(options) <= {*_READING, "metric"}:
        return _with_metric(source, metric)
    selection = Selection(*table_and_options(source, options))
    data = replace(selection.data(_name(source)), decimal=options.get("decimal"))
    if isinstance(source, Data):
        places = list(map(selection.table.columns.index, selection.chosen))
        data, metric = _derived(data, source, places, options), metric or source.metric
    elif isinstance(source, str) and source in BUNDLED:
        credit = Message(f"credit.{source}") if source in SAMPLES else None
        data = replace(data, notes=(), credit=credit)
    data = replace(
        _standardised(data) if standardise else data,
        origin=_origin(source, options, data),
        file=_file_of(source),
    )
    return _with_metric(data, metric)


def checked_options(given: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are set, as plain Python values."""
    options = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in given.items()
        if value is not None
    }
    if "decimal" in options:
        one_of("decimal", options["decimal"], [".", ","])
    if not isinstance(metric := options.get("metric", "euclidean"), str) or metric != "euclidean":
        raise InputError("other_metric", got=shown(metric), option=Option("metric", "euclidean"))
    if "sep" in options:
        one_of("sep", options["sep"], [",", ";", "\t", " ", "|"])
    if not isinstance(header := options.get("header", True), bool):
        options["header"] = whole_number("header", header, 1, 10**6)
    if (columns := options.get("columns")) is not None:
        options["columns"] = [columns] if isinstance(columns, str | Integral) else list(columns)
    names = options.get("point_names")
    if isinstance(names, Iterable) and not isinstance(names, str):
        options["point_names"] = [str(name) for name in names]
    for name in ("classes", "point_names"):
        if options.get(name) is True or (name == "classes" and np.ndim(options.get(name, 0))):
            raise InputError("not_a_column", name=name)
    return options


def table_and_options(source: Any, options: Mapping[str, Any]) -> tuple[Table, dict[str, Any]]:
    """Bundled data brings its own classes."""
    name = source if isinstance(source, str) else None
    if name not in SHAPES and ("n" in options or "seed" in options):
        raise InputError("shapes_only", shapes=list(SHAPES))
    if name not in BUNDLED and isinstance(source, str | os.PathLike):
        return with_results_marked(_file(Path(source).expanduser(), options)), dict(options)
    if "sheet" in options:
        raise InputError("file.no_sheets", option=Option("sheet"))
    if isinstance(source, Data):
        columns = [Column(*column) for column in zip(source.columns, source.X.T, strict=True)]
        table = Table(columns, source.rows, original=source.original, all_measurements=True)
        return table, dict(options)
    if name is None:
        return with_results_marked(table_of(source)), dict(options)
    if name in SHAPES:
        table = _shape(name, options.get("n", 300), options.get("seed", 0))
    else:
        table = read_table(Path(__file__).parent / "samples" / f"{name}.csv", {"sep": ","})
    table.all_measurements = True
    if options.get("classes") is False:
        table.columns = [column for column in table.columns if column.name != "class"]
    has_classes = any(column.name == "class" for column in table.columns)
    return table, {**options, "classes": "class" if has_classes else False}


def _name(source: Any) -> str:
    if isinstance(source, str | os.PathLike):
        return Path(source).name
    return source.name if isinstance(source, Data) else ""


def _derived(data: Data, source: Data, places: list[int], options: Mapping[str, Any]) -> Data:
    """Data has no gaps, so its rows all stay, with all that is known of them."""
    given = {
        role
        for role, option in (("class", "classes"), ("name", "point_names"))
        if option in options
    }
    earlier = {
        c: "unchosen" if role in given else role for c, role in source.account.columns.items()
    }
    stale = {"messages.data.classes": "class", "messages.data.names": "name"}
    return replace(
        data,
        classes=data.classes if "class" in given else source.classes,
        point_names=data.point_names if "name" in given else source.point_names,
        notes=tuple(note for note in source.notes if stale.get(note.key) not in given),
        credit=source.credit,
        decimal=source.decimal,
        account=replace(source.account, columns={**earlier, **data.account.columns}),
        centre=None if source.centre is None else source.centre[places],
        scale=None if source.scale is None else source.scale[places],
    )


def _with_metric(data: Data, metric: str | None) -> Data:
    if metric in (None, data.metric):
        return data
    origin = data.origin or Origin(data, {})
    return replace(data, metric=metric, origin=origin.but(metric=metric))


def _file_of(source: Any) -> Path | None:
    """In full, since the working folder may change."""
    if isinstance(source, str | os.PathLike) and source not in BUNDLED:
        return Path(source).expanduser().resolve()
    return source.file if isinstance(source, Data) else None


def _origin(source: Any, options: Mapping[str, Any], plain: Data) -> Origin:
    """An array or a frame may change later, so what was read from it stands in for it."""
    if isinstance(source, str | os.PathLike):
        return Origin(source, options)
    scaling = {"standardise": True} if "standardise" in options else {}
    if isinstance(source, Data) and source.origin and not {"classes", "point_names"} & {*options}:
        return source.origin.but(columns=plain.columns, **scaling)
    return Origin(plain, scaling)


def _shape(name: str, n: int, seed: int) -> Table:
    rng = np.random.default_rng(whole_number("seed", seed, 0))
    groups = SHAPES[name](whole_number("n", n, 1, 1_000_000), rng)
    named: dict[str, Any] = dict(zip("xy", np.vstack(groups).T, strict=False))
    if len(groups) > 1:
        named["class"] = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    original = KeptColumns(list(named), list(named.values()))
    return Table(
        [Column(*column) for column in named.items()], original.row_numbers, original=original
    )


def _file(path: Path, options: Mapping[str, Any]) -> Table:
    try:
        return read_table(path, options)
    except FileNotFoundError:
        beside = [file.name for file in path.parent.glob("*")]
        hint = suggestion(path.name, [*BUNDLED, *beside])
        raise InputError("file.not_found", file=path, hint=hint, names=list(BUNDLED)) from None
    except OSError as error:
        raise InputError("file.unreadable", file=path, reason=error.strerror) from None


def _standardised(data: Data) -> Data:
    """A constant column becomes 0, and keeps its scale."""
    varies = np.ptp(data.X, axis=0) > 0
    centre = np.where(varies, data.X.mean(axis=0), data.X[0])
    scale = np.where(varies, data.X.std(axis=0, ddof=int(len(data) > 1)), 1)
    notes = (note for note in data.notes if note is not STANDARDISED)
    return replace(
        data,
        X=(data.X - centre) / scale,
        notes=(*notes, STANDARDISED),
        centre=data.to_source_units(centre),
        scale=scale if data.scale is None else data.scale * scale,
    )
