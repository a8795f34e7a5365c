"""R's conditions, and its rules for operators, subscripts and calls where translated code needs them."""

from rstyle.language.arithmetic import (
    r_add,
    r_divide,
    r_floor_divide,
    r_matmul,
    r_modulo,
    r_multiply,
    r_power,
    r_subtract,
)
from rstyle.language.assignment import r_assign, r_assign_element, r_assign_field
from rstyle.language.calls import r_call, r_force, r_function, r_ifelse, r_labelled, r_lazy, r_print, r_show
from rstyle.language.conditions import stop, stopifnot, system_time, warning
from rstyle.language.logic import r_and, r_both, r_case, r_compare, r_either, r_not, r_or, r_true
from rstyle.language.loops import r_each, r_range
from rstyle.language.subscripts import r_copy, r_element, r_field, r_index

__all__ = [
    "r_add",
    "r_and",
    "r_assign",
    "r_assign_element",
    "r_assign_field",
    "r_both",
    "r_call",
    "r_case",
    "r_compare",
    "r_copy",
    "r_divide",
    "r_each",
    "r_either",
    "r_element",
    "r_field",
    "r_floor_divide",
    "r_force",
    "r_function",
    "r_ifelse",
    "r_index",
    "r_labelled",
    "r_lazy",
    "r_matmul",
    "r_modulo",
    "r_multiply",
    "r_not",
    "r_or",
    "r_power",
    "r_print",
    "r_range",
    "r_show",
    "r_subtract",
    "r_true",
    "stop",
    "stopifnot",
    "system_time",
    "warning",
]
