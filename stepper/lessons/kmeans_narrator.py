"""The numbers in the narration of K-Means."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from stepper.algorithms.kmeans import TIE, first_least, kmeans
from stepper.algorithms.restarts import Ending, kmeans_ending
from stepper.lessons.tries import TriesNarrator
from stepper.step import Step, Steps
from stepper.text import Caption, apart, number
from stepper.text.numbers import percent_among
from stepper.trace import Frame

Sentence = tuple[str, dict[str, Any]]  # its key, and its values
_SEEDING = ("first", "distance", "weigh", "draw", "land")


class KMeansNarrator(TriesNarrator):
    file = "kmeans"

    def run_from(self, seed: int) -> Steps:
        return kmeans(self.X, self.trace.params["k"], "k-means++", seed)

    def ending(self, steps: Iterable[Step]) -> Ending:
        return kmeans_ending(self.X, steps)

    def describe(self, frame: Frame) -> Caption:
        if frame.name == "best":
            return self.describe_best(frame)
        key, values = getattr(self, f"_{frame.name}")(frame)
        narration = self.say(f"narration.{key}", **values)
        if key == "converged":
            narration += self.closing(frame)
        if frame.name in _SEEDING:
            pages = ["seeding", "previous"] if self._init == "previous" else ["seeding"]
            k, chosen = self.trace.params["k"], len(frame["centroids"])
            title = self.say(f"title.{pages[-1]}", chosen=chosen, k=k)
            # The misread rule ignores the nearest centroid, which the picture would point to.
            is_example = frame.name in ("distance", "weigh") and self._init != "previous"
        else:
            pages, is_example = ["lloyd"], frame.name == "measure"
            iteration = len(self.trace.so_far(frame.index, "measure"))
            title = self.say(f"title.{frame.name}", iteration=iteration)
        point = values.get("point") if is_example else None
        return self.captioned(frame, title, narration, *pages, point=point)

    def why(self, frame: Frame, point: int) -> str:
        centroids = frame["centroids"][: -1 if frame.name == "land" else None]
        squared = cdist(self.X[[point]], centroids, "sqeuclidean")[0]
        order = np.argsort(squared, kind="stable")[:5]
        distances = [
            self.say("why.distance", distance=distance, cluster=cluster)
            for cluster, distance in zip(order, apart(*np.sqrt(squared[order])), strict=True)
        ]
        said = self.say("why.distances", point=point, place=self.place(point), distances=distances)
        if frame.name in ("first", "distance"):
            return said
        if frame.name in _SEEDING:
            D, chance = number(frame["D"][point]), percent_among(frame["probabilities"], point)
            return f"{said} {self.say('why.chance', D=D, chance=chance)}"
        cluster, nearest = frame["labels"][point], order[0]
        key = "will_join" if cluster < 0 else "stays" if cluster == nearest else "will_leave"
        return f"{said} {self.say(f'why.{key}', cluster=cluster, nearest=nearest)}"

    @property
    def _init(self) -> str:
        init = self.trace.params["init"]
        return init if isinstance(init, str) else "given"

    def _first(self, frame: Frame) -> Sentence:
        point = frame["point"]
        return "first", {"n": len(self.X), "point": point, "place": self.place(point)}

    def _distance(self, frame: Frame) -> Sentence:
        D, newest = frame["D"], len(frame["centroids"]) - 1
        key = "distance_previous" if self._init == "previous" else "distance"
        return key, {"point": int(D.argmax()), "D": number(D.max()), "centroid": newest}

    def _weigh(self, frame: Frame) -> Sentence:
        chances = frame["probabilities"]
        key = "weigh_previous" if self._init == "previous" else "weigh"
        point = int(chances.argmax())
        return key, {"point": point, "chance": percent_among(chances, point)}

    def _draw(self, frame: Frame) -> Sentence:
        return "draw", {"u": apart(frame["u"], 1)[0]}

    def _land(self, frame: Frame) -> Sentence:
        point, centroids = frame["point"], frame["centroids"]
        ratio = number(frame["probabilities"][point] * len(self.X), 2)
        is_twice = (centroids[:-1] == centroids[-1]).all(axis=1).any()
        return "land_twice" if is_twice else "land_even" if ratio == "1" else "land", {
            **self._draw(frame)[1],
            "point": point,
            "centroid": len(centroids) - 1,
            "D": number(frame["D"][point]),
            "chance": percent_among(frame["probabilities"], point),
            "ratio": ratio,
        }

    def _start(self, frame: Frame) -> Sentence:
        kind = "seeded" if frame.index else self._init
        return f"start_{kind}", {"k": len(frame["centroids"])}

    def _measure(self, frame: Frame) -> Sentence:
        """One telling point: a clear case at first, then the surest switch or the closest call."""
        if len(frame["centroids"]) == 1:
            return "measure_one", {}
        labels, rows = frame["labels"], np.arange(len(self.X))
        squared = cdist(self.X, frame["centroids"], "sqeuclidean")
        nearest = first_least(squared.T)
        near = squared[rows, nearest]
        squared[rows, nearest] = np.inf
        switching = (labels != nearest) & (labels >= 0)
        second = np.where(switching, labels, squared.argmin(axis=1))
        near, far = np.sqrt(near), np.sqrt(squared[rows, second])
        if labels[0] < 0:
            key, point = "measure", np.argsort(far - near)[len(rows) // 10]
        elif switching.any():
            key, point = "measure_switch", np.where(switching, far - near, -1).argmax()
        else:
            key, point = "measure_settled", (far - near).argmin()
        is_tie = abs(far[point] - near[point]) <= TIE * near[point]
        shown = apart(near[point], near[point] if is_tie else far[point])
        return "measure_tie" if is_tie else key, {
            "point": int(point),
            "nearest": nearest[point],
            "second": second[point],
            "near": shown[0],
            "far": shown[1],
        }

    def _assign(self, frame: Frame) -> Sentence:
        before = self.trace[frame.index - 1]["labels"]
        if before[0] < 0:
            return "assign_first", self._outcome(frame)
        return "assign", {"changed": int((before != frame["labels"]).sum()), **self._fall(frame)}

    def _refill(self, frame: Frame) -> Sentence:
        before = self.trace[frame.index - 1]
        points = np.flatnonzero(before["labels"] != frame["labels"])
        clusters = frame["labels"][points]
        gap = self.X[points[0]] - before["centroids"][before["labels"][points[0]]]
        return "refill" if len(points) == 1 else "refill_many", {
            "cluster": clusters[0],
            "clusters": sorted(clusters),
            "point": points[0],
            "points": list(points[np.argsort(clusters)]),
            "distance": number(float(np.linalg.norm(gap))),
            **self._fall(frame),
        }

    def _move(self, frame: Frame) -> Sentence:
        moves = np.linalg.norm(
            frame["centroids"] - self.trace[frame.index - 1]["centroids"], axis=1
        )
        values = {"cluster": moves.argmax(), "distance": number(moves.max()), **self._fall(frame)}
        return "move" if moves.any() else "move_none", values

    def _converged(self, frame: Frame) -> Sentence:
        values = {"moves": len(self.trace.where("move")), **self._outcome(frame)}
        return "converged" if len(frame["centroids"]) > 1 else "converged_one", values

    def _fall(self, frame: Frame) -> dict[str, str]:
        before, J = apart(self.trace[frame.index - 1]["J"], frame["J"], digits=4)
        return {"before": before, "J": J}

    def _outcome(self, frame: Frame) -> dict[str, Any]:
        sizes = np.bincount(frame["labels"], minlength=len(frame["centroids"]))
        return {"sizes": list(sizes), "J": number(frame["J"], 4)}
