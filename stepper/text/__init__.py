"""Every word that a student sees, in each language."""

from stepper.text.caption import Caption
from stepper.text.catalogue import LANGUAGES, InputError, Message, Words, suggestion
from stepper.text.numbers import apart, brief, coordinate, exact, number, percent

__all__ = [
    "LANGUAGES",
    "Caption",
    "InputError",
    "Message",
    "Words",
    "apart",
    "brief",
    "coordinate",
    "exact",
    "number",
    "percent",
    "suggestion",
]
