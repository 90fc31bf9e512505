"""The lessons that judge a clustering: silhouette and dbs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from stepper.algorithms.agreement import agreement, numbered
from stepper.algorithms.dbs import dbs
from stepper.algorithms.silhouette import silhouette
from stepper.data import Data
from stepper.lessons import dbscan, density, kmeans, level_sets
from stepper.lessons.lesson import ROWS, Choice, Lesson, Params
from stepper.lessons.scores_narrator import DBSNarrator, SilhouetteNarrator
from stepper.step import UNASSIGNED, Labels, Points, Steps
from stepper.text import InputError
from stepper.text.catalogue import parameter
from stepper.text.options import Option
from stepper.trace import Trace, finished

MOST_CLUSTERS = 200
CLUSTERINGS = {lesson.name: lesson for lesson in (kmeans.LESSON, dbscan.LESSON, level_sets.LESSON)}
SOURCES = (*CLUSTERINGS, "classes")


def judged(
    score: Callable[..., Steps], X: Points, labels: Labels, classes: Any, **more: Any
) -> Steps:
    yield from score(X, labels, **more)
    if classes is not None:
        yield from agreement(classes, labels)


def settle_silhouette(data: Data, labels: Any = "kmeans") -> dict[str, Any]:
    labels = finished(labels).labels if isinstance(labels, Trace) else labels
    if isinstance(labels, str) and labels in SOURCES:
        return {"labels": labels}
    labels = np.array(labels, dtype=object if isinstance(labels, list | tuple) else None)
    if labels.shape != (len(data),):
        name = parameter("scores", "labels")
        raise InputError("bad_labels", name=name, n=len(data), names=list(SOURCES))
    return {"labels": labels}


def settle_dbs(data: Data, labels: Any = "kmeans", priors: Any = None) -> dict[str, Any]:
    return settle_silhouette(data, labels) | {"priors": priors}


def arguments(data: Data, params: Params) -> Params:
    labels = from_zero(_labels(data, params["labels"]))
    clusters = labels.max() + 1
    if not 2 <= clusters <= MOST_CLUSTERS:
        raise InputError("cluster_count", clusters=clusters, most=MOST_CLUSTERS)
    given = {"labels": labels, "classes": data.classes}
    return given | {"priors": _priors(params["priors"], clusters)} if "priors" in params else given


def _labels(data: Data, source: Any) -> Any:
    if not isinstance(source, str):
        return source
    if source in CLUSTERINGS:
        return finished(CLUSTERINGS[source].run(data, {})).labels
    if data.classes is None:
        raise InputError("no_classes", option=Option("classes"))
    return data.classes


def from_zero(labels: Any) -> Labels:
    """Numbers keep their order, and names take that of their first rows. Gaps count as noise."""
    try:
        numbers = labels.astype(float)
    except (TypeError, ValueError):
        names = labels.astype(str)
        placed = ~np.isin(names, ["", "None", "nan", "-1"])
        groups = numbered(names[placed])[1]
    else:
        placed = numbers >= 0
        groups = np.unique(numbers[placed], return_inverse=True)[1]
    result = np.full(len(labels), UNASSIGNED)
    result[placed] = groups
    return result


def _priors(priors: Any, clusters: int) -> Points:
    try:
        weights = np.ones(clusters) if priors is None else np.array(priors, dtype=float)
    except (TypeError, ValueError):
        raise InputError("bad_priors", clusters=clusters) from None
    if weights.shape != (clusters,) or not (np.isfinite(weights) & (weights > 0)).all():
        raise InputError("bad_priors", clusters=clusters)
    return np.asarray(weights / weights.sum())


SILHOUETTE = Lesson(
    name="silhouette",
    algorithm=partial(judged, silhouette),
    settle=settle_silhouette,
    scene="stepper.draw.scores:SilhouetteScene",
    narrator=SilhouetteNarrator,
    arguments=arguments,
    controls=lambda data, params: {"labels": Choice(SOURCES)},
    controls_text="scores",
    ties={"labels": (ROWS,), "priors": (ROWS, "labels")},
    stops={"phase": ("score", "overall")},
    glides=("own", "rival", "bars"),
    still=lambda trace: int(trace.where("overall")[0]),
    seconds_per_step=2.0,
    max_rows=density.MAX_ROWS,
)
DBS = replace(
    SILHOUETTE,
    name="dbs",
    algorithm=partial(judged, dbs),
    settle=settle_dbs,
    scene="stepper.draw.scores:DBSScene",
    narrator=DBSNarrator,
    prepare=density.without_constant_columns,
    glides=("bars",),
)
