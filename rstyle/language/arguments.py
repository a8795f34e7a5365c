"""What a function asks about its own arguments."""

from collections.abc import Callable
from typing import Any

from rstyle.language.attributes import texts
from rstyle.language.lookup import Scope
from rstyle.printing.words import as_string, words_of
from rstyle.values.classes import type_name
from rstyle.values.coerce import as_flag
from rstyle.values.traits import pure, traits


@pure
def missing(x: Any) -> bool:
    """Whether an argument was left out. Give the parameter Python's `...` as its default.

    >>> def size(n=...):
    ...     return "unknown" if missing(n) else n
    >>> size()
    'unknown'
    """
    return x is ...


def _meant(word: str, choices: list[str]) -> str | None:
    longer = [choice for choice in choices if word and choice.startswith(word)]
    return word if word in choices else longer[0] if len(longer) == 1 else None


@traits(effects=True)
def match_arg(arg: Any, choices: Any, several_ok: bool | str = False) -> Any:
    """The choice that `arg` is or abbreviates. None, or all the choices, stands for the first.

    With `several_ok`, those of `arg` that match are kept. If it is "all", every one must.

    >>> match_arg("med", c("mean", "median"))
    'median'
    """
    needs_all = isinstance(several_ok, str) and several_ok.startswith("all")
    known, several = words_of(choices), needs_all or as_flag(several_ok, "several_ok")
    if arg is None:
        return known[0]
    if type_name(arg) != "character":
        raise TypeError("'arg' must be NULL or a character vector")
    words = words_of(arg)
    if not several and words == known:
        return known[0]
    if not words or (words[1:] and not several):
        raise ValueError(f"'arg' must be of length {'>= ' * several}1")
    found = [choice for word in words if (choice := _meant(word, known))]
    if len(found) < (len(words) if needs_all else 1):
        listed = ", ".join(f"“{choice}”" for choice in dict.fromkeys(known) if choice)
        raise ValueError(f"'arg' should be {'one of ' * (len(known) > 1)}{listed}")
    return texts(found)


@pure
def match_fun(FUN: Any) -> Callable[..., Any]:
    """A function as it is, or the function or operator of that name.

    >>> print_(match_fun("sum")(1, 2))
    [1] 3
    """
    return FUN if callable(FUN) else Scope.of_caller().find(as_string(FUN, "FUN"), function=True)  # type: ignore[no-any-return]
