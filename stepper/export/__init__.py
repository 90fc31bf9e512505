"""Figures and files."""

from stepper.export.saving import figure, save

__all__ = ["figure", "save"]
