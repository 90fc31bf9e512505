"""The exercises on K-Means and on the weights of K-Means++."""

from stepper.exercises.kmeans.lloyd import KMEANS
from stepper.exercises.kmeans.plus_plus import PLUS_PLUS

__all__ = ["KMEANS", "PLUS_PLUS"]
