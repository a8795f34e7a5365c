"""Joining, cutting and formatting strings."""

from rstyle.strings.c_formats import formatC, sprintf
from rstyle.strings.formatting import format_, format_pval, prettyNum, zapsmall
from rstyle.strings.pieces import nchar, paste, paste0, substr, substring, tolower, toString, toupper, trimws

__all__ = [
    "formatC",
    "format_",
    "format_pval",
    "nchar",
    "paste",
    "paste0",
    "prettyNum",
    "sprintf",
    "substr",
    "substring",
    "toString",
    "tolower",
    "toupper",
    "trimws",
    "zapsmall",
]
