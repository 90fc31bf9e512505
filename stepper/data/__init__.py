"""Bundled samples and users' tables."""

from stepper.data.cautions import distance_matrix, swamping
from stepper.data.dataset import Data
from stepper.data.loading import BUNDLED, load
from stepper.data.previews import preview

__all__ = ["BUNDLED", "Data", "distance_matrix", "load", "preview", "swamping"]
