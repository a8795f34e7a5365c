"""MASS's tables of models: a data frame that prints under a heading, with blanks for NA."""

import copy

import numpy as np

from rstyle.printing.layouts import console_text
from rstyle.printing.words import words_of
from rstyle.strings.formatting import format_
from rstyle.values.atoms import missing
from rstyle.values.attributes import attributes_of, classed, set_attributes
from rstyle.values.frame import DataFrame
from rstyle.values.generics import method
from rstyle.values.shaping import strings_from


def headed_table(frame: DataFrame, heading: str) -> DataFrame:
    return set_attributes(frame, {"heading": heading, "class": ("Anova", "data.frame")})


@method("print", "Anova")
def _table_text(table: DataFrame, digits: int | None = None) -> str:
    shown = classed(copy.copy(table), "data.frame")
    shown._values = [
        strings_from(np.where(missing(column), "", words_of(format_(column, digits=digits))).tolist())
        if column.dtype.kind == "f"
        else column
        for column in table._values
    ]
    return "\n".join([*words_of(attributes_of(table).get("heading", [])), console_text(shown)])
