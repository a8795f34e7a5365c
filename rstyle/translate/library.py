"""What rstyle offers to R code. Names, signatures and traits are read from the package."""

import dataclasses
import functools
import inspect
from collections.abc import Iterable
from contextvars import ContextVar
from typing import Any, NamedTuple

import rstyle
from rstyle.datasets.store import index_of
from rstyle.language.calls import DOTS, formals, match_arguments
from rstyle.language.spelling import ARITHMETIC as ARITHMETIC
from rstyle.language.spelling import COMPARISONS as COMPARISONS
from rstyle.language.spelling import OPERATOR_FUNCTIONS as OPERATOR_FUNCTIONS
from rstyle.language.spelling import public_name
from rstyle.language.spelling import python_keyword as python_keyword
from rstyle.language.syntax import MADE_UP, Argument, Call, is_dots
from rstyle.session.packages import PACKAGES, attached_by, functions_of
from rstyle.values.generics import GENERICS
from rstyle.values.keywords import FORMULA_FORMS, FRAME_OPTIONS
from rstyle.values.traits import UNDECLARED, Traits, traits_of

QUALIFIED = MADE_UP + "::"
"""Starts a name that was written `package::name`, which no variable hides."""
HELPER = MADE_UP + "rstyle::"
"""Starts the name of an `r_` helper that the translator calls as if it were a function of R's."""
UNTYPED = MADE_UP + "untyped::"
"""Starts the name of a function in a call where it cannot show whether a number is an integer."""
FORMULA = MADE_UP + "formula::"
"""Starts the name of a function in a call that goes to its formula form."""

ALIASES = {"%in%": "is.element", "%o%": "outer", "%x%": "kronecker"}
WORDS = ("missing", "is.null", "stop", "invisible", "force")
"""Functions of R that shape the flow of a script, or become Python's syntax."""

HAS_METHODS: ContextVar[frozenset[str]] = ContextVar("has_methods", default=frozenset())
"""The generics that the script now being translated defines, or gives a method."""
ATTACHED: ContextVar[tuple[str, ...]] = ContextVar("attached", default=())
"""Its packages, in the order in which R searches them. The top level's names come before them all."""


class Signature(NamedTuple):
    """An rstyle function, with its parameters in Python's spelling and "..." where R would have it."""

    name: str
    function: Any
    parameters: list[str]
    required: list[str]
    positional_only: list[str]
    more_positions: bool
    more_keywords: bool
    optional: list[str]
    """The parameters whose default is None."""
    traits: Traits

    @property
    def data(self) -> list[str]:
        return self.traits.data.split() or self.parameters[:1]


@functools.cache
def public_names() -> frozenset[str]:
    return frozenset(vars(rstyle)["__all__"])


def python_name(name: str) -> str | None:
    """What rstyle calls an R function or constant, if it has it. A package's is as in "coda::gelman_diag"."""
    if name.startswith(HELPER):
        return name.removeprefix(HELPER)
    package, _, member = _in_full(r_name(name)).rpartition("::")
    if package not in PACKAGES:
        return public_name(r_name(name))
    spelled = public_name(member, _functions(package))
    return spelled and f"{package}::{spelled}"


_functions = functools.cache(functions_of)


def home_of(name: str, packages: Iterable[str]) -> str:
    """The first of these packages that has a function of this name, unless the top level has one."""
    homes = (package for package in packages if public_name(name, _functions(package)))
    return "" if public_name(name) else next(homes, "")


def _in_full(name: str) -> str:
    attached = ATTACHED.get()
    return f"{home}::{name}" if attached and (home := home_of(name, attached)) else name


def member_of(package: str, name: str) -> str:
    """The name under which `package::name` is known."""
    for each in attached_by(package) if package in PACKAGES else []:
        if home_of(name, [each]) or (each != "datasets" and name in index_of(each)):
            return f"{each}::{name}"
    return name


def data_set_of(name: str) -> tuple[str, str] | None:
    """The data set that a name means, as its own name and its package's."""
    package, _, member = r_name(name).rpartition("::")
    searched = [package] if package in PACKAGES else [] if package else [*ATTACHED.get(), "datasets"]
    return next(((member, each) for each in searched if member in index_of(each)), None)


def _value(spelled: str | None) -> Any:
    package, _, member = (spelled or "").rpartition("::")
    return _functions(package)[member] if package else getattr(rstyle, member, None)


def r_name(name: str) -> str:
    return name.removeprefix(QUALIFIED).removeprefix(UNTYPED).removeprefix(FORMULA)


def constant(name: str) -> Any:
    """The value of a name such as `pi` or `T`, or None."""
    value = {"T": True, "F": False}.get(r_name(name), _value(python_name(name)))
    return None if callable(value) else value


