"""Figures and files."""

from stepper.export.overviews import choose_k, gallery, spread_of_starts, stability
from stepper.export.saving import figure, save

__all__ = ["choose_k", "figure", "gallery", "save", "spread_of_starts", "stability"]
