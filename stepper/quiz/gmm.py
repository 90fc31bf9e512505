"""Questions on a Gaussian mixture: whose point is it?"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from stepper.algorithms.gmm import Mixture, expect
from stepper.draw.gmm import GMMScene
from stepper.quiz.question import LETTERS, Question, closest_call, draw_asked, in_the_open
from stepper.text import number
from stepper.text.numbers import percent_among

BY_EYE = 3  # shares are harder to judge than distances, so they must differ this much more


def owners(scene: GMMScene, rng: Generator) -> Iterator[Question]:
    """Where it can, it asks about a point that does not go to its nearest mean."""
    trace, say, X = scene.trace, scene.words, scene.trace.data.X
    steps, asked = trace.where("expect").tolist(), [-1]
    for step in sorted({*steps[:2], *steps[len(steps) // 2 :][:1], *steps[-1:]}):
        mixture = Mixture.of(trace[step])
        if len(mixture.means) < 2:
            return
        shares = expect(X, mixture)[0].T
        second, first = np.sort(shares)[:, -2:].T
        margins = first / second / BY_EYE
        rows = np.setdiff1d(in_the_open(scene, scene.plane.place(mixture.means)), asked)
        strays = rows[shares[rows].argmax(axis=1) != cdist(X[rows], mixture.means).argmin(axis=1)]
        calls = (closest_call(margins, some, rng) for some in (strays, rows))
        if (point := next((call for call in calls if call is not None), None)) is None:
            continue
        asked.append(point)
        rivals = np.sort(np.argsort(-shares[point])[: len(LETTERS)])
        sums = []
        for c in np.argsort(-shares[point])[:2]:
            weight, share = mixture.weights[c], percent_among(shares[point], c)
            alone = Mixture(np.ones(1), mixture.means[[c]], mixture.covariances[[c]])
            density = np.exp(expect(X[[point]], alone)[1])
            factors = {"weight": number(weight, 2), "density": number(density, 2)}
            sums.append(say("quiz.owner.sum", component=c, share=share, **factors))
        yield Question(
            "owner",
            step,
            say("quiz.owner.ask", point=point),
            say("quiz.owner.why", sums=sums),
            partial(_draw, mixture, point, int(shares[point].argmax())),
            {"point": point, "components": rivals},
            [
                say("quiz.owner.option", component=c, weight=percent_among(mixture.weights, c))
                for c in rivals
            ],
            int(shares[point, rivals].argmax()),
        )


def _draw(mixture: Mixture, point: int, owner: int, scene: GMMScene, revealed: bool) -> None:
    places = scene.plane.place(mixture.means)
    scene.draw_spreads(mixture, places)
    scene.draw_points(None, 0.8)
    if revealed:
        scene.plot.segments(scene.xy[point], places[owner], scene.theme.accent, 2.4)
    scene.draw_centroids(places)
    draw_asked(scene, point)
