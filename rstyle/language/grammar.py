"""What reading and writing R have in common: the operators' precedence, and how deep code may go."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

# The table of ?Syntax, loosest first.
_LEVELS = [
    "?", "=", "<- <<- :=", "-> ->>", "~", "| ||", "& &&", "!", "< > <= >= == !=", "+ -", "* /", "%% |>", ":",
    "sign", "^ **", "( [ [[ $ @", ":: :::",
]  # fmt: skip
POWER = {kind: power for power, level in enumerate(_LEVELS, 1) for kind in level.split()}
"""How tightly an operator binds when it follows an operand. "%%" stands for every `%name%`."""
PREFIX = {"-": POWER.pop("sign"), "!": POWER.pop("!"), "~": POWER["~"], "?": POWER["?"]}
PREFIX["+"] = PREFIX["-"]
RIGHT_TO_LEFT = {"=", "<-", "<<-", ":=", "^", "**"}


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Room for the longest chain of operators that the parser allows, and for R's 5,000 nested calls."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 50_000))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
