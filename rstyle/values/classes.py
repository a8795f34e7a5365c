"""The class that R sees in any value, with or without a class attribute, and so the method that it picks."""

import inspect
from collections.abc import Callable
from typing import Any

from rstyle.values.atoms import as_value, is_opaque, type_of
from rstyle.values.generics import GROUP_OF, INTERNAL, USERS_METHODS, classes_of, dispatch, first_users_method
from rstyle.values.scalars import LazyText
from rstyle.values.vector import Vector

_BUILTIN = (
    "c length dim dimnames names list class oldClass unclass attr attributes invisible seq_along seq_len"
    " as_character as_integer as_logical as_numeric is_character is_double is_finite is_function is_infinite"
    " is_integer is_list is_logical is_matrix is_na is_nan is_null is_numeric nzchar crossprod tcrossprod"
    " r_add r_subtract r_multiply r_divide r_power r_modulo r_floor_divide r_matmul r_and r_or r_not anyNA"
)
_SPECIAL = "log rep round signif expression quote substitute r_index r_element"
_PRIMITIVES = dict.fromkeys([*GROUP_OF, *_BUILTIN.split()], "builtin") | dict.fromkeys(
    _SPECIAL.split(), "special"
)
"""The functions that are no closures in R."""
FUNCTION_TYPES = dict.fromkeys(["closure", "builtin", "special"], "function")


def type_name(x: Any) -> str:
    """R's `typeof`. A kind of value that is no vector or list states its own, as `r_type`."""
    if x is None:
        return "NULL"
    if stated := getattr(type(x), "r_type", None):
        return str(stated if isinstance(stated, str) else x.r_type)
    if "expression" in classes_of(x):
        return "expression"
    if isinstance(x, LazyText):
        return "character"
    if callable(x):
        is_ours = str(getattr(x, "__module__", "")).startswith("rstyle")
        return _PRIMITIVES.get(getattr(x, "__name__", "").rstrip("_"), "closure") if is_ours else "closure"
    if is_opaque(x):
        return "externalptr"  # R's type for an object of another language
    return type_of(as_value(x)).replace("factor", "integer")


def stated_classes(x: Any) -> tuple[str, ...]:
    """The class attribute, or what stands for it in a factor's element and in pandas' and polars' objects."""
    return classes_of(x if is_opaque(x) else as_value(x))


def implicit_classes(x: Any) -> tuple[str, ...]:
    """What R dispatches on, such as ("matrix", "array", "integer", "numeric")."""
    if stated := stated_classes(x):
        return stated
    type, value = type_name(x), x if is_opaque(x) else as_value(x)
    axes = value.ndim if isinstance(value, Vector) else 1
    shape = ("matrix", "array") if axes == 2 else ("array",) if axes > 2 else ()
    own = (FUNCTION_TYPES | {"symbol": "name", "language": "call"}).get(type, type)
    return (*shape, own, *["numeric"] * (type in ("integer", "double")))


def subject_of(generic: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """The argument whose class picks the method: that for the methods' first parameter."""
    for (name, _), method in USERS_METHODS.items() if kwargs else ():
        if name == generic and (first := next(iter(inspect.signature(method).parameters), "")) in kwargs:
            return kwargs[first]
    return next(iter(args or kwargs.values()), None)


def classes_to_try(generic: str, x: Any) -> tuple[str, ...]:
    return classes_of(x) if generic in INTERNAL else (*implicit_classes(x), "default")


def goes_to_user(generic: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    """Whether a user's method takes this call of one of rstyle's functions."""
    if generic not in INTERNAL and all(name != generic for name, _ in USERS_METHODS):
        return False
    return bool(first_users_method(generic, classes_to_try(generic, subject_of(generic, args, kwargs)))[0])


def call_generic(
    generic: str, fallback: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    if GROUP_OF.get(generic) == "Summary":
        kwargs = {"na_rm": False} | kwargs  # which R always gives these methods
    return dispatch(
        generic, classes_to_try(generic, subject_of(generic, args, kwargs)), fallback, args, kwargs
    )
