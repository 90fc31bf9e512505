"""The notebook player."""

from stepper.ui.comparing import compare
from stepper.ui.listing import source
from stepper.ui.player import Player, play

__all__ = ["Player", "compare", "play", "source"]
