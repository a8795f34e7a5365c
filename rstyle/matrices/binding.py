"""`cbind` and `rbind`."""

from collections.abc import Collection, Sequence
from types import CodeType
from typing import Any

import numpy as np

from rstyle.matrices.shapes import filled
from rstyle.printing.argument_text import argument_text
from rstyle.values.atoms import as_cells, as_value, factor_numbers, join
from rstyle.values.attributes import Names, dimnames_of
from rstyle.values.coerce import as_count
from rstyle.values.conditions import users_frame, warn
from rstyle.values.foreign import is_foreign_frame
from rstyle.values.frame import DataFrame
from rstyle.values.generics import own_method
from rstyle.values.shaping import roomy, shaped, with_dimnames
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

_looked_up: dict[tuple[CodeType, int, str, int, int], list[str]] = {}


@traits("matrix", of="pooled", labels="variables", choices={"deparse_level": (0, 1)}, shows={"...": ""})
def cbind(*values: Any, deparse_level: int = 1, **named: Any) -> Any:
    """Put vectors and matrices side by side. A vector's column is named by its keyword or its variable.

    With a data frame among them the result is one. With `deparse_level=0` only keywords give names, and
    with 2 any expression does.

    >>> cbind(1, x=c(5, 6))
           x
    [1,] 1 5
    [2,] 1 6
    """
    if own := _class_method("cbind", values, named):
        return own(values, named)
    tags = spellings("cbind", values, named, deparse_level)
    return bind([*values, *named.values()], tags, by_row=False)


@traits("matrix", of="pooled", labels="variables", choices={"deparse_level": (0, 1)}, shows={"...": ""})
def rbind(*values: Any, deparse_level: int = 1, **named: Any) -> Any:
    """Stack vectors and matrices. A vector's row is named by its keyword or its variable.

    With a data frame among them the result is one. With `deparse_level=0` only keywords give names, and
    with 2 any expression does.

    >>> rbind(low=c(1, 2), high=c(5, 6))
         [,1] [,2]
    low     1    2
    high    5    6
    """
    if own := _class_method("rbind", values, named):
        return own(values, named)
    tags = spellings("rbind", values, named, deparse_level)
    return bind([*values, *named.values()], tags, by_row=True)


def _class_method(generic: str, values: Sequence[Any], named: dict[str, Any]) -> Any:
    """The method for data frames if there is one among the arguments, or else that for time series."""
    found = None
    for x in (*values, *named.values()):
        if type(x) is Vector and x._attributes:
            found = found or own_method(generic, x)
        elif type(x) is not Vector and (isinstance(x, DataFrame) or is_foreign_frame(x)):
            return own_method(generic, as_value(x))
    return found


def spellings(
    function: str, values: Sequence[Any], keywords: Collection[str], deparse_level: Any
) -> list[str]:
    """Each argument's keyword, or else its text, which is looked up once for each place in the code."""
    level, tags = as_count(deparse_level, "deparse_level"), [*[""] * len(values), *keywords]
    if not level or (
        level == 1
        and all(keywords)
        and all(type(x) is DataFrame or (type(x) is Vector and x.ndim == 2) for x in values)
    ):
        return tags
    frame = users_frame()
    place = frame.f_code, frame.f_lasti, function, len(tags), level
    if place not in _looked_up:
        texts = [argument_text(function, position, "") for position in range(len(tags))]
        _looked_up[place] = [text.variable() or (str(text) if level > 1 else "") for text in texts]
    return [tag or text for tag, text in zip(tags, _looked_up[place], strict=True)]


def _piece(part: Any, by_row: bool) -> Vector:
    """A vector, or a matrix turned so that it is bound by column."""
    array = as_cells(np.empty(0, bool) if part is None else factor_numbers(as_value(part)))
    if array.ndim == 2:
        return array.T if by_row else array
    return array if array.ndim == 1 else shaped(array, (-1,))


def bind(parts: Sequence[Any], tags: Sequence[str], by_row: bool) -> Any:
    """The parts as the columns, or rows, of one matrix, with each vector named by its tag."""
    if all(part is None for part in parts):
        return None
    pieces, across = [_piece(part, by_row) for part in parts], "columns" if by_row else "rows"
    heights = {len(piece) for piece in pieces if piece.ndim == 2}
    if len(heights) > 1:
        raise ValueError(f"the matrices must have the same number of {across}, not {sorted(heights)}")
    height = heights.pop() if heights else max(map(len, pieces))
    blocks: list[Vector] = []
    own_names: list[tuple[Names, int]] = []
    for number, (piece, tag) in enumerate(zip(pieces, tags, strict=True), 1):
        if piece.ndim == 2:
            blocks.append(piece)
            own_names.append((dimnames_of(piece)[1], piece.shape[1]))
        elif piece.size or not height:
            if piece.size > height > 0 or (piece.size and height % piece.size):
                warn(f"number of {across} of result is not a multiple of vector length (arg {number})")
            blocks.append(piece if piece.size == height else filled(piece, (height,)))
            own_names.append(([tag] if tag else None, 1))
    result = shaped(roomy(join(blocks)), (height, sum(width for _, width in own_names)))
    if any(piece._attributes for piece in pieces) or any(tags):
        # A matrix's row names outrank a vector's names.
        sources = sorted((piece for piece in pieces if len(piece) == height), key=lambda piece: -piece.ndim)
        rows = next(filter(None, (dimnames_of(piece)[0] for piece in sources)), None)
        columns = [name for names, width in own_names for name in names or [""] * width]
        result = with_dimnames(result, [rows, columns if any(names for names, _ in own_names) else None])
    return result.T if by_row else result
