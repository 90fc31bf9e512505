"""Make a student's chance the same at every check, and leave it as it was found."""

import inspect
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

import numpy as np


@contextmanager
def seeded(function: Callable[..., Any], seed: int) -> Iterator[None]:
    """Covers the global generators, those that the function can see, and those that it makes."""
    entropy, plain_seed = random.Random(seed), random.Random.seed

    def seed_from_ours(self: random.Random, a: Any = None, version: int = 2) -> None:
        plain_seed(self, entropy.getrandbits(128) if a is None else a, version)

    with ExitStack() as stack:
        for source in [random, np.random, *_generators_in_sight(function)]:
            if isinstance(source, np.random.Generator):
                bits = source.bit_generator
                stack.callback(setattr, bits, "state", bits.state)
                bits.state = type(bits)(seed).state
            elif source is np.random or isinstance(source, np.random.RandomState):
                stack.callback(source.set_state, source.get_state(legacy=False))
                source.seed(seed)
            else:
                stack.callback(source.setstate, source.getstate())
                source.seed(seed)
        # Every unseeded generator of NumPy's starts from this, under whatever name it was imported.
        stack.enter_context(patch("numpy.random.bit_generator.randbits", entropy.getrandbits))
        stack.enter_context(patch.object(random.Random, "seed", seed_from_ours))
        yield


def _generators_in_sight(function: Callable[..., Any]) -> list[Any]:
    """Such as an `rng` from an earlier cell, which a helper may be the one to use."""
    values = [parameter.default for parameter in inspect.signature(function).parameters.values()]
    if inspect.isfunction(function):
        values += [*function.__globals__.values()]
        values += inspect.getclosurevars(function).nonlocals.values()
    kinds = (np.random.Generator, np.random.RandomState, random.Random)
    return [value for value in values if type(value) in kinds]
