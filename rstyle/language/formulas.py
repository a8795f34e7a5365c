"""A formula: a call of `~` that remembers where its names are to be found."""

import functools
from collections.abc import Iterable
from typing import Any, Self

from rstyle.language.lookup import Scope, as_table, spellings
from rstyle.language.writing import source_text
from rstyle.printing.words import words_of
from rstyle.values.atoms import as_value, mode_of
from rstyle.values.attributes import names_of
from rstyle.values.coerce import as_flag
from rstyle.values.generics import inherits, own_method
from rstyle.values.quoted import Call, Symbol, is_call_of, walk_code
from rstyle.values.traits import UNDECLARED

_EXAMPLE = "such as 'y ~ group' or '~ a + b'"


class Formula(Call):
    """`left ~ right`, where `left` is None if the formula has only one side."""

    def __init__(self, sides: Iterable[Any], scope: Scope) -> None:
        super().__init__("~", sides)
        if len(self.arguments) not in (1, 2) or any(is_call_of(side, "~") for side in self.arguments):
            raise ValueError(f"a formula has one '~', {_EXAMPLE}; {source_text(self)[:60]!r} is not one")
        self.left, self.right = (None, *self.arguments)[-2:]
        self.scope, self._attributes = scope, {"class": ("formula",)}

    def __getstate__(self) -> dict[str, Any]:
        """A copy for another process takes along only the variables that the formula names."""
        wanted = {key for part in walk_code(self) if isinstance(part, Symbol) for key in spellings(part.name)}
        found = {key: table[key] for table in reversed(self.scope.tables) for key in wanted if key in table}
        return vars(self) | {"scope": Scope((found,))}

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin


def read_formula(x: Any, env: Any = None) -> Formula:
    """The formula that a user gave, as a string, quoted code or a formula."""
    from rstyle.language.reading import read

    if isinstance(x, Formula):
        return x
    is_text = isinstance(x, str) or (not isinstance(x, Call | Symbol) and mode_of(as_value(x)) == "character")
    code = read(x if isinstance(x, str) else " ".join(words_of(x))) if is_text else x
    while is_call_of(code, "("):
        code = code.arguments[0]
    if not is_call_of(code, "~"):
        given = repr(source_text(code)[:60]) if isinstance(code, Call | Symbol) else f"a {type(x).__name__}"
        raise (ValueError if is_text else TypeError)(f"a formula is needed, {_EXAMPLE}, and not {given}")
    scope = Scope.of_caller()
    return Formula(code.arguments, scope if env is None else Scope((as_table(env, "env"), *scope.tables)))


def joined(terms: list[Any]) -> Any:
    """The terms with `+` between them."""
    return functools.reduce(lambda left, right: Call("+", [left, right]), terms)


@UNDECLARED
def as_formula(object: Any, env: Any = None) -> Formula:
    """A string or quoted code as a formula, which can be passed on and still find the variables here.

    Names are looked up in the list `env` first. A fit gives its formula, and a data frame its first column
    against the others.

    >>> as_formula("log(y)~a*b")
    log(y) ~ a * b
    """
    if own := own_method("formula", object):
        return own(object)  # type: ignore[no-any-return]
    if inherits(object, "data.frame") and (names := [Symbol(name) for name in names_of(object) or []]):
        object = Call("~", [names[0], joined(names[1:])] if names[1:] else names)
    return read_formula(object, env)


@UNDECLARED
def formula(x: Any, env: Any = None) -> Formula:
    """The same as `as_formula`.

    >>> formula(data_frame(y=1, a=2, b=3))
    y ~ a + b
    """
    return as_formula(x, env)


@UNDECLARED
def reformulate(termlabels: Any, response: Any = None, intercept: bool = True, env: Any = None) -> Formula:
    """The formula with these terms, which are R code, on its right.

    >>> reformulate(c("a", "log(b)"), "y")
    y ~ a + log(b)
    """
    if not (terms := words_of(termlabels)):
        raise ValueError("'termlabels' must hold at least one term")
    left = "" if response is None else str(response)
    right = " + ".join(terms) + ("" if as_flag(intercept, "intercept") else " - 1")
    return read_formula(f"{left} ~ {right}", env)
