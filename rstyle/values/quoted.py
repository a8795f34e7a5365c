"""R code as a value. As in R, all code is names, constants and calls: `a + 1` is a call of `+`."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeGuard

from rstyle.values.attributes import Attributed, names_of
from rstyle.values.generics import inherits
from rstyle.values.rlist import RList

DEEPEST_CODE = 1000
LARGEST_CODE = 100_000
OWN_CLASSES = ("(", "{", "if", "for", "while", "<-", "=")
"""The calls whose class is their function's name, and not "call"."""
MATHS_MARK = "\N{FUNCTION APPLICATION}"
"""An invisible first character, by which a string is known to be a label in matplotlib's mathtext."""


class Symbol(Attributed):
    """A name. The empty one stands for an argument that is left out, as in `m[, 1]`."""

    r_type = "symbol"

    def __init__(self, name: str) -> None:
        self.name, self._attributes = name, {"class": ("name",)}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Symbol) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)


class Call(Attributed):
    """A function and its arguments, none of them evaluated. It is never changed.

    Each is a Symbol, a Call or any other value. `keywords` has a name, or "", for each argument.
    `function(x, n = 2) body` is a call of `function` on a list of the defaults, and the body.
    """

    r_type = "language"

    def __init__(self, function: Any, arguments: Iterable[Any], keywords: Iterable[str] = ()) -> None:
        self.function = Symbol(function) if isinstance(function, str) else function
        self.arguments = tuple(arguments)
        self.keywords = tuple(keywords) or ("",) * len(self.arguments)
        self.name: str = self.function.name if isinstance(self.function, Symbol) else ""
        """The function's name, if it has one."""
        self._attributes = {"class": (self.name if self.name in OWN_CLASSES else "call",)}
        inner = [part for part in (self.function, *self.arguments) if isinstance(part, Call)]
        self.depth: int = 1 + max((part.depth for part in inner), default=0)
        self.extent: int = 1 + len(self.arguments) + sum(part.extent for part in inner)
        if self.depth > DEEPEST_CODE:
            raise ValueError(f"an expression may be nested at most {DEEPEST_CODE} calls deep")
        if self.extent > LARGEST_CODE:
            raise ValueError(f"an expression may have at most {LARGEST_CODE:,} parts")


EMPTY = Symbol("")


def is_named(code: Any, *names: str) -> TypeGuard[Symbol]:
    return isinstance(code, Symbol) and code.name in names


def is_call_of(code: Any, *names: str) -> TypeGuard[Call]:
    return isinstance(code, Call) and code.name in names


def function_name(code: Any) -> str:
    """The name of the function that the code calls, without its package: "poly" for `stats::poly(x)`."""
    if isinstance(code, Call) and is_call_of(code.function, "::"):
        member = code.function.arguments[-1]
        return str(getattr(member, "name", member))
    return code.name if isinstance(code, Call) else ""


def is_code(x: Any) -> bool:
    """Whether it is a name, a call or an `expression`, which is a list of that class."""
    return isinstance(x, Symbol | Call) or inherits(x, "expression")


def parts_of(x: Any) -> Any:
    """A call as the list of its function and arguments, and anything else as it is."""
    if not isinstance(x, Call):
        return x
    return RList([x.function, *x.arguments], ["", *x.keywords] if any(x.keywords) else None)


def call_from(parts: RList) -> Call:
    """The call whose function and arguments these are."""
    if not len(parts):
        raise ValueError("a call needs a function")
    function, *arguments = parts
    return Call(function, arguments, (names_of(parts) or [""])[1:])


def walk_code(code: Any) -> Iterator[Any]:
    """The code and everything in it, in the order in which R lists them: a call, its function, the rest."""
    pending = [code]
    while pending:
        yield (code := pending.pop())
        if is_code(code) and not isinstance(code, Symbol):
            pending += reversed(list(parts_of(code)))
