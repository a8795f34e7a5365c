"""Results with named parts: a `list_(...)` or a dict that compiled code returns."""

import collections
import functools
from typing import Any

from numba import types
from numba.extending import intrinsic
from numba.typed import Dict

RECORDS: dict[type, tuple[str, tuple[str, ...]]] = {}
"""For each named tuple below, what it stands for, and the names of the parts."""


@functools.cache
def record_class(meaning: str, names: tuple[str, ...]) -> type:
    """The named tuple that stands for a "list_" or a "dict" with these names."""
    record: type = collections.namedtuple(meaning, names, rename=True)  # type: ignore[misc]
    RECORDS[record] = meaning, names
    return record


def is_dict(value: object) -> bool:
    return isinstance(value, Dict)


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
