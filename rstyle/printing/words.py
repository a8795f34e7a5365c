"""The elements of any value as strings, the way that `paste` and `cat` word them."""

import numpy as np

from rstyle.printing.cells import escaped, kind_of
from rstyle.values.atoms import as_value, factor_numbers, is_opaque, missing, strings_of
from rstyle.values.attributes import names_of
from rstyle.values.generics import own_method
from rstyle.values.number_text import as_text
from rstyle.values.quoted import Symbol, parts_of
from rstyle.values.rlist import RList
from rstyle.values.scalars import REAL_TYPES
from rstyle.values.shaping import flat


def as_string(value: object, name: str) -> str:
    """The value as one string; a vector of length one will do."""
    if isinstance(value, str):
        return value
    array = as_value(value, name)
    if kind_of(array) != "character" or array.size != 1 or missing(array).any():
        raise TypeError(f"'{name}' must be a single string, not {value!r}")
    return str(array.item())


def texts_of(x: object) -> list[str | None]:
    """The elements as strings, column by column, with None for NA."""
    if isinstance(x, Symbol):
        return [x.name]
    value = as_value(parts_of(x))
    if not own_method("strings", value) and isinstance(value := flat(value), RList):
        return [code_of(item, bare=True) for item in value]
    return strings_of(value)


def words_of(x: object) -> list[str]:
    """The elements as strings, with NA spelled out."""
    if type(x) is str or type(x) in REAL_TYPES:
        return [as_text(x)]
    return ["NA" if text is None else text for text in texts_of(x)]


def code_of(item: object, bare: bool = False) -> str:
    """An element of a list, as the R code that makes it. A single value can stand bare."""
    if item is None:
        return "NULL"
    if bare and isinstance(item, Symbol):
        return item.name
    if is_opaque(item):
        return str(item)
    value = flat(factor_numbers(as_value(item)))
    if isinstance(value, RList):
        maker, parts = "list", [code_of(part) for part in value]
    else:
        maker, parts, kind = "c", words_of(value), kind_of(value)
        if not parts or (bare and len(parts) == 1):
            return parts[0] if parts else f"{kind}(0)"
        if kind == "character":
            parts = ["NA" if text is None else escaped(text, quote=True) for text in texts_of(value)]
        elif (
            kind == "integer"
            and len(parts) > 1
            and not names_of(value)
            and (np.diff(value.ravel()) == 1).all()
        ):
            return f"{parts[0]}:{parts[-1]}"
    if names := names_of(value):
        parts = [f"{name} = {part}" if name else part for name, part in zip(names, parts, strict=True)]
    return parts[0] if maker == "c" and len(parts) == 1 and not names else f"{maker}({', '.join(parts)})"
