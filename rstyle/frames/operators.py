"""Operators on data frames, column by column. Arithmetic gives a frame, and comparisons a matrix."""

import functools
from typing import Any

import numpy as np

from rstyle.frames.columns import rows_of
from rstyle.values.arithmetic import ARITHMETIC, CONNECTIVES, RELATIONS
from rstyle.values.atoms import as_array, as_value, frame_cells, is_scalar
from rstyle.values.attributes import set_attributes
from rstyle.values.frame import DataFrame, new_frame, refilled
from rstyle.values.generics import method, operate
from rstyle.values.rlist import RList
from rstyle.values.shaping import flat


def _by_column(operand: Any, frame: DataFrame) -> list[Any]:
    """The part of an operand that meets each of the frame's columns."""
    count, width = frame._rows.count, len(frame)
    if is_scalar(operand):
        return [operand] * width
    value = as_value(operand)
    if isinstance(value, DataFrame) and (value._rows.count, len(value)) != (count, width):
        raise ValueError("an operator needs data frames of the same size")
    if isinstance(value, RList):
        if len(value) not in (1, width):
            raise ValueError(f"a list of length {len(value)} does not fit {width} columns")
        return [value[at % len(value)] for at in range(width)]
    value = flat(value)
    if len(value) in (1, count):
        return [value] * width
    if not 0 < len(value) <= count * width:
        raise ValueError(f"a vector of length {len(value)} does not fit {count} rows of {width} columns")
    return [rows_of(value, np.arange(at * count, (at + 1) * count) % len(value)) for at in range(width)]


def _operate(symbol: str, *operands: Any) -> Any:
    frames = [x for x in operands if isinstance(x, DataFrame)]
    columns = list(map(functools.partial(operate, symbol), *(_by_column(x, frames[0]) for x in operands)))
    rows = next((x._rows for x in frames if not x._rows.automatic), frames[0]._rows)
    columns = [set_attributes(x, {"names": None}) for x in columns]
    if symbol == "abs":
        return refilled(frames[0], columns)
    result = new_frame(columns, frames[0]._names, rows)
    return result if symbol in ARITHMETIC else frame_cells(result)


for _symbol in [*ARITHMETIC, *RELATIONS, *CONNECTIVES, "!", "abs"]:
    method(_symbol, "data.frame")(functools.partial(_operate, _symbol))


@method("%*%", "data.frame")
def _product(x: Any, y: Any) -> Any:
    return operate("%*%", as_array(x), as_array(y))
