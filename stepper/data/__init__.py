"""Bundled samples and users' tables."""

from stepper.data.dataset import Data
from stepper.data.loading import BUNDLED, load

__all__ = ["BUNDLED", "Data", "load"]
