"""The value of an R expression, by rstyle's own functions. Scripts are translated, and do not come here.

    evaluate(read("log(y) + n"), Scope.of_caller().within(as_table(data, "data")))

No text reaches Python's `eval`, and `$` reads the elements of lists, never the attributes of objects.
"""

import inspect
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import partial
from typing import Any

import numpy as np

from rstyle.language.calls import DOTS, match_arguments, r_call, r_ifelse, r_labelled, r_print
from rstyle.language.formulas import Formula
from rstyle.language.grammar import deep_recursion
from rstyle.language.logic import r_both, r_either, r_true
from rstyle.language.lookup import Scope, as_table
from rstyle.language.spelling import python_keyword
from rstyle.language.subscripts import r_field
from rstyle.language.substitution import filled_in, substituted
from rstyle.language.writing import function_lines
from rstyle.values.attributes import classed, names_of
from rstyle.values.environment import Environment
from rstyle.values.generics import inherits, operate, own_method
from rstyle.values.keywords import FRAME_OPTIONS
from rstyle.values.quoted import EMPTY, Call, Symbol, is_call_of, is_named
from rstyle.values.rlist import RList
from rstyle.values.traits import traits_of

MOST_NESTED_CALLS = 200
_nested_calls = ContextVar("nested_calls", default=0)
is_visible = ContextVar("is_visible", default=True)
"""Whether R would print the value that was evaluated last."""
_REFUSED = (
    "for", "while", "repeat", "break", "next", "return", "switch", "<<-", "@", "?", ":=", "missing",
)  # fmt: skip


def evaluate(code: Any, scope: Scope) -> Any:
    """The value of a name, a call or a constant, or of the last element of an `expression`."""
    if _nested_calls.get() >= MOST_NESTED_CALLS:
        raise ValueError(f"evaluation is nested more than {MOST_NESTED_CALLS} calls deep")
    token = _nested_calls.set(_nested_calls.get() + 1)
    try:
        with deep_recursion(), np.errstate(all="ignore"):
            return _block(scope, *code) if inherits(code, "expression") else _value(code, scope)
    finally:
        _nested_calls.reset(token)


def _value(code: Any, scope: Scope) -> Any:
    is_visible.set(True)
    if isinstance(code, Symbol):
        return scope.find(code.name) if code.name else ...
    if not isinstance(code, Call):
        return code
    if code.name in _REFUSED:
        raise ValueError(f"{code.name!r} cannot be evaluated in an expression; put it in a function")
    if code.name == "~":
        return code if isinstance(code, Formula) else Formula(code.arguments, scope)
    if code.name == "expression":
        return classed(RList(code.arguments, code.keywords if any(code.keywords) else None), "expression")
    if form := _FORMS.get(code.name):
        return _apply(partial(form, scope), code.arguments, code.keywords)
    function = scope.find(code.name, function=True) if code.name else _value(code.function, scope)
    if not callable(function):
        raise TypeError("attempt to apply a non-function")
    return _call(function, code, scope)


def _call(function: Callable[..., Any], code: Call, scope: Scope) -> Any:
    traits = traits_of(function)
    delayed = _delayed(function, code, scope) if traits.lazy else {}
    values, keywords = [], []
    for position, (argument, keyword) in enumerate(zip(code.arguments, code.keywords, strict=True)):
        if is_named(argument, DOTS):
            values += (dots := scope.find(DOTS))
            keywords += names_of(dots) or [""] * len(dots)
            continue
        if (
            keyword in ("subset", "weights")
            and keyword in traits.in_data
            and type(argument) in (Symbol, Call)
        ):
            argument = argument if is_call_of(argument, "~") else Call("~", [argument])  # to meet the columns
        values.append(delayed[position] if position in delayed else _value(argument, scope))
        is_label = traits.labels == "variables" and isinstance(argument, Symbol)
        keywords.append(keyword or (argument.name if is_label else ""))
    if traits.labels and any(keywords):
        return _labelled(function, values, keywords)
    if traits.has_origin:
        values, keywords = [*values, 1], [*keywords, "index_from"]
    result = _apply(function, values, keywords)
    if traits.in_data and (note_call := own_method("made by", result)):
        note_call(result, function, code)
    if not isinstance(function, Closure):
        is_visible.set(result is not None and traits.visible is True and function is not r_print)
    return operate("+", result, np.int64(1)) if traits.of == "position" else result


def _apply(function: Callable[..., Any], values: Sequence[Any], keywords: Sequence[str]) -> Any:
    if not any(keywords):
        return function(*values)
    pairs = list(zip(keywords, values, strict=True))
    spelled = str if isinstance(function, Closure) else python_keyword
    named = {spelled(keyword): value for keyword, value in pairs if keyword}
    unnamed = [value for keyword, value in pairs if not keyword]
    if len(named) + len(unnamed) < len(pairs):
        raise TypeError("an argument is given twice")
    return r_call(function, *unnamed, **named)


def _labelled(function: Callable[..., Any], values: list[Any], keywords: list[str]) -> Any:
    """A call of `c`, `list` or the like, whose keywords are data unless they name one of its options."""
    own = inspect.signature(function).parameters
    options = {name for name in own if own[name].kind is inspect.Parameter.KEYWORD_ONLY}
    pairs = list(zip(keywords, values, strict=True))
    data = {
        at: pair
        for at, pair in enumerate(pairs)
        if python_keyword(pair[0]) not in options or pair[0] in FRAME_OPTIONS
    }
    chosen = {python_keyword(keyword): value for at, (keyword, value) in enumerate(pairs) if at not in data}
    return r_labelled(
        function, [pair[0] for pair in data.values()], *(pair[1] for pair in data.values()), **chosen
    )


