"""Look up a sentence by its key, and fill in its values."""

import string
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, partial
from importlib.resources import files
from typing import Any

LANGUAGES = {"en": "English", "ko": "한국어"}


class Words:
    """The text of one language: `words("kmeans.title.move", iteration=2)`.

    A key's first part names the file, and the rest a place in it.
    """

    def __init__(self, lang: str, interface: str = "python") -> None:
        if not isinstance(lang, str) or lang not in LANGUAGES:
            raise InputError(
                "not_one_of", name="lang", got=repr(lang), hint="", choices=[*LANGUAGES]
            )
        self.lang = lang
        self.interface = interface  # whose terms an `Option` is said in

    def __call__(self, key: str, /, **values: Any) -> str:
        return _Filler(self).vformat(self.raw(key), (), values)

    def raw(self, key: str) -> Any:
        """A template, or a whole table of them."""
        file, *path = key.split(".")
        entry = _file(self.lang, file)
        for part in path:
            entry = entry[part]
        return entry


class Message:
    """A sentence whose language is not yet known."""

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key, self.values = f"messages.{key}", values

    def say(self, words: Words) -> str:
        return words(self.key, **self.values)

    def __str__(self) -> str:
        return self.say(Words("en"))


class Label(Message):
    """A control's words, by their whole key, so that a message names what the student sees."""

    def __init__(self, key: str) -> None:
        self.key, self.values = key, {}


def parameter(file: str, keyword: str) -> Message:
    """A parameter as both its control and the code name it: "minPts (min_samples)"."""
    return Message("parameter", label=Label(f"{file}.parameters.{keyword}"), keyword=keyword)


class InputError(ValueError):
    """Bad input. It reads in English, and its traceback repeats it in Korean."""

    def __init__(self, key: str, /, **values: Any) -> None:
        self.message = Message(key, **values)
        self._rebuild = partial(InputError, key, **values)
        super().__init__(str(self.message))
        self.add_note(self.message.say(Words("ko")))

    def __reduce__(self) -> tuple[Any, ...]:  # so that it can cross from a worker process
        return self._rebuild, ()


def suggestion(typed: object, choices: Iterable[str]) -> Message | str:
    """'Did you mean …?' if any choice is close to what was typed."""
    by_lower = {choice.lower(): choice for choice in choices}
    close = get_close_matches(str(typed).lower(), by_lower, n=1)
    return Message("did_you_mean", choice=by_lower[close[0]]) if close else ""


class _Filler(string.Formatter):
    """`{n:point|points}` counts a noun. `{rows:5}` is a list in prose, cut after five items."""

    def __init__(self, words: Words) -> None:
        self._words = words

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return f"{value:,} {format_spec.split('|')[int(value != 1)]}"
        if isinstance(value, Message):
            return value.say(self._words)
        if isinstance(value, list):
            most = int(format_spec or 20)
            items = [self.format_field(item, "") for item in value[:most]]
            if format_spec and 1 < len(value) <= most:
                return self._words("messages.list", most=", ".join(items[:-1]), last=items[-1])
            return ", ".join(items + ["…"] * (len(value) > most))
        return format(value, format_spec)


@cache
def _file(lang: str, name: str) -> Any:
    """A folder of files counts as one."""
    folder = files(__package__) / lang / name
    parts = folder.iterdir() if folder.is_dir() else [files(__package__) / lang / f"{name}.toml"]
    return dict(item for part in parts for item in tomllib.loads(part.read_text("utf-8")).items())
