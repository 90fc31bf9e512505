"""Every exercise, by name."""

from stepper.exercises import densities, lengths, tallies
from stepper.exercises.dbscan import DBSCAN
from stepper.exercises.kmeans import KMEANS, PLUS_PLUS
from stepper.exercises.valley import VALLEY

EXERCISES = {
    exercise.name: exercise
    for exercise in (
        *(KMEANS, PLUS_PLUS, DBSCAN, VALLEY),
        *lengths.EXERCISES,
        *densities.EXERCISES,
        *tallies.EXERCISES,
    )
}
