"""Choosing the generator and its seed, and saving its state."""

from collections.abc import Sequence

import numpy as np

from rstyle.rng.state import borrowed_stream, continue_from, start_from
from rstyle.rng.stream import BLOCK, LECUYER, MODULUS_1, MODULUS_2, ROUNDING, saved_form, uniform
from rstyle.rng.workers import before_seeding
from rstyle.values.coerce import Integers, Numbers, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.traits import procedure, traits
from rstyle.values.vector import Vector

KINDS = ("Mersenne-Twister", "L'Ecuyer-CMRG")
NORMAL_KINDS = ("Inversion",)
SAMPLE_KINDS = ("Rejection", "Rounding")
_CODES = {10403: (0, 0), 403: (0, 1), 10407: (1, 0), 407: (1, 1)}  # R's, for (LECUYER, ROUNDING)
_CHOICES = {"kind": ("Mersenne-Twister", "L'Ecuyer-CMRG", "default"), "normal_kind": ("Inversion", "default")}


@traits("nothing", effects=True, choices=_CHOICES)
def set_seed(
    seed: float | None,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: str | None = None,
) -> None:
    """Start the random numbers where R's `set.seed` starts them. `None` seeds from the operating system.

    The kinds are those of `RNGkind`, and stay as they are unless given. Each worker process that is
    started afterwards gets a stream of its own, derived from this one.

    >>> set_seed(1)
    >>> print_(runif(3))
    [1] 0.2655087 0.3721239 0.5728534
    """
    number = None if seed is None else as_number(seed, "seed")
    if number is not None and not abs(number) < 2**31:
        raise ValueError(f"'seed' must be an integer between -2147483647 and 2147483647, not {number:g}")
    with borrowed_stream() as stream:
        settings = _settings(stream, kind, normal_kind, sample_kind)
        before_seeding()
        stream[LECUYER], stream[ROUNDING] = settings
        start_from(None if number is None else int(number))


@traits(effects=True, visible="asked", choices=_CHOICES)
def RNGkind(
    kind: str | None = None, normal_kind: str | None = None, sample_kind: str | None = None
) -> Vector:
    """Choose the generator, and give the three kinds that were in use before.

    `kind` is "Mersenne-Twister" or "L'Ecuyer-CMRG", and `normal_kind` is "Inversion". `sample_kind` is
    "Rejection", or "Rounding" for books from before R 3.6. "default" is the first of each.

    >>> print_(RNGkind())
    [1] "Mersenne-Twister" "Inversion"        "Rejection"
    """
    with borrowed_stream() as stream:
        before = Vector([KINDS[stream[LECUYER]], NORMAL_KINDS[0], SAMPLE_KINDS[stream[ROUNDING]]])
        lecuyer, rounding = _settings(stream, kind, normal_kind, sample_kind)
        if kind is not None or rounding != stream[ROUNDING]:
            before_seeding()
        stream[ROUNDING] = rounding
        if kind is not None:  # as in R, the old generator seeds the new one
            seed = int(uniform(stream.data) * (2**32 - 1))
            stream[LECUYER] = lecuyer
            start_from(seed)
    return before


def _settings(stream: Integers, kind: object, normal_kind: object, sample_kind: object) -> tuple[int, int]:
    lecuyer = _position(kind, "kind", KINDS, stream[LECUYER])
    _position(normal_kind, "normal_kind", NORMAL_KINDS, 0)
    rounding = _position(sample_kind, "sample_kind", SAMPLE_KINDS, stream[ROUNDING])
    if rounding and sample_kind is not None:
        warn("non-uniform 'Rounding' sampler used")
    return lecuyer, rounding


def _position(value: object, name: str, kinds: Sequence[str], current: int) -> int:
    if value is None:
        return current
    found = [k for k, kind in enumerate([*kinds, "default"]) if kind.startswith(str(value))]
    if len(found) != 1:
        raise ValueError(f"{name}={value!r} is not available: choose {' or '.join(map(repr, kinds))}")
    return found[0] % len(kinds)


@traits(effects=True)
def get_rng_state() -> Vector:
    """The generator's state, kinds included, as the very integers of R's `.Random.seed`.

    >>> saved = get_rng_state()
    >>> first = rnorm(1)
    >>> set_rng_state(saved)
    >>> print_(rnorm(1) == first)
    [1] TRUE
    """
    with borrowed_stream() as stream:
        code = next(code for code, kinds in _CODES.items() if kinds == (stream[LECUYER], stream[ROUNDING]))
        position, words = saved_form(stream.data)
        head = [code] if stream[LECUYER] else [code, position]
        return Vector(np.array(head + words).astype(np.int32))


@procedure
def set_rng_state(state: Numbers) -> None:
    """Continue from a state that `get_rng_state` gave, or from a copy of R's `.Random.seed`.

    >>> set_seed(1)
    >>> saved = get_rng_state()
    >>> set_seed(2)
    >>> set_rng_state(saved)
    >>> print_(runif(1))
    [1] 0.2655087
    """
    numbers = np.nan_to_num(as_vector(state, "state"), nan=-(2**31))  # R shows that integer as NA
    if not numbers.size or numbers[0] not in _CODES:
        raise ValueError(f"'state' must start with the code of an available generator: {sorted(_CODES)}")
    lecuyer, rounding = _CODES[int(numbers[0])]
    if numbers.size != (7 if lecuyer else BLOCK + 2) or np.any(
        (np.abs(numbers) > 2**31) | (numbers != np.rint(numbers))
    ):
        raise ValueError("'state' must be the whole of what get_rng_state() gave")
    words = numbers[1:].astype(np.int64) % 2**32
    if lecuyer:
        position = BLOCK
        possible = 0 < words[:3].max() < MODULUS_1 and 0 < words[3:].max() < MODULUS_2
    else:
        position, words = int(words[0]), words[1:]
        possible = position <= BLOCK and (words[0] >> 31 or words[1:].any())
    if not possible:
        raise ValueError("'state' is not one that the generator can be in")
    with borrowed_stream() as stream:
        before_seeding()
        stream[LECUYER], stream[ROUNDING] = lecuyer, rounding
        continue_from(words, position)
