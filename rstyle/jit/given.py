"""The Vectors that a `@jit` function is given, as arguments or globals."""

from typing import Any

import numpy as np
from numba import types

from rstyle.jit.compiler.vector_type import (
    DOUBLE,
    INTEGER,
    Facts,
    Origin,
    VectorType,
    from_origin,
    given_origin,
    rank_of,
    type_named,
)
from rstyle.values.storage import RANKS, TYPES
from rstyle.values.vector import Vector, type_claimed


def elements_of(value: Any) -> Any:
    """The value with plain arrays for its Vectors. Strings are a copy, and may only be read."""
    if isinstance(value, tuple):
        return getattr(type(value), "_make", tuple)(map(elements_of, value))
    if not isinstance(value, Vector):
        return value
    array = np.asarray(value)
    if array.dtype.hasobject and all(isinstance(item, str) for item in array.flat):
        array = array.astype(str)
        array.flags.writeable = False
    return array


class Given:
    """Those whose type may change or that have attributes, each with its origin."""

    def __init__(self) -> None:
        self._vectors: list[tuple[Vector, Origin]] = []

    def kind_of(self, value: Any, plain_kind: Any) -> Any:
        if isinstance(value, tuple):
            return types.BaseTuple.from_types(list(map(self.kind_of, value, plain_kind)), type(value))
        if not isinstance(value, Vector):
            return plain_kind
        is_open = value.dtype.kind == "i" or RANKS[type_claimed(value)] < DOUBLE == rank_of(plain_kind)
        if not is_open and not value._attributes:
            return VectorType(plain_kind, Facts(rank_of(plain_kind)))
        origin = given_origin(len(self._vectors), value._type == "logical")
        self._vectors.append((value, origin))
        labels = (origin,) if value._attributes else ()
        if is_open:
            return from_origin(
                plain_kind, origin, rank=min(RANKS[type_claimed(value)], INTEGER), labels=labels
            )
        return VectorType(plain_kind, Facts(rank_of(plain_kind), labels=labels))

    def note(self) -> None:
        for vector, origin in self._vectors:
            origin.note(vector)

    def update_types(self) -> None:
        """Give each the type that the call's assignments have left it with."""
        for vector, origin in self._vectors:
            if origin.rank > RANKS[type_claimed(vector)]:
                name = type_named(origin.rank)
                vector._type = None if name == TYPES[vector.dtype.kind] else name
