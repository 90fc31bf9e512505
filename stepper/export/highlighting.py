"""Source code in the pieces that the player colours."""

from functools import lru_cache

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Operator, String

_TOKEN_KINDS = {String.Doc: "comment", Comment: "comment", String: "string"}
_TOKEN_KINDS |= {Keyword: "keyword", Operator.Word: "keyword"}


@lru_cache(maxsize=16)
def tokens(text: str) -> list[list[list[str]]]:
    """For each line of source, its [kind, text] pieces."""
    lines: list[list[list[str]]] = [[]]
    for token, piece in PythonLexer(stripnl=False).get_tokens(text):
        kind = next((_TOKEN_KINDS[t] for t in token.split()[::-1] if t in _TOKEN_KINDS), "")
        for i, part in enumerate(piece.split("\n")):
            if i:
                lines.append([])
            if lines[-1] and lines[-1][-1][0] == kind:
                lines[-1][-1][1] += part
            elif part:
                lines[-1].append([kind, part])
    return lines[:-1]
