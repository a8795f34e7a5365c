"""A Vector in compiled code: an array whose numba type says that R's rules apply, and what else it carries.

Compiled code holds only the elements. R's type and the attributes stay in Python, with the vector's
*origin*: the argument, global or call that it came from. They are put back when the vector leaves.
"""

import functools
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import boxing
from numba.core.imputils import impl_ret_borrowed
from numba.extending import box, intrinsic, lower_cast, models, overload_classmethod, register_model
from numba.np.arrayobj import intrin_alloc

from rstyle.engine.vectorised import address
from rstyle.jit.compiler.addresses import object_made_by, word_found_by
from rstyle.values.attributes import LABELS, NO_ATTRIBUTES
from rstyle.values.storage import RANKS
from rstyle.values.vector import Vector, new_vector, type_claimed

LOGICAL, INTEGER, DOUBLE, COMPLEX = (RANKS[name] for name in ("logical", "integer", "double", "complex"))
AS_STORED = -1
_WORD = ir.IntType(64)
_base = np.zeros(1, np.int64)
"""Added to every rank that an origin notes. Each call raises it, so that older notes count for nothing."""


def begin_call() -> None:
    _base[0] += len(RANKS)


def _base_address() -> int:
    return address(_base)


class Origin:
    """What is known, during one call, of the vectors that come from one place."""

    def __init__(self, position: int | None = None, may_be_logical: bool = False) -> None:
        self.is_given = position is not None  # as an argument or a global, with that position among them
        self._position = position
        self.may_be_logical = may_be_logical
        self._rank = np.full(1, -1)
        self.attributes: Mapping[str, Any] = NO_ATTRIBUTES
        self.shape: tuple[int, ...] = ()
        self.varies = False

    def __reduce__(self) -> tuple[Any, ...]:
        return given_origin if self.is_given else Origin, (self._position, self.may_be_logical)

    def __repr__(self) -> str:
        return f"Origin({self._position}, {self.may_be_logical})"

    def rank_address(self) -> int:
        return address(self._rank)

    @property
    def rank(self) -> int:
        return max(int(self._rank[0] - _base[0]), LOGICAL)

    def note(self, vector: Vector) -> None:
        is_again = self._rank[0] >= _base[0]
        self.varies = is_again and (self.varies or repr(vector._attributes) != repr(self.attributes))
        self.attributes, self.shape = vector._attributes, vector.shape
        self._rank[0] = max(self._rank[0], _base[0] + RANKS[type_claimed(vector)])

    def promote(self, builder: Any, rank: Any) -> None:
        """Code that notes an assignment of elements of that rank."""
        cell, base = word_found_by(builder, Origin.rank_address, self), word_found_by(builder, _base_address)
        old, new = builder.load(cell), builder.add(builder.load(base), rank)
        builder.store(builder.select(builder.icmp_signed(">", new, old), new, old), cell)


@functools.cache
def given_origin(position: int, is_logical: bool) -> Origin:
    return Origin(position, is_logical)


class Facts(NamedTuple):
    rank: int = LOGICAL
    """R's type is the highest of this one and those of the `origins`. A plan may say AS_STORED."""
    origins: frozenset[Origin] = frozenset()
    owners: frozenset[Origin] = frozenset()
    """The origins whose very vector this is, so that assigning to it changes their type."""
    labels: tuple[Origin, ...] = ()
    """It has the attributes of the first of these that has any."""
    only_labels: bool = False
    lost: frozenset[Origin] = frozenset()
    """If one of these has attributes, this should have some too, which cannot be worked out."""
    form: str = ""
    """"column" or "row" for the matrix that `@` makes of a vector. It is held with one axis."""
    may_be_plain: bool = False

    def unlabelled(self) -> "Facts":
        """The facts of a part of the vector."""
        return Facts(
            self.rank, self.origins, lost=self.lost | set(self.labels), may_be_plain=self.may_be_plain
        )

    def merged(self, other: "Facts") -> "Facts":
        """The facts of a variable that holds now one vector and now the other."""
        agree = (self.labels, self.only_labels) == (other.labels, other.only_labels)
        return Facts(
            max(self.rank, other.rank), self.origins | other.origins, self.owners | other.owners,
            self.labels * agree, self.only_labels and agree,
            self.lost | other.lost | set(() if agree else self.labels + other.labels),
            self.form or other.form, self.may_be_plain or other.may_be_plain,
        )  # fmt: skip


