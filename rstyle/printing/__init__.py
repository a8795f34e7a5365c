"""R's console format."""

from rstyle.printing.console import cat, message, writeLines
from rstyle.printing.layouts import noquote, print_
from rstyle.printing.settings import getOption, options

__all__ = ["cat", "getOption", "message", "noquote", "options", "print_", "writeLines"]
