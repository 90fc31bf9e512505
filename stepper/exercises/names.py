"""What students call the things that we pass to them, and the things that they give back."""

import inspect
from collections.abc import Callable, Collection
from typing import Any

from stepper.exercises.exercise import Exercise
from stepper.text import InputError

ALIASES = {
    "min_samples": ("minpts", "min_pts", "min_points", "k"),
    "eps": ("epsilon", "radius"),
    "centroids": ("centres", "centers", "means", "start", "initial_centroids", "init_centroids"),
    "k": ("n_clusters", "num_clusters"),
    "seed": ("random_state",),
    "labels": ("assignments",),
    "bandwidth": ("h", "radius"),
    "place": ("start", "point"),
    "weights": ("pi", "w"),
    "means": ("mu", "mus"),
    "sds": ("sigma", "sigmas", "stds"),
    "c": ("level", "threshold"),
}


def our_name(theirs: object, among: Collection[str]) -> str | None:
    name = str(theirs).lower()
    matches = [ours for ours in among if ours.lower() == name]
    return next(iter(matches + [ours for ours in among if name in ALIASES.get(ours, ())]), None)


def parameters(function: Callable[..., Any], exercise: Exercise) -> dict[str, str]:
    """Their name for each of ours that they take. The first parameter is X, whatever its name."""
    offered, names, unknown = exercise.cases[0].offered, {}, []
    for p in list(inspect.signature(function).parameters.values())[1:]:
        ours = None if isinstance(p.default, str) else our_name(p.name, offered)  # init="random"
        if ours and (ours not in names or p.name == ours):
            names[ours] = p.name
        elif p.default is p.empty and p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL):
            unknown.append(p.name)
    missing = [choices for choices in exercise.needs if not set(choices) & set(names)]
    if len(unknown) == len(missing) == len(missing[0] if missing else "") == 1:
        return names | {missing[0][0]: unknown[0]}  # there is nothing else that it could be
    if unknown:
        raise InputError("check.unknown", name=unknown[0], names=["X", *offered])
    if missing:
        raise InputError("check.needs", name=missing[0][0])
    return names
