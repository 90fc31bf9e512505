"""The source of a student's own function, with what it uses from the rest of their notebook."""

import dis
import inspect
import sys
import textwrap
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from stepper.text import InputError


def definition_of(function: Any, literal: Callable[[str, Any], str]) -> list[str]:
    """Blocks of code, each after those that it needs. `literal` writes a value as Python."""
    blocks: list[str] = []
    seen: set[str] = set()

    def define(name: str, value: Any) -> None:
        if name in seen:
            return
        seen.add(name)
        if line := _import_of(name, value):
            blocks.append(line)
        elif not callable(value):
            blocks.append(f"{name} = {literal(name, value)}")
        elif inspect.isfunction(value):
            outer = {**value.__globals__, **inspect.getclosurevars(value).nonlocals}
            for used in (*_names_in(value.__code__), *value.__code__.co_freevars):
                if used in outer:
                    define(used, outer[used])
            blocks.append(_source(value))
        else:
            raise InputError("player.no_source", name=name)

    define(getattr(function, "__name__", repr(function)), function)
    return blocks


def _import_of(name: str, value: Any) -> str:
    if inspect.ismodule(value):
        return f"import {value.__name__}" + f" as {name}" * (name != value.__name__)
    module, own_name = getattr(value, "__module__", "__main__"), getattr(value, "__name__", "")
    if module == "__main__" or getattr(sys.modules.get(module), own_name, None) is not value:
        return ""
    return f"from {module} import {own_name}" + f" as {name}" * (name != own_name)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _source(function: Any) -> str:
    try:
        return textwrap.dedent(inspect.getsource(function))
    except OSError:
        raise InputError("player.no_source", name=function.__name__) from None
