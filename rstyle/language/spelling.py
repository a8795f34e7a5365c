"""What R's functions, operators and arguments are called in rstyle."""

import keyword
from collections.abc import Container

from rstyle.values.keywords import PUBLISHED

ARITHMETIC = {
    "+": "r_add", "-": "r_subtract", "*": "r_multiply", "/": "r_divide", "^": "r_power",
    "%%": "r_modulo", "%/%": "r_floor_divide",
}  # fmt: skip
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
OPERATOR_FUNCTIONS = ARITHMETIC | {
    "%*%": "r_matmul", "&": "r_and", "|": "r_or", "!": "r_not", "[": "r_index", "[[": "r_element",
    ":": "seq", "%in%": "is_element", "%o%": "outer", "%x%": "kronecker",
}  # fmt: skip
_SYNONYMS = {
    ".Platform": "Platform",
    "names<-": "setNames",
    "row.names<-": "set_rownames",
    "as.double": "as_numeric",
    "dir": "list_files",
    "frame": "plot_new",
    "update.formula": "update",
    "seq.int": "seq",
    "sort.list": "order",
    "seq.Date": "seq",
    "seq.POSIXt": "seq",
    "format.Date": "format_",
    "as.symbol": "as_name",
    "is.symbol": "is_name",
}


def python_keyword(name: str) -> str:
    """An R argument's name as rstyle spells it."""
    name = name.replace(".", "_")
    return name + "_" if keyword.iskeyword(name) else name


def public_name(name: str, among: Container[str] = PUBLISHED) -> str | None:
    """What rstyle calls an R function or constant, if it has it."""
    spelled = _SYNONYMS.get(name) or ("set_" + name[:-2] if name.endswith("<-") else name).replace(".", "_")
    found = next((known for known in (spelled, spelled + "_") if known in among), None)
    return None if name.endswith("_") or spelled.startswith("r_") else found
