"""Every word that a student sees, in each language."""

from stepper.text.caption import Caption
from stepper.text.catalogue import LANGUAGES, InputError, Message, Words, suggestion
from stepper.text.numbers import apart, exact, number, percent, position

__all__ = [
    "LANGUAGES",
    "Caption",
    "InputError",
    "Message",
    "Words",
    "apart",
    "exact",
    "number",
    "percent",
    "position",
    "suggestion",
]
