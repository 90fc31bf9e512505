"""Write files all together or not at all, and never over one that the user would miss."""

import os
import secrets
import shutil
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from stepper.data import load
from stepper.export.seals import is_sealed, sealed
from stepper.text import InputError
from stepper.trace import Trace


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


def check_not_input(path: Path, runs: Iterable[Trace]) -> None:
    for run in runs:
        if run.algorithm == "compare":
            check_not_input(path, run.params["runs"])
        source = load(run.data).file
        if source and source.exists() and path.exists() and path.samefile(source):
            raise InputError("save.is_input", file=path)


@contextmanager
def drafts_of(paths: Sequence[Path], unnamed: Collection[Path] = ()) -> Iterator[list[Path]]:
    """Empty scratch files, which replace all these paths if the block runs to its end, or none.

    `unnamed` are those of the paths that the user did not name. They are sealed, and they replace
    only files whose seal is whole.
    """
    _check_ours(unnamed)
    with ExitStack() as tidying:
        drafts = [_scratch_beside(path, tidying) for path in paths]
        path_of, to_seal = dict(zip(drafts, paths, strict=True)), set(unnamed)
        try:
            yield drafts
            for draft, path in path_of.items():
                if path in to_seal:
                    draft.write_bytes(sealed(draft.read_bytes(), path.suffix))
        except OSError as error:
            real = {str(draft): path for draft, path in path_of.items()}.get(str(error.filename))
            if real is None:
                raise
            raise _about(real, error) from None
        _check_ours(unnamed)  # drawing takes long enough for someone to save a file meanwhile
        _replace_all(path_of, tidying)


@contextmanager
def folders_for(folder: Path) -> Iterator[None]:
    """Make a folder and its parents, and take the new ones away again if the block fails."""
    with ExitStack() as undoing:
        for each in [*reversed(folder.parents), folder]:
            if not each.is_dir():
                each.mkdir()
                undoing.callback(_remove_if_empty, each)
        yield
        undoing.pop_all()


def _check_ours(paths: Collection[Path]) -> None:
    theirs = [path for path in paths if os.path.lexists(path) and not is_sealed(path)]
    if len(theirs) == 1:
        raise InputError("save.not_ours", file=theirs[0])
    if theirs:
        names = [path.name for path in theirs]
        raise InputError("save.none_ours", count=len(names), folder=theirs[0].parent, files=names)


def _scratch_beside(path: Path, tidying: ExitStack) -> Path:
    scratch = path.absolute().with_name(f".{secrets.token_hex(8)}.part")
    try:
        scratch.touch(exist_ok=False)
    except OSError as error:
        raise _about(path, error) from None
    tidying.callback(scratch.unlink, missing_ok=True)
    return scratch


def _replace_all(path_of: dict[Path, Path], tidying: ExitStack) -> None:
    """Earlier files are copied and not moved aside, so that none is missing even for a moment."""
    with ExitStack() as undoing:
        for draft, path in path_of.items():
            try:
                if len(path_of) > 1:
                    undoing.callback(_put_back, draft, path, _spare_of(path, tidying))
                draft.replace(path)
            except OSError as error:
                raise _about(path, error) from None
        undoing.pop_all()


def _spare_of(path: Path, tidying: ExitStack) -> Path | None:
    if not os.path.lexists(path):
        return None
    spare = _scratch_beside(path, tidying)
    spare.unlink()  # a link cannot be copied over a file
    shutil.copy2(path, spare, follow_symlinks=False)
    return spare


def _put_back(draft: Path, path: Path, spare: Path | None) -> None:
    if draft.exists():  # it never took the path's place
        return
    if spare:
        spare.replace(path)
    else:
        path.unlink()


def _remove_if_empty(folder: Path) -> None:
    if not any(folder.iterdir()):
        folder.rmdir()


def _about(path: Path, error: OSError) -> OSError:
    """The same error, naming the real file in place of a scratch one."""
    return OSError(error.errno, error.strerror, str(path))
