"""The files and the code that a player hands out. Files go beside the notebook, replacing none."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from stepper.export.files import drafts_of
from stepper.export.saving import FORMATS, Progress, save
from stepper.player.drawing import Sheet, csv_of
from stepper.player.script import Script
from stepper.player.session import Session
from stepper.text import InputError, Words


class Report(NamedTuple):
    text: str
    code: str
    offered: Path | None = None  # for download, as the kernel may be far away


def code_of(session: Session, step: int, words: Words) -> Report:
    script, said = _script(session, words)
    options = _look(session) | ({"step": step} if step else {})
    return Report(f"{words('player.export.code_is')} {said}", script.ending("play", **options))


def export(
    session: Session, suffix: str, on_screen: Mapping[str, Any], words: Words, progress: Progress
) -> Report:
    """`on_screen` is the options of `save` that give the picture in the player."""
    trace, notices = session.trace, [""]
    stem = trace.algorithm if isinstance(trace.algorithm, str) else "run"
    path = next(path for path in _namesakes(f"{stem}{suffix}") if not path.exists())
    options = _look(session) | (dict(on_screen) if FORMATS[suffix].form == "still" else {})

    def report(done: int, total: int, notice: str) -> None:
        notices[0] = notice
        progress(done, total, notice)

    with _writing(path):
        save(trace, path, progress=report, **options)
    saved = f"{words('player.export.saved', file=path)} {notices[0]}"
    try:
        script, said = _script(session, words)
    except InputError as error:
        return Report(f"{saved} {error.message.say(words)}", "", path)
    return Report(f"{saved} {said}", script.ending("save", path.name, **options), path)


def save_drawing(sheet: Sheet, words: Words) -> Report:
    path = _keep("drawing.csv", csv_of(sheet.points))
    code = f"import stepper\n\ndata = stepper.load({path.name!r})"
    return Report(words("player.export.saved", file=path), code, path)


def _script(session: Session, words: Words) -> tuple[Script, str]:
    """And a sentence on any files that it reads."""
    kept: list[str] = []

    def keep(name: str, content: bytes) -> Path:
        kept.append((path := _keep(name, content)).name)
        return path

    script = Script(session.trace, keep)
    return script, words("player.export.kept", files=list(dict.fromkeys(kept))) if kept else ""


def _look(session: Session) -> dict[str, Any]:
    view, lang = session.view, session.settings.lang
    look = {
        "lang": lang != "en" and lang,
        "view": session.settings.axes if isinstance(view, tuple) else view,
    }
    return {name: value for name, value in look.items() if value}


def _keep(name: str, content: bytes) -> Path:
    """A file that already holds just this will do."""

    def is_free_or_same(path: Path) -> bool:
        is_like = path.is_file() and path.stat().st_size == len(content)
        return path.read_bytes() == content if is_like else not path.exists()

    with _writing(name):
        path = next(filter(is_free_or_same, _namesakes(name)))
        if not path.exists():
            with drafts_of([path]) as [draft]:
                draft.write_bytes(content)
    return path


def _namesakes(name: str) -> Iterator[Path]:
    path = Path(name)
    return (path.with_stem(f"{path.stem}{f'-{copy}' * (copy > 1)}") for copy in count(1))


@contextmanager
def _writing(file: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError("save.failed", file=file, reason=error.strerror) from None
