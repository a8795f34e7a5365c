"""Symbolic derivatives, by the rules of calculus. The order of the factors is the one that R prints."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.language.grammar import POWER
from rstyle.language.writing import binary_power, prefix_power
from rstyle.values.quoted import Call, Symbol, is_call_of

_PI = Symbol("pi")
_ONE = np.int64(1)


def _is_number(code: Any) -> bool:
    return isinstance(code, int | float | np.number | np.bool_)


def _equals(code: Any, number: float) -> bool:
    return _is_number(code) and bool(code == number)


def _negated(code: Any) -> Any:
    """The `a` of `-a`, and otherwise None."""
    return code.arguments[0] if is_call_of(code, "-") and len(code.arguments) == 1 else None


def _of(name: str, *arguments: Any) -> Call:
    return Call(name, arguments)


# Arithmetic that drops zeros and ones, and moves signs outwards.


def _negative(a: Any) -> Any:
    return 0.0 if _equals(a, 0) else _of("-", a) if _negated(a) is None else _negated(a)


def _sum(a: Any, b: Any) -> Any:
    if _equals(a, 0) or _equals(b, 0):
        return b if _equals(a, 0) else a
    if _negated(a) is not None:
        return _difference(b, _negated(a))
    return _of("+", a, b) if _negated(b) is None else _difference(a, _negated(b))


def _difference(a: Any, b: Any) -> Any:
    if _equals(a, 0) or _equals(b, 0):
        return a if _equals(b, 0) else _negative(b)
    if _negated(a) is not None:
        return _negative(_sum(_negated(a), b))
    return _of("-", a, b) if _negated(b) is None else _of("+", a, _negated(b))


def _product(a: Any, b: Any) -> Any:
    if _equals(a, 0) or _equals(b, 0):
        return 0.0
    if _equals(a, 1) or _equals(b, 1):
        return b if _equals(a, 1) else a
    if _negated(a) is not None:
        return _negative(_product(_negated(a), b))
    return _of("*", a, b) if _negated(b) is None else _negative(_product(a, _negated(b)))


def _quotient(a: Any, b: Any) -> Any:
    if _equals(a, 0) or _equals(b, 1):
        return 0.0 if _equals(a, 0) else a
    if _negated(a) is not None:
        return _negative(_quotient(_negated(a), b))
    return _of("/", a, b) if _negated(b) is None else _negative(_quotient(a, _negated(b)))


def _power(a: Any, b: Any) -> Any:
    if _equals(b, 1) or _equals(b, 0):
        return a if _equals(b, 1) else 1.0
    return a if _equals(a, 0) or _equals(a, 1) else _of("^", a, b)


def _square(a: Any) -> Any:
    return _power(a, 2.0)


def _of_power(u: Any, v: Any, du: Any, dv: Any) -> Any:
    if _is_number(v):
        return _product(v, _product(du, _power(u, float(v) - 1)))
    by_base = _product(_power(u, _difference(v, 1.0)), _product(v, du))
    return _sum(by_base, _product(_power(u, v), _product(_of("log", u), dv)))


def _of_psigamma(u: Any, du: Any, order: Any = 0) -> Any:
    return _product(du, _of("psigamma", u, np.int64(order + 1) if _is_number(order) else _sum(order, _ONE)))


def _of_asin(u: Any, du: Any) -> Any:
    return _quotient(du, _of("sqrt", _difference(1.0, _square(u))))


_OF_TWO: dict[str, Callable[[Any, Any, Any, Any], Any]] = {
    "+": lambda u, v, du, dv: _sum(du, dv),
    "-": lambda u, v, du, dv: _difference(du, dv),
    "*": lambda u, v, du, dv: _sum(_product(du, v), _product(u, dv)),
    "/": lambda u, v, du, dv: _difference(_quotient(du, v), _quotient(_product(u, dv), _square(v))),
    "^": _of_power,
}
_OF_ONE: dict[str, Callable[[Any, Any], Any]] = {
    "(": lambda u, du: du,
    "+": lambda u, du: du,
    "-": lambda u, du: _negative(du),
    "exp": lambda u, du: _product(_of("exp", u), du),
    "expm1": lambda u, du: _product(_of("exp", u), du),
    "log": lambda u, du: _quotient(du, u),
    "log1p": lambda u, du: _quotient(du, _sum(1.0, u)),
    "log2": lambda u, du: _quotient(du, _product(u, _of("log", 2.0))),
    "log10": lambda u, du: _quotient(du, _product(u, _of("log", 10.0))),
    "sqrt": lambda u, du: _of_power(u, 0.5, du, 0.0),
    "sin": lambda u, du: _product(_of("cos", u), du),
    "cos": lambda u, du: _negative(_product(_of("sin", u), du)),
    "tan": lambda u, du: _quotient(du, _square(_of("cos", u))),
    "sinpi": lambda u, du: _product(_of("cospi", u), _product(_PI, du)),
    "cospi": lambda u, du: _negative(_product(_of("sinpi", u), _product(_PI, du))),
    "tanpi": lambda u, du: _quotient(_product(_PI, du), _square(_of("cospi", u))),
    "sinh": lambda u, du: _product(_of("cosh", u), du),
    "cosh": lambda u, du: _product(_of("sinh", u), du),
    "tanh": lambda u, du: _quotient(du, _square(_of("cosh", u))),
    "asin": _of_asin,
    "acos": lambda u, du: _negative(_of_asin(u, du)),
    "atan": lambda u, du: _quotient(du, _sum(1.0, _square(u))),
    "pnorm": lambda u, du: _product(_of("dnorm", u), du),
    "dnorm": lambda u, du: _product(_negative(u), _product(_of("dnorm", u), du)),
    "gamma": lambda u, du: _product(du, _product(_of("gamma", u), _of("digamma", u))),
    "lgamma": lambda u, du: _product(du, _of("digamma", u)),
    "digamma": lambda u, du: _product(du, _of("trigamma", u)),
    "trigamma": lambda u, du: _of_psigamma(u, du, 1),
    "psigamma": _of_psigamma,
    "factorial": lambda u, du: _product(du, _product(_of("factorial", u), _of("digamma", _sum(u, _ONE)))),
    "lfactorial": lambda u, du: _product(du, _of("digamma", _sum(u, _ONE))),
}


def derivative(code: Any, variable: str) -> Any:
    """The derivative with respect to the variable, with brackets in it where R has them."""
    return _bracketed(_derivative(code, variable))


def _derivative(code: Any, variable: str) -> Any:
    if isinstance(code, Symbol) or _is_number(code):
        return float(isinstance(code, Symbol) and code.name == variable)
    if not isinstance(code, Call):
        raise TypeError(f"D() takes numbers, names and calls, not {code!r}")
    name, arguments = code.name, code.arguments
    if name not in _OF_ONE and name not in _OF_TWO:
        raise ValueError(f"Function {name or str(code.function)!r} is not in the derivatives table")
    slopes = [_derivative(argument, variable) for argument in arguments]
    if len(arguments) == 1 and name in _OF_ONE:
        return _OF_ONE[name](arguments[0], slopes[0])
    if len(arguments) == 2 and name in _OF_TWO:
        return _OF_TWO[name](*arguments, *slopes)
    if len(arguments) == 2 and name == "psigamma" and _equals(slopes[1], 0):
        return _of_psigamma(arguments[0], slopes[0], arguments[1])
    # R takes dnorm(x, 1, 2) for dnorm(x), and so gives a wrong derivative.
    raise ValueError(
        f"D() supports {name}() with one argument; write log(x)/log(b), or pnorm((x - mean)/sd), in full"
    )


def _bracketed(code: Any) -> Any:
    """The code with a call of `(` around each operand that binds less tightly than its operator."""
    if not isinstance(code, Call):
        return code
    arguments = [_bracketed(argument) for argument in code.arguments]
    power = binary_power(code) or prefix_power(code)
    for position, argument in enumerate(arguments):
        if power and isinstance(argument, Call) and _is_bracketed(code, position, argument, power):
            arguments[position] = _of("(", argument)
    return Call(code.function, arguments, code.keywords)


def _is_bracketed(code: Call, position: int, argument: Call, power: int) -> bool:
    own = binary_power(argument)
    if code.name == "^":
        return 0 < own < power + (position == 0)
    if len(code.arguments) == 1:
        return own == POWER["+"]
    return 0 < own < power + position
