"""The lines of source that led to a yield."""

import ast
import linecache
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePath
from types import CodeType


@dataclass(frozen=True)
class Source:
    """A file or notebook cell, and the place in it where a step was yielded."""

    file: str
    function: str
    text: str  # empty where Python keeps no source, as at its bare prompt
    line: int  # of the yield, from 1

    @property
    def lit(self) -> tuple[int, ...]:
        """The lines of the yield and of the statements since the yield before it."""
        return _leading_lines(self.text, self.line)


def source_at(code: CodeType, line: int) -> Source:
    text = "".join(linecache.getlines(code.co_filename))
    return Source(PurePath(code.co_filename).name, code.co_name, text, line)


@lru_cache(maxsize=256)
def _leading_lines(text: str, line: int) -> tuple[int, ...]:
    try:
        path = list(_blocks_around(ast.parse(text), line))
    except SyntaxError:  # a cell with IPython's magics
        return (line,)
    lines = {line}
    for depth, (owner, block, position) in enumerate(reversed(path)):
        if depth == 0:
            lines.update(_span(block[position]))
        for statement in reversed(block[:position]):
            if _yields(statement) or _is_docstring(statement):
                return tuple(sorted(lines))
            lines.update(_span(statement))
        if isinstance(owner, ast.If | ast.While | ast.For):
            lines.update(range(owner.lineno, _span(_condition(owner)).stop))
        if not isinstance(owner, ast.If):  # what precedes a loop leads only to its first round
            break
    return tuple(sorted(lines))


def _blocks_around(owner: ast.AST, line: int) -> Iterator[tuple[ast.AST, list[ast.stmt], int]]:
    """From the outside in: each block that holds the line, its owner, and the place in it."""
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        block = getattr(owner, field, [])
        for position, statement in enumerate(block):
            if isinstance(statement, ast.match_case):
                yield from _blocks_around(statement, line)
            elif line in _span(statement):
                yield owner, block, position
                yield from _blocks_around(statement, line)


def _condition(statement: ast.If | ast.While | ast.For) -> ast.expr:
    return statement.iter if isinstance(statement, ast.For) else statement.test


def _span(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _yields(statement: ast.stmt) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(statement))


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
