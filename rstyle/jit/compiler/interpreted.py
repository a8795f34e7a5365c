"""Calling back into Python from compiled code, for functions that have no compiled form."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.core import boxing, cgutils  # noqa: F401  (boxing teaches numba to write lists back)
from numba.core.errors import TypingError
from numba.extending import intrinsic
from numba.np.numpy_support import as_dtype

from rstyle.jit.compiler.addresses import object_made_by
from rstyle.jit.compiler.records import restored
from rstyle.jit.compiler.slots import Interpreted
from rstyle.jit.compiler.vector_type import Origin, VectorType, from_origin
from rstyle.values.traits import Traits, traits_of

_AXES = {"number": 0, "spread": 0, "vector": 1, "elements": 1, "repeats": 1, "sequence": 1, "matrix": 2}


def write_back(context: Any, builder: Any, kind: Any, value: Any) -> None:
    """Update any of Python's lists in the value, as compiled code changes only its copy of one."""
    if isinstance(kind, types.BaseTuple):
        for index, member in enumerate(kind):
            write_back(context, builder, member, builder.extract_value(value, index))
    elif isinstance(kind, types.List):
        original = context.make_helper(builder, kind, value).parent
        with builder.if_then(cgutils.is_not_null(builder, original)):
            python = context.get_python_api(builder)
            python.reflect_native_value(kind, value, context.get_env_manager(builder))


def _dimensions(kind: Any) -> int:
    if isinstance(kind, VectorType) and kind.facts.form:
        return 2
    return getattr(kind, "ndim", int(isinstance(kind, types.List | types.BaseTuple | types.RangeType)))


def has_known_result(traits: Traits) -> bool:
    """Whether the traits promise nothing, or numbers whose axes can be told from the arguments'."""
    if traits.calls or traits.graphical or traits.skips:
        return False
    is_numbers = traits.of not in ("logical", "character", "position", "count") and not traits.effects
    return traits.shape == "nothing" or (is_numbers and traits.shape in (*_AXES, "widest", "last"))


def _result_kind(traits: Traits, kinds: tuple[Any, ...]) -> Any:
    """The type that a function's traits promise for these arguments."""
    if traits.shape == "nothing":
        return types.none
    dimensions = list(map(_dimensions, kinds)) or [0]
    ndim = {**_AXES, "widest": max(dimensions), "last": dimensions[-1]}[traits.shape]
    keeps_type = traits.shape == "elements" and traits.of == "same"
    element = getattr(kinds[0], "dtype", types.float64) if keeps_type else types.float64
    return types.Array(element, ndim, "C") if ndim else element


def _adapter(function: Any, keywords: tuple[str, ...], kind: Any) -> Callable[..., Any]:
    ndim = getattr(kind, "ndim", 0)

    def call(*values: Any) -> Any:
        values = restored(values)
        split = len(values) - len(keywords)
        answer = function(*values[:split], **dict(zip(keywords, values[split:], strict=True)))
        if kind == types.none:
            return None
        array, dtype = np.asarray(answer), as_dtype(getattr(kind, "dtype", kind))
        if array.dtype in (dtype, np.int64) and (array.ndim == ndim or (not ndim and array.size == 1)):
            for origin in kind.facts.owners if ndim else ():
                origin.note(answer)
            return np.array(array, dtype, order="C") if ndim else float(array.item())
        raise TypeError(f"under @jit, {function.__name__}() must give {ndim}-d {dtype}, not {array!r:.60}")

    return call


def call_python(
    context: Any, builder: Any, callee: tuple[Any, tuple[str, ...]], kind: Any, values: Any, result: Any
) -> Any:
    """Code that calls a function with a tuple's members, of which the last go with the callee's keywords."""
    python = context.get_python_api(builder)
    write_back(context, builder, kind, values)
    context.nrt.incref(builder, kind, values)  # boxing takes a reference
    boxed = python.from_native_value(kind, values, context.get_env_manager(builder))
    with builder.if_then(cgutils.is_null(builder, boxed), likely=False):
        context.call_conv.return_exc(builder)
    answer = python.call(object_made_by(builder, _adapter, *callee, result), boxed)
    python.decref(boxed)
    with builder.if_then(cgutils.is_null(builder, answer), likely=False):
        context.call_conv.return_exc(builder)
    value = python.to_native_value(result, answer).value
    python.decref(answer)
    return value


def _without_lost_labels(kind: Any) -> Any:
    return VectorType(kind, kind.facts._replace(lost=frozenset())) if isinstance(kind, VectorType) else kind


def caller_of(callee: Interpreted, keywords: tuple[str, ...]) -> Any:
    """A compiled function whose last arguments are passed on under the keywords."""
    origin = Origin()

    @intrinsic
    def call(typing: Any, *kinds: Any) -> Any:
        for kind in kinds:
            if isinstance(kind, types.RangeType | types.Callable):
                raise TypingError(f"refused: {callee.function.__name__}() takes numbers, text and arrays")
        result = _result_kind(traits_of(callee.function), kinds)
        vectors = [kind.facts for kind in kinds if isinstance(kind, VectorType)]
        if isinstance(result, types.Array):
            lost = frozenset().union(*(facts.lost for facts in vectors))
            result = from_origin(result, origin, labels=(origin,), lost=lost)
        if callee.function.__name__ != "print_":  # the only one that shows names
            kinds = tuple(map(_without_lost_labels, kinds))

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return call_python(
                context, builder, (callee.function, keywords), signature.args[0], arguments[0], result
            )

        return result(types.StarArgTuple.from_types(kinds)), generate

    return call
