"""Write files whole or not at all."""

import os
import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from stepper.text import InputError


def destination(path: str | os.PathLike[str], suffixes: Collection[str]) -> Path:
    """The path, once it is known that a file of one of these kinds can go there."""
    path = Path(path).expanduser()
    if path.suffix.lower() not in suffixes:
        raise InputError("save.suffix", file=path.name, suffixes=list(suffixes))
    if not path.parent.is_dir():
        raise InputError("save.no_folder", folder=path.parent)
    if path.is_dir():
        raise InputError("save.is_folder", file=path)
    return path


@contextmanager
def drafts_of(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """Scratch files, which replace these paths only if the block runs to its end."""
    drafts = [path.with_name(f".{secrets.token_hex(8)}.part") for path in paths]
    try:
        yield drafts
        for draft, path in zip(drafts, paths, strict=True):
            draft.replace(path)
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)