class VectorType(types.Array):  # type: ignore[misc]
    is_internal = True  # or numba would not fuse its arithmetic into one loop

    def __init__(self, array: Any, facts: Facts) -> None:
        self.facts = facts
        super().__init__(array.dtype, array.ndim, array.layout, not array.mutable, aligned=array.aligned)

    @property
    def key(self) -> tuple[Any, ...]:
        return *super().key, self.facts

    def copy(self, *args: Any, **kwargs: Any) -> Any:
        array = super().copy(*args, **kwargs)
        return VectorType(array, self.facts if array.ndim == self.ndim else self.facts.unlabelled())

    def unify(self, typing: Any, other: Any) -> Any:
        if array := super().unify(typing, other):
            theirs = getattr(other, "facts", None) or Facts(rank_of(other), may_be_plain=True)
            return VectorType(array, self.facts.merged(theirs))
        return None


def _unify_plain(self: Any, typing: Any, other: Any, numbas: Any = types.Array.unify) -> Any:
    is_mixed = isinstance(other, VectorType) and not isinstance(self, VectorType)
    return other.unify(typing, self) if is_mixed else numbas(self, typing, other)


types.Array.unify = _unify_plain  # numba asks whichever type comes first, and a plain one would win
register_model(VectorType)(models.ArrayModel)


@overload_classmethod(VectorType, "_allocate", strict=False)
def _allocate(cls: Any, size: Any, alignment: Any) -> Any:
    return lambda cls, size, alignment: intrin_alloc(size, alignment)


@lower_cast(VectorType, types.Array)
@lower_cast(types.Array, VectorType)
@lower_cast(VectorType, VectorType)
def _same_elements(context: Any, builder: Any, old: Any, new: Any, value: Any) -> Any:
    return value


def plain(kind: Any) -> Any:
    """The type as NumPy sees it."""
    if isinstance(kind, VectorType):
        return types.Array.copy(kind)
    if type(kind) in (types.Tuple, types.UniTuple):
        return types.Tuple([plain(member) for member in kind])
    return kind


def holds_vector(kind: Any) -> bool:
    if isinstance(kind, types.BaseTuple):
        return any(map(holds_vector, kind))
    inner = getattr(kind, "value_type", None) or getattr(kind, "dtype", None)  # of a dict or a list
    return isinstance(kind, VectorType) or (inner is not None and holds_vector(inner))


def rank_of(kind: Any) -> int:
    """The rank of R's type for a number or an array of them, as far as compiling can tell."""
    if isinstance(kind, VectorType):
        return kind.facts.rank
    element = getattr(kind, "dtype", kind)
    if isinstance(element, types.Boolean):
        return LOGICAL
    if isinstance(element, types.Integer) and not isinstance(element, types.Literal):
        return INTEGER
    return COMPLEX if isinstance(element, types.Complex) else DOUBLE


def from_origin(array: Any, origin: Origin, **facts: Any) -> VectorType:
    return VectorType(array, Facts(origins=frozenset([origin]), owners=frozenset([origin]), **facts))


def of_open_type() -> Any:
    """A compiled function that marks a vector of NA as logical, until numbers are assigned to it."""
    origin = Origin(may_be_logical=True)

    @intrinsic
    def mark(typing: Any, kind: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return impl_ret_borrowed(context, builder, kind, arguments[0])

        return from_origin(kind, origin)(kind), generate

    return mark


def type_named(rank: int) -> str:
    return list(RANKS)[rank]


def _restorer(facts: Facts) -> Any:
    def restore(array: Any) -> Vector:
        array = array[:, None] if facts.form == "column" else array[None] if facts.form else array
        sources = [origin for origin in facts.labels if origin.varies or origin.attributes]
        if any(origin.varies or origin.attributes for origin in facts.lost) or any(
            origin.varies or origin.shape != array.shape for origin in sources[:1]
        ):
            raise ValueError("under @jit, this vector would lose its names; np.asarray(x) drops them")
        attributes = sources[0].attributes if sources else NO_ATTRIBUTES
        if facts.only_labels:
            attributes = {name: value for name, value in attributes.items() if name in LABELS}
        vector = Vector(array)
        if vector.dtype.kind not in "if":
            return new_vector(np.asarray(vector), vector._type, attributes)
        least = INTEGER if vector.dtype.kind == "i" else LOGICAL
        rank = max(least, facts.rank, *(origin.rank for origin in facts.origins))
        return new_vector(np.asarray(vector), type_named(rank), attributes)

    return restore


class Leaving(functools.partial[Vector]):
    """What compiled code hands to Python for a Vector. Calling it gives the Vector, or raises.

    numba would crash if making an object failed, and Ctrl-C can stop any Python code, so none runs till then.
    """


def _wrapper(facts: Facts) -> Any:
    return functools.partial(Leaving, _restorer(facts))


@box(VectorType)
def _as_vector(kind: Any, value: Any, c: Any) -> Any:
    array = boxing.box_array(plain(kind), value, c)
    leaving = c.pyapi.call_function_objargs(object_made_by(c.builder, _wrapper, kind.facts), [array])
    c.pyapi.decref(array)
    return leaving
