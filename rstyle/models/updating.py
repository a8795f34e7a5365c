"""`update`: a formula with changes, or a fit made again with them."""

import contextlib
import inspect
from collections.abc import Mapping
from typing import Any

from rstyle.language.calls import formals, match_arguments
from rstyle.language.formulas import Formula, as_formula, read_formula
from rstyle.language.lookup import NotFound
from rstyle.language.spelling import python_keyword
from rstyle.language.terms import Expansion, with_dot_as
from rstyle.models.calls import FitCall, WrittenCall
from rstyle.values.generics import method
from rstyle.values.keywords import public_function
from rstyle.values.quoted import Call, Symbol
from rstyle.values.rlist import RList
from rstyle.values.traits import traits


def changed_formula(old: Formula, new: Formula, simplify: bool = True) -> Formula:
    """The new formula, with the old one's sides for its dots, as a plain sum of terms."""
    left = old.left if new.left is None else new.left if old.left is None else with_dot_as(new.left, old.left)
    right = with_dot_as(new.right, old.right)
    if simplify:
        right = Expansion(left, right, ["."], keep_order=False).simplified()
    return Formula(
        [right] if left is None else [left, right],
        old.scope._replace(tables=(*old.scope.tables, *new.scope.tables)),
    )


def call_of(fit: Any) -> FitCall:
    call = fit.call if isinstance(fit, RList) and "call" in (fit.names or ()) else None
    if not isinstance(call, FitCall) or not public_function(call.python_name):
        raise TypeError("a formula is needed, or a fit that records its call, such as that of lm()")
    return call


def arguments_of(fit: RList) -> dict[str, Any]:
    """The values in the fit's call. As in R, data that has changed since is taken as it now stands."""
    call = call_of(fit)
    if isinstance(name := call.code.get("data"), Symbol):
        with contextlib.suppress(NotFound):
            if type(current := as_formula(fit).scope.find(name.name)) is type(call.values["data"]):
                return call.values | {"data": current}
    return call.values


def refitted(fit: RList, formula: Formula | None, code: Mapping[str, Any], values: Mapping[str, Any]) -> Any:
    """The fit's call, made again with another formula and these arguments. None removes an argument."""
    call = call_of(fit)
    given = arguments_of(fit) | {"formula": as_formula(fit) if formula is None else formula} | dict(values)
    given = {name: value for name, value in given.items() if value is not None}
    shown = call.code | ({} if formula is None else {"formula": Call("~", formula.arguments)}) | dict(code)
    function = public_function(call.python_name)
    result = function(**given)
    order = dict.fromkeys([*inspect.signature(function).parameters, *shown])
    result["call"] = FitCall(call.python_name, {name: shown[name] for name in order if name in given}, given)
    return result


@method("made by", "lm", "nls")
def _show_evaluated_call(fit: RList, function: Any, code: Call) -> None:
    """A fit that quoted code made has no source to read, so its call takes the arguments from that code."""
    call = call_of(fit)
    if function is public_function(call.python_name) and Symbol("...") not in (
        x for x in code.arguments if type(x) is Symbol
    ):
        names = match_arguments(
            formals(function), [(word and python_keyword(word)) or None for word in code.keywords]
        )
        written = {
            name: x for name, x in zip(names, code.arguments, strict=True) if type(x) in (Symbol, Call)
        }
        fit["call"] = FitCall(
            call.python_name, {name: written.get(name, x) for name, x in call.code.items()}, call.values
        )


@traits(
    effects=True,
    in_data="subset weights offset",
    shows={"data": "", "family": "", "na_action": "", "contrasts": "", "start": ""},
)
def update(
    object: Any,
    formula: Any = None,
    *,
    data: Any = ...,
    subset: Any = ...,
    weights: Any = ...,
    offset: Any = ...,
    family: Any = ...,
    na_action: Any = ...,
    contrasts: Any = ...,
    start: Any = ...,
    **others: Any,
) -> Any:
    """Fit a model again with changes, or change a formula. A dot stands for what was on that side.

    Keywords replace arguments of the first call, and None removes one.

    >>> update("y ~ a * b", "log(.) ~ . - a:b + x")
    log(y) ~ a + b + x
    """
    if not isinstance(object, RList):
        return changed_formula(read_formula(object), read_formula(formula))
    named = {"data": data, "subset": subset, "weights": weights, "offset": offset, "family": family}
    named |= {"na_action": na_action, "contrasts": contrasts, "start": start, **others}
    values = {name: value for name, value in named.items() if value is not ...}
    is_linear = call_of(object).python_name != "nls"
    new = None if formula is None else changed_formula(as_formula(object), read_formula(formula), is_linear)
    return refitted(object, new, WrittenCall("update", **values).value().code, values)
