"""What is known of the columns of a data frame: one of R's data sets, or one that the script writes out."""

import re
from typing import Any

from rstyle.translate.analysis.facts import (
    ANYTHING,
    ATOMIC,
    FLAT,
    FOLLOWS_R,
    NUMBER,
    Extent,
    Facts,
    Size,
    doubles,
)
from rstyle.translate.analysis.given import Given
from rstyle.translate.analysis.spans import exactly
from rstyle.translate.analysis.subscripts import with_fields
from rstyle.values.attributes import names_of
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector, type_claimed

_NUMBERS = doubles()._replace(kinds=NUMBER, narrow=True)
_COLUMN = ANYTHING._replace(holders=FOLLOWS_R)
_KEPT_NAME = re.compile(r"[a-zA-Z][\w.]*")


def _with_columns(columns: list[tuple[str, Facts]]) -> Facts:
    return ANYTHING._replace(fields=with_fields(columns).fields)


def of_data(value: Any) -> Facts:
    """The facts of a data set, or of a part of one."""
    if isinstance(value, RList):
        return _with_columns(list(zip(names_of(value) or [], map(of_data, value), strict=False)))
    if not isinstance(value, Vector):
        return _COLUMN if hasattr(value, "levels") else ANYTHING
    is_bare = value.ndim == 1 and not value._attributes and type_claimed(value) in ("integer", "double")
    return _NUMBERS.vector(Extent(exactly(value.size))) if is_bare else _COLUMN


def of_frame(given: Given) -> Facts:
    """An argument without a keyword may bring any columns, even one that takes a keyword's name."""
    numbers = _NUMBERS.vector(Extent(size=Size())) if all(name for name, _ in given.extra) else _COLUMN
    plain = [(name, x.in_general()) for name, x in given.extra if name and _KEPT_NAME.fullmatch(name)]
    return _with_columns(
        [(name, numbers if x.only(NUMBER) else _COLUMN) for name, x in plain if x.only(ATOMIC, FLAT)]
    )
