"""How R spells a name, and the elements of a vector, in code."""

import math
from typing import Any

import numpy as np

from rstyle.printing.cells import escaped
from rstyle.printing.names import is_syntactic
from rstyle.values.atoms import strings_of, type_of
from rstyle.values.number_text import format_number

_TYPED_NA = {"logical": "NA", "double": "NA_real_"}


def name_text(name: str) -> str:
    """The name, in backticks if R would not read it as one."""
    return name if not name or is_syntactic(name) else "`" + escaped(name).replace("`", "\\`") + "`"


def element_texts(vector: Any, exact: bool) -> list[str]:
    """The elements of a flat Vector. Doubles have 15 digits, or if `exact` as many as it takes."""
    type, texts = type_of(vector), strings_of(vector)
    if all(text is None for text in texts):
        return [_TYPED_NA.get(type, f"NA_{type}_")] * len(texts)
    if exact and type == "double":
        numbers = np.asarray(vector, np.float64).tolist()
        texts = [text and _in_full(number) for text, number in zip(texts, numbers, strict=True)]
    if type == "character":
        return ["NA" if text is None else escaped(text, quote=True) for text in texts]
    return ["NA" if text is None else text + "L" * (type == "integer") for text in texts]


def _in_full(number: float) -> str:
    text = format_number(number, 15)
    return text if not math.isfinite(number) or float(text) == number else repr(number)


def run_text(vector: Any) -> str:
    """`1:5` for integers that count up or down, and otherwise ""."""
    if type_of(vector) != "integer" or len(vector) < 2:
        return ""
    numbers = np.asarray(vector, np.float64)
    steps = np.diff(numbers)
    return f"{numbers[0]:.0f}:{numbers[-1]:.0f}" if (steps == 1).all() or (steps == -1).all() else ""
