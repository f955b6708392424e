"""Making a policy's random draws follow the run's seed, and leaving the caller's alone."""

import inspect
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from schedlab.core._numba.generators import controls
from schedlab.core.policy.snapshot import shared_generators

GENERATORS = (np.random.Generator, np.random.RandomState, random.Random)
_STREAM = 0x706F6C  # keeps a policy's draws apart from the workload's, which have the same seed


class _Source(NamedTuple):
    get: Callable[[], Any]
    set: Callable[[Any], None]
    seed: Callable[[int], None]


def own_seed(generator: Any) -> list[int]:
    """The seed that the user gave a generator, if any. A seed from the system has far more bits."""
    sequence = getattr(getattr(generator, "bit_generator", None), "seed_seq", None)
    entropy = getattr(sequence, "entropy", None)
    return [entropy] if isinstance(entropy, int) and entropy < 2**64 else []


class Draws:
    """Inside `with`, every source of random numbers goes on with this run's own stream."""

    def __init__(self, seeds: Sequence[int], generators: Iterable[Any] = ()) -> None:
        self._seeder = random.Random()  # for a `default_rng()` that is given no seed
        sources = (self._seeder, *shared_generators(), *generators)
        distinct = {id(each): each for each in sources}.values()
        self._sources = [*_compiled_sources(), *map(_source, distinct)]
        outside = [source.get() for source in self._sources]
        for place, source in enumerate(self._sources):
            sequence = np.random.SeedSequence(list(seeds), spawn_key=(_STREAM, place))
            source.seed(int(sequence.generate_state(1)[0]))
        self._states = outside
        self._swap()

    def _swap(self) -> None:
        waiting, self._states = self._states, [source.get() for source in self._sources]
        for source, state in zip(self._sources, waiting, strict=True):
            source.set(state)

    def __enter__(self) -> None:
        self._swap()
        # NumPy calls this function, whatever its name, for a seed when it is given none.
        names = vars(np.random.bit_generator)
        self._entropy = {n: f for n, f in names.items() if _gives_random_bits(f)}
        names.update(dict.fromkeys(self._entropy, self._seeder.getrandbits))

    def __exit__(self, *_: Any) -> None:
        vars(np.random.bit_generator).update(self._entropy)
        self._swap()


def _gives_random_bits(value: Any) -> bool:
    return inspect.isroutine(value) and value.__name__ == "getrandbits"


@contextmanager
def in_step_with_compiled() -> Iterator[None]:
    """Inside this, Python draws the numbers that compiled code does. All are put back after it."""
    compiled, (python, numpy) = _compiled_sources(), shared_generators()
    sources = [*compiled, _source(python), _source(numpy)]
    states = [source.get() for source in sources]
    (python_at, python_words), (numpy_at, numpy_words) = states[:2]
    python.setstate((random.Random.VERSION, (*python_words, python_at), None))
    numpy.set_state(("MT19937", numpy_words, numpy_at))
    for source, state in zip(compiled, states, strict=False):
        source.set(state)  # which drops a normal number that was drawn ahead
    try:
        yield
    finally:
        for source, state in zip(sources, states, strict=True):
            source.set(state)


def _source(generator: Any) -> _Source:
    if isinstance(generator, random.Random):
        return _Source(generator.getstate, generator.setstate, generator.seed)
    if isinstance(generator, np.random.RandomState):
        return _Source(partial(generator.get_state, False), generator.set_state, generator.seed)
    bits = generator.bit_generator

    def seed(number: int) -> None:
        bits.state = type(bits)([number, *own_seed(generator)]).state

    return _Source(lambda: bits.state, partial(setattr, bits, "state"), seed)


def _compiled_sources() -> list[_Source]:
    return [_Source(*each) for each in controls()]
