"""Advice to use an option, in the terms of Python, the command line or the player."""

import json
import re
import shlex
from typing import Any

from stepper.text.catalogue import Message, Words

# The options of `load`. Any other name is a lesson's parameter, which the command takes by --set.
_FLAGS = {"sheet", "header", "sep", "decimal", "encoding"}
_FLAGS |= {"point_names", "columns", "classes", "standardise"}


class Option(Message):
    """A value for a message. `Option("sep", ";")` reads `sep=";"`, `--sep ";"` or “Separator: ;”.

    With no value, it only names the option. A lesson's choice gives the `file` of its words.
    """

    def __init__(self, name: str, value: Any = ..., file: str = "") -> None:
        super().__init__("option")
        self.name, self.value, self.file = name, value, file

    def say(self, words: Words) -> str:
        if words.interface == "player":
            return self._control(words)
        return {"python": self._keyword, "command": self._flag}[words.interface]()

    def _keyword(self) -> str:
        if self.value is ...:
            return f"{self.name}=[…]" if self.name == "columns" else f"{self.name}=…"
        is_text = isinstance(self.value, str | list)
        return (
            f"{self.name}={json.dumps(self.value, ensure_ascii=False) if is_text else self.value}"
        )

    def _flag(self) -> str:
        flag, value = self.name.replace("_", "-"), self.value
        if self.name not in _FLAGS:
            setting = f"{self.name}=…" if value is ... else _for_shell(f"{self.name}={value}")
            return f"--set {setting}"
        if value is False:
            return f"--no-{flag}"
        if value is True or value is ...:
            return f"--{flag}"
        text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        return f"--{flag} {_for_shell(text)}"

    def _control(self, words: Words) -> str:
        if self.file:
            label = words(f"{self.file}.parameters.{self.name}")
            choice = words(f"{self.file}.choices.{self.name}.{self.value}")
            return words("messages.option.setting", label=label, value=choice)
        label = words.raw("messages.option.labels").get(self.name, self.name)
        if self.value is True or self.value is ...:
            return words("messages.option.control", label=label)
        value = self.value
        if self.name == "sep" or value is False:
            value = words.raw("messages.option.values").get(str(value), value)
        return words("messages.option.setting", label=label, value=value)


def _for_shell(text: str) -> str:
    """Double quotes work in every shell, but do not keep it from expanding $ and the like."""
    if re.fullmatch(r"\w[\w=.-]*", text):
        return text
    return shlex.quote(text) if re.search(r'[$`"\\!]', text) else f'"{text}"'
