"""Results with named parts: a `list_(...)` or a dict that compiled code returns."""

import collections
import functools
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numba.typed import Dict

from rstyle.jit.compiler.vector_type import Leaving
from rstyle.values.rlist import RList


@functools.cache
def record_class(meaning: str, names: tuple[str, ...]) -> type:
    """The named tuple that stands for a "list_" or a "dict" with these names."""
    record: type = collections.namedtuple(meaning, names, rename=True)  # type: ignore[misc]
    record._stands_for = meaning, names  # type: ignore[attr-defined]
    return record


def restored(answer: Any) -> Any:
    """The answer in the types that undecorated code gives."""
    if hasattr(type(answer), "_stands_for"):
        (meaning, names), parts = answer._stands_for, list(map(restored, answer))
        return dict(zip(names, parts, strict=True)) if meaning == "dict" else RList(parts, list(names))
    if type(answer) in (tuple, list):
        return type(answer)(map(restored, answer))
    if isinstance(answer, Dict):
        return {key: restored(value) for key, value in answer.items()}
    if type(answer) is Leaving:
        return answer()
    return np.float64(answer) if type(answer) is float else answer


@intrinsic
def returnable(typing: Any, kind: Any) -> Any:
    """The value, as a record if it is a dict of several types, which numba can make but not return."""
    result = kind
    if isinstance(kind, types.LiteralStrKeyDict):
        result = types.NamedTuple(kind.types, record_class("dict", tuple(kind.fields)))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        context.nrt.incref(builder, result, arguments[0])
        return arguments[0]

    return result(kind), generate
