"""Putting calls and names together, and asking what code is made of."""

from typing import Any

from rstyle.language.expressions import as_code, deparse1
from rstyle.language.outline import attribute_lines
from rstyle.language.subscripts import r_copy
from rstyle.printing.words import as_string, words_of
from rstyle.values.attributes import names_of
from rstyle.values.coerce import as_count, as_flag
from rstyle.values.generics import inherits, method
from rstyle.values.quoted import (
    OWN_CLASSES,
    Call,
    Symbol,
    call_from,
    is_code,
)
from rstyle.values.rlist import RList
from rstyle.values.shaping import strings_from
from rstyle.values.traits import predicate, pure, traits


@method("str", "name", "call", *OWN_CLASSES)
def _outline(x: Symbol | Call, outline: Any) -> list[str]:
    return [f" {x.r_type} {deparse1(x)}"]


@method("str", "expression")
def _outline_of_several(x: RList, outline: Any) -> list[str]:
    return [f"  {deparse1(x)}"]


@method("str", "formula")
def _formula_outline(x: Call, outline: Any) -> list[str]:
    kinds = "Classes 'terms', 'formula'" if inherits(x, "terms") else "Class 'formula'"
    return [f"{kinds}  language {deparse1(x)}", *attribute_lines(x, outline.deeper(), "class")]


@traits(labels="keywords", asks_type=True)
def call(name: str, /, *arguments: Any, **named: Any) -> Call:
    """A call of the function of that name on these values, not evaluated.

    >>> call("round", as_name("x"), digits=2)
    round(x, digits = 2)
    """
    values = map(r_copy, [*arguments, *named.values()])
    return Call(as_string(name, "name"), values, [""] * len(arguments) + [*map(str, named)])


@pure
def as_call(x: Any) -> Call:
    """The call of a list's first element on its others.

    >>> as_call(list_(as_name("max"), 1, 2))
    max(1, 2)
    """
    if not isinstance(x, Call | RList | list | tuple):
        raise TypeError(f"'x' must be a list or a call, not {type(x).__name__}")
    return x if isinstance(x, Call) else call_from(RList(x, names_of(x)))


@pure
def as_name(x: Any) -> Symbol:
    """The name that a string spells, whatever its characters.

    >>> as_name("net income")
    `net income`
    """
    if not (words := words_of(x)) or not words[0]:
        raise ValueError("a name needs at least one character")
    return Symbol(words[0])


@predicate
def is_call(x: Any) -> bool:
    """Whether the value is a call, as `quote("a + b")` is.

    >>> is_call(quote("a + b")), is_call(quote("a"))
    (True, False)
    """
    return isinstance(x, Call)


@predicate
def is_name(x: Any) -> bool:
    """Whether the value is a name, as `quote("a")` is.

    >>> is_name(quote("a")), is_name("a")
    (True, False)
    """
    return isinstance(x, Symbol)


@predicate
def is_expression(x: Any) -> bool:
    """Whether the value is a list that `expression` or `parse` made.

    >>> is_expression(expression("a")), is_expression(quote("a"))
    (True, False)
    """
    return inherits(x, "expression")


@predicate
def is_language(x: Any) -> bool:
    """Whether the value is a name, a call or an `expression`.

    >>> is_language(quote("a")), is_language(quote("1"))
    (True, False)
    """
    return is_code(x)


@pure
def all_names(expr: Any, functions: bool = True, max_names: int = -1, unique: bool = False) -> Any:
    """The names in an expression, or in a string of R code, in order.

    >>> all_names("sin(x) + x")
    [1] "+"   "sin" "x"   "x"
    """
    found, pending, with_functions = [], [as_code(expr)], as_flag(functions, "functions")
    while pending:
        code = pending.pop()
        if isinstance(code, Symbol) and code.name:
            found.append(code.name)
        elif isinstance(code, Call):
            pending += [*reversed(code.arguments), code.function if with_functions else None]
        elif inherits(code, "expression"):
            pending += reversed(list(code))
    found = list(dict.fromkeys(found)) if as_flag(unique, "unique") else found
    return strings_from(found[: as_count(max_names, "max_names")] if max_names >= 0 else found)


@pure
def all_vars(expr: Any, functions: bool = False, max_names: int = -1, unique: bool = True) -> Any:
    """The variables in an expression or a formula, each once.

    >>> all_vars("log(y) ~ a + I(a^2)")
    [1] "y" "a"
    """
    return all_names(expr, functions, max_names, unique)
