"""Asking for a value's class or type, and changing it."""

from typing import Any

import numpy as np

from rstyle.language.attributes import listed_attributes, set_attr, structure, texts
from rstyle.printing.words import as_string, words_of
from rstyle.values.classes import FUNCTION_TYPES, implicit_classes, stated_classes, type_name
from rstyle.values.coerce import as_flag
from rstyle.values.generics import own_method
from rstyle.values.shaping import scalar_if
from rstyle.values.traits import predicate, pure, traits
from rstyle.values.vector import Vector
from rstyle.vectors.conversion import as_vector

_MODES = FUNCTION_TYPES | {"integer": "numeric", "double": "numeric", "symbol": "name", "language": "call"}
_BASIC = ("logical", "integer", "numeric", "character", "list")


def class_names(x: Any) -> tuple[str, ...]:
    if stated := stated_classes(x):
        return stated
    found = implicit_classes(x)
    if "array" in found:
        return found[: found.index("array") + 1]
    return ("numeric",) if found[0] == "double" else found[:1]


@traits(asks_type=True)
def class_(x: Any) -> Any:
    """The class attribute, or else the implicit class. A Python `int` is R's integer.

    >>> class_(0.5)
    'numeric'
    >>> class_(diag(2))
    [1] "matrix" "array"
    """
    return texts(class_names(x))


@pure
def oldClass(x: Any) -> Any:
    """The class attribute, or None.

    >>> oldClass(factor("a")), oldClass(diag(2))
    ('factor', None)
    """
    return texts(stated) if (stated := stated_classes(x)) else None


@pure
def set_oldClass(x: Any, value: Any) -> Any:
    """R's `oldClass(x) <- value`, on a copy.

    >>> oldClass(set_oldClass(1.5, "numeric"))
    'numeric'
    """
    return set_attr(x, "class", value)


@pure
def set_class(x: Any, value: Any) -> Any:
    """R's `class(x) <- value`, on a copy. A basic class, such as "integer", converts the value instead.

    >>> class_(set_class(list_(), c("dog", "animal")))
    [1] "dog"    "animal"
    """
    wanted = tuple(words_of(value))
    if wanted in (("matrix",), ("array",), ("function",)):
        if wanted[0] not in implicit_classes(bare := unclass(x)):
            raise ValueError(f"cannot set the class to {wanted[0]!r}: the value is not one")
        return bare
    if len(wanted) == 1 and wanted[0] in _BASIC:
        return set_mode(unclass(x), wanted[0])
    return set_attr(x, "class", value)


@pure
def unclass(x: Any) -> Any:
    """A copy without the class attribute.

    >>> unclass(structure(c(1, 2), class_="pair"))
    [1] 1 2
    """
    if own := own_method("unclass", x):
        return own(x)
    if type_name(x) == "environment" and stated_classes(x):
        raise TypeError("cannot unclass an environment")
    return scalar_if(True, set_attr(x, "class", None)) if stated_classes(x) else x


@traits("number", of="logical", complete=True, unless="which")
def inherits(x: Any, what: Any, which: bool = False) -> Any:
    """Whether any of `what` is among the value's classes; or, with `which`, where each is, from 1.

    >>> inherits(table(c(1, 1, 2)), "table")
    True
    """
    if type_name(what) != "character":
        raise TypeError("'what' must be one or more strings")
    classes = class_names(x)
    places = [classes.index(name) + 1 if name in classes else 0 for name in words_of(what)]
    return scalar_if(True, Vector(np.array(places, np.int64))) if as_flag(which, "which") else any(places)


@traits(asks_type=True)
def is_(object: Any, class2: str) -> bool:
    """As `inherits`, but by the implicit classes too, so that an integer is "numeric".

    >>> is_(seq(1, 3), "numeric")
    True
    """
    return as_string(class2, "class2") in implicit_classes(object)


@predicate
def is_object(x: Any) -> bool:
    """Whether the value has a class attribute.

    >>> is_object(factor("a")), is_object("a")
    (True, False)
    """
    return bool(stated_classes(x))


@traits("number", of="character", complete=True, asks_type=True)
def typeof(x: Any) -> str:
    """R's type.

    >>> typeof(seq(1, 3)), typeof(factor("a")), typeof(None)
    ('integer', 'integer', 'NULL')
    """
    return type_name(x)


@traits("number", of="character", complete=True)
def mode(x: Any) -> str:
    """As `typeof`, but "numeric" for all real numbers and "function" for a function.

    >>> mode(seq(1, 3))
    'numeric'
    """
    return _MODES.get(type := type_name(x), type)


@traits("number", of="character", complete=True, asks_type=True)
def storage_mode(x: Any) -> str:
    """As `typeof`, but "function" for a function.

    >>> storage_mode(diag(2))
    'double'
    """
    return FUNCTION_TYPES.get(type := type_name(x), type)


@pure
def set_storage_mode(x: Any, value: str) -> Any:
    """R's `storage.mode(x) <- value`: the elements converted, and the attributes kept.

    >>> typeof(set_storage_mode(diag(2), "integer"))
    'integer'
    """
    if "factor" in stated_classes(x):
        raise TypeError("invalid to change the storage mode of a factor")
    return structure(as_vector(unclass(x), as_string(value, "value")), **listed_attributes(x))


@traits(choices={"value": ("numeric", "double", "integer", "logical", "character", "complex", "list")})
def set_mode(x: Any, value: str) -> Any:
    """R's `mode(x) <- value`.

    >>> set_mode(c(a="1"), "numeric")
    a
    1
    """
    return x if mode(x) == as_string(value, "value") else set_storage_mode(x, value)
