"""Make a student's chance the same at every check, and leave it as it was found."""

import inspect
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any
from unittest.mock import patch

import numpy as np


@contextmanager
def seeded(function: Callable[..., Any], seed: int) -> Iterator[None]:
    """Covers the global generators, those that the function can see, and those that it makes."""
    entropy, seed_one, seed_global = random.Random(seed), random.Random.seed, random.seed

    def settled(a: Any) -> Any:
        return entropy.getrandbits(128) if a is None else a

    fresh_starts = {
        # Every unseeded generator of NumPy's starts from this, however it was imported.
        "numpy.random.bit_generator.randbits": entropy.getrandbits,
        "random.Random.seed": lambda self, a=None, version=2: seed_one(self, settled(a), version),
        "random.seed": lambda a=None, version=2: seed_global(settled(a), version),
    }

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
        for name, ours in fresh_starts.items():
            stack.enter_context(patch(name, ours))
        yield


def _generators_in_sight(function: Callable[..., Any]) -> list[Any]:
    """Such as an `rng` from an earlier cell, which a helper may be the one to use."""
    values = [parameter.default for parameter in inspect.signature(function).parameters.values()]
    if inspect.isfunction(function):
        values += [*function.__globals__.values()]
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # not yet assigned
                values.append(cell.cell_contents)
    kinds = (np.random.Generator, np.random.RandomState, random.Random)
    return [value for value in values if type(value) in kinds]