def _delayed(function: Callable[..., Any], code: Call, scope: Scope) -> dict[int, Any]:
    """Functions in place of the arguments that R evaluates later, as in `replicate` and `curve`."""
    lazy, keywords = traits_of(function).lazy, [python_keyword(keyword) for keyword in code.keywords]
    taken = match_arguments(list(inspect.signature(function).parameters), keywords)
    return {
        position: Closure(RList([EMPTY] * len(lazy[name].split()), lazy[name].split()), argument, scope)
        for position, (name, argument) in enumerate(zip(taken, code.arguments, strict=True))
        if name in lazy and not (lazy[name] and isinstance(argument, Symbol))
    }


class Closure:
    """A function that an expression defines. Its arguments and defaults are evaluated at the call."""

    def __init__(self, defaults: RList, body: Any, scope: Scope) -> None:
        self.defaults, self.body, self.scope = defaults, body, scope

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        names, keywords, values = (
            names_of(self.defaults) or [],
            [""] * len(args) + [*kwargs],
            [*args, *kwargs.values()],
        )
        taken = match_arguments(names, keywords)
        variables = dict(zip(taken, values, strict=True))
        if DOTS in names:
            extra = [at for at, name in enumerate(taken) if name == DOTS]
            variables[DOTS] = RList([values[at] for at in extra], [keywords[at] for at in extra])
        elif DOTS in taken:
            raise TypeError(f"unused argument in a call of function({', '.join(names)})")
        scope = self.scope.within(variables)
        for name, default in zip(names, self.defaults, strict=True):
            if name not in variables and not is_named(default, ""):
                variables[name] = evaluate(default, scope)
        return evaluate(self.body, scope)

    def __repr__(self) -> str:
        return "\n".join(function_lines(self.defaults, self.body))


# What follows takes its arguments as code, under R's names for them.


def _block(scope: Scope, *statements: Any) -> Any:
    return [None, *[_value(statement, scope) for statement in statements]][-1]


def _conditional(scope: Scope, condition: Any, then: Any, otherwise: Any = None) -> Any:
    return _value(then if r_true(_value(condition, scope)) else otherwise, scope)


def _ifelse(scope: Scope, test: Any, yes: Any, no: Any) -> Any:
    return r_ifelse(_value(test, scope), partial(_value, yes, scope), partial(_value, no, scope))


def _assign(scope: Scope, target: Any, value: Any) -> Any:
    if scope.own is None or not isinstance(target, Symbol):
        raise ValueError(
            "an expression cannot assign to the caller's variables, or to a part of one; "
            "assign its result instead, as in x <- eval(...)"
        )
    scope.own[target.name] = result = _value(value, scope)
    is_visible.set(False)
    return result


def _quote(scope: Scope, expr: Any) -> Any:
    return expr


def _function(scope: Scope, defaults: RList, body: Any) -> Closure:
    return Closure(defaults, body, scope)


def _field(scope: Scope, x: Any, name: Any) -> Any:
    return r_field(_value(x, scope), _member(name))


def _both(scope: Scope, x: Any, y: Any) -> Any:
    return r_both(_value(x, scope), partial(_value, y, scope))


def _either(scope: Scope, x: Any, y: Any) -> Any:
    return r_either(_value(x, scope), partial(_value, y, scope))


def _qualified(scope: Scope, package: Any, name: Any) -> Any:
    return Scope(()).find(_member(name))


def _member(name: Any) -> str:
    return name.name if isinstance(name, Symbol) else str(name)


def scope_for(scope: Scope, envir: Any, enclos: Any = None) -> Scope:
    """The scope of `eval`, in which the code may assign only if it is given a list or a new environment."""
    if isinstance(envir, Environment):
        own = envir._table if isinstance(envir._table, dict) else None  # Python's variables are only read
        return Scope(tuple(each._table for each in envir._lineage()), own)
    if enclos is not None:
        scope = Scope((as_table(enclos, "enclos"), *scope.tables))
    return scope if envir is None else scope.within(as_table(envir, "envir"))


def _eval(scope: Scope, expr: Any, envir: Any = None, enclos: Any = None) -> Any:
    return evaluate(_value(expr, scope), scope_for(scope, _value(envir, scope), _value(enclos, scope)))


def _bquote(scope: Scope, expr: Any, where: Any = None, splice: Any = False) -> Any:
    inner = scope_for(scope, _value(where, scope))
    return filled_in(expr, partial(_value, scope=inner), r_true(_value(splice, scope)))


def _substitute(scope: Scope, expr: Any, env: Any = None) -> Any:
    if env is None and scope.own is not None:
        raise ValueError("substitute() needs a list of values here, since arguments are not kept as code")
    return substituted(expr, as_table(_value(env, scope), "env"))


_FORMS: dict[str, Callable[..., Any]] = {
    "(": _block, "{": _block, "if": _conditional, "ifelse": _ifelse, "<-": _assign, "=": _assign,
    "::": _qualified, ":::": _qualified, "eval": _eval, "bquote": _bquote, "substitute": _substitute,
    "quote": _quote, "function": _function, "$": _field, "&&": _both, "||": _either,
}  # fmt: skip
