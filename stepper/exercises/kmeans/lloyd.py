"""The exercise on K-Means."""

from stepper.exercises.exercise import Exercise
from stepper.exercises.kmeans.cases import CASES, START, answer
from stepper.exercises.kmeans.judging import excuse, first_mistake
from stepper.exercises.kmeans.reading import chooses_start
from stepper.exercises.kmeans.slips import ASTRAY, HASTY, reproduces

TRIES = 5  # for a start of their own, which may be lucky or unlucky


KMEANS = Exercise(
    "kmeans",
    CASES,
    answer,
    first_mistake,
    [*HASTY, *ASTRAY],
    reproduces,
    [START],
    endless_slips=ASTRAY,
    tries=lambda taken: TRIES if chooses_start(taken) else 1,
    excuse=excuse,
)