def signature(name: str) -> Signature | None:
    """The rstyle function behind an R name. With a method of the script's, it takes and gives anything."""
    function = _declared(name.removesuffix(r_name(name)) + _in_full(r_name(name)))
    if not function or r_name(name) not in HAS_METHODS.get():
        return function
    own = function.traits
    is_quiet = own.shape == "nothing"
    loose = Traits(effects=True, visible=not is_quiet and own.visible, lazy=own.lazy, labels=own.labels)
    return function._replace(
        parameters=[*function.parameters, *[DOTS] * (DOTS not in function.parameters)],
        required=function.required[:1],
        more_positions=True,
        more_keywords=True,
        traits=own if r_name(name) == "print" else loose,
    )


@functools.lru_cache(maxsize=4096)
def _declared(name: str) -> Signature | None:
    found = python_name(name)
    function: Any = _value(found)
    if not found or not inspect.isfunction(function):
        return None
    if name.startswith(FORMULA):
        return _formula_form(_declared(r_name(name)))
    parameters, own = formals(function), inspect.signature(function).parameters
    kinds = {parameter.kind for parameter in own.values()}
    return Signature(
        found,
        inspect.unwrap(function),
        parameters,
        required=[name for name in parameters if name != DOTS and own[name].default is own[name].empty],
        positional_only=[name for name in own if own[name].kind is own[name].POSITIONAL_ONLY],
        more_positions=inspect.Parameter.VAR_POSITIONAL in kinds,
        more_keywords=inspect.Parameter.VAR_KEYWORD in kinds,
        optional=[name for name in own if own[name].default is None],
        traits=traits_of(function),
    )


def _formula_form(usual: Signature | None) -> Signature | None:
    """The form's own parameters, and then those of the usual function, to which it passes the rest."""
    if not usual or not (form := FORMULA_FORMS.get(usual.name)) or not form.is_first:
        return None
    own = formals(form.function)
    split = own.index(DOTS) if DOTS in own else len(own)
    passed = [name for name in usual.parameters if name not in (*own, *form.replaced, DOTS)]
    return usual._replace(
        parameters=[*own[:split], *passed, *own[split:]],
        required=own[:1],
        traits=dataclasses.replace(usual.traits, effects=True, shows={}),
    )


def traits(name: str) -> Traits:
    """An operator, passed as a function, has no effects."""
    function = signature(name)
    if function and name.startswith(UNTYPED):
        return dataclasses.replace(function.traits, asks_type=False)
    return function.traits if function else Traits() if is_function(name) else UNDECLARED


def has_effects(name: str, call: Call) -> bool:
    effects = traits(name).effects
    return effects is True or bool(effects and (call.passes_dots or effects in bind(name, call.arguments)))


def is_function(name: str) -> bool:
    return bool(signature(name)) or name in OPERATOR_FUNCTIONS or name in COMPARISONS


def keywords(function: Signature) -> list[str]:
    """Every keyword that the function takes, unless it hands them on to a function of the user's."""
    if function.traits.graphical:
        from rstyle.graphics.page.keywords import accepted_keywords

        return list(accepted_keywords(function.function))
    return [name for name in function.parameters if name != DOTS]


def is_column_name(function: Signature, word: object) -> bool:
    """Whether it is like `row_names` in `data.frame(row_names = x)`, which is an option only in Python."""
    return word in FRAME_OPTIONS and function.name.removesuffix("_data_frame") in (
        "data_frame",
        "cbind",
        "rbind",
    )


def match(function: Signature, names: list[str | None]) -> list[str]:
    """The parameter that takes each argument. Raises TypeError where R would stop."""
    spelled = [
        word
        and (python_keyword(word) if python_keyword(word) in function.parameters else word.replace(".", "_"))
        for word in names
    ]
    spelled = [
        f"{word}." if is_column_name(function, word) else own
        for word, own in zip(names, spelled, strict=True)
    ]
    if function.traits.graphical:  # `col` is a graphical parameter, and no abbreviation of `col_axis`
        inline = [word for word in keywords(function) if word not in function.parameters]
        taken = match_arguments([*function.parameters, *inline], spelled)
        return [DOTS if name in inline else name for name in taken]
    if function.name.rstrip("_") in GENERICS and not function.more_keywords:
        spelled = [word and _completed(word, function.parameters) for word in spelled]
    return match_arguments(function.parameters, spelled)


def _completed(word: str, parameters: list[str]) -> str:
    """A generic's last keywords are its methods', which R lets be cut short: `summary(fit, corr = T)`."""
    matches = [parameter for parameter in parameters if parameter.startswith(word)]
    return matches[0] if len(matches) == 1 else word


def bind(name: str, arguments: list[Argument]) -> dict[str, int]:
    """Where each parameter's argument stands in a call; empty if the call does not fit."""
    function = signature(name)
    if not function or any(is_dots(argument.value) for argument in arguments[:1]):
        return {}
    try:
        taken = match(function, [argument.name for argument in arguments])
    except TypeError:
        return {}
    return {parameter: position for position, parameter in enumerate(taken) if parameter != DOTS}
