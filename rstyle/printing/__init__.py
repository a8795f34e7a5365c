"""R's console format."""

from rstyle.printing.console import cat, write, writeLines
from rstyle.printing.layouts import noquote, print_
from rstyle.printing.settings import getOption, options

__all__ = [
    "cat",
    "getOption",
    "noquote",
    "options",
    "print_",
    "write",
    "writeLines",
]
