"""Formatting and printing."""

from rstyle.base.text.c_formats import formatC, sprintf
from rstyle.base.text.console import cat, message, writeLines
from rstyle.base.text.formatting import format_, format_pval, prettyNum, zapsmall
from rstyle.base.text.printing import noquote, print_
from rstyle.base.text.settings import getOption, options
from rstyle.base.text.strings import (
    nchar,
    paste,
    paste0,
    substr,
    substring,
    tolower,
    toString,
    toupper,
    trimws,
)

__all__ = [
    "cat", "formatC", "format_", "format_pval", "getOption", "message", "nchar", "noquote", "options",
    "paste", "paste0", "prettyNum", "print_", "sprintf", "substr", "substring", "toString", "tolower",
    "toupper", "trimws", "writeLines", "zapsmall",
]  # fmt: skip
