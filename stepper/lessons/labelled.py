"""A parameter, as a message names it."""

from typing import Any

from stepper.text import Message, Words


class _Labelled(Message):
    def __init__(self, lesson: str, keyword: str) -> None:
        self.key, self.values, self.keyword = f"{lesson}.parameters.{keyword}", {}, keyword

    def say(self, words: Words) -> str:
        return f"{super().say(words)} ({self.keyword})"


def labelled(lesson: str, keyword: str) -> Any:
    """Its control's label in the reader's language, and then its keyword: "Tries (n_init)"."""
    return _Labelled(lesson, keyword)
