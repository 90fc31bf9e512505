"""The notebook player."""

from stepper.ui.player import Player, play

__all__ = ["Player", "play"]
