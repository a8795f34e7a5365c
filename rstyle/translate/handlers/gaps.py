"""Argument values that rstyle is known to lack, refused where they are written out."""

from rstyle.translate.problems import Refusal
from rstyle.translate.syntax import Call, Node, Number, Text, is_call

_GENERATORS = ("Mersenne-Twister", "L'Ecuyer-CMRG", "default")
_SUPPORTED: dict[tuple[str, str], tuple[str | int, ...]] = {
    ("RNGkind", "kind"): _GENERATORS,
    ("set.seed", "kind"): _GENERATORS,
    ("RNGkind", "normal_kind"): ("Inversion", "default"),
    ("set.seed", "normal_kind"): ("Inversion", "default"),
    ("palette", "value"): ("default", "R4", "R3"),
    ("cbind", "deparse_level"): (0, 1),
    ("rbind", "deparse_level"): (0, 1),
}


def check_values(node: Call, name: str, given: dict[str, Node]) -> None:
    for parameter, value in given.items():
        choices = _SUPPORTED.get((name, parameter))
        is_literal = isinstance(value, Text | Number)
        if (
            choices
            and is_literal
            and not any(str(c).startswith(str(getattr(value, "value", ""))) for c in choices)
        ):
            listed = ", ".join(map(repr, choices))
            raise Refusal(value.place, f"rstyle's {name}() does not support this value; use one of {listed}")
    if name == "sort" and "index_return" in given and getattr(given.get("method"), "value", "")[:1] == "q":
        raise Refusal(node.place, "the order of ties under R's quicksort is not reproduced; use order()")
    if name == "dim<-" and (isinstance(given.get("value"), Number) or is_call(given.get("value"), "length")):
        raise Refusal(node.place, "arrays of one dimension are not supported; use as.vector()")
    if name == "options" and not node.arguments:
        raise Refusal(node.place, 'rstyle has few of R\'s options; ask for one, as in getOption("digits")')
