"""The right side of a nonlinear formula, as a function of its parameters."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from rstyle.language.evaluator import evaluate
from rstyle.language.lookup import Scope
from rstyle.models.nonlinear.iteration import Function
from rstyle.models.nonlinear.self_starting import MODELS, SelfStarting
from rstyle.values.attributes import attributes_of
from rstyle.values.coerce import Floats, as_numbers, as_vector
from rstyle.values.generics import operate
from rstyle.values.keywords import PUBLISHED
from rstyle.values.quoted import Call, Symbol, is_call_of
from rstyle.values.vector import Vector, new_vector

_OPERATORS = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}
_FUNCTIONS = {"exp": np.exp, "log": np.log, "sqrt": np.sqrt, "sin": np.sin, "cos": np.cos}
_DEEPEST = 50
"""Arithmetic that is nested more deeply than this is left to the evaluator."""


def names_in(code: Any) -> Iterator[str]:
    """The variables that the code reads, from left to right."""
    pending = [code]
    while pending:
        if isinstance(part := pending.pop(), Symbol) and part.name:
            yield part.name
        elif isinstance(part, Call):
            pending += part.arguments[:1] if part.name == "$" else reversed(part.arguments)


def self_starting_call(code: Any) -> tuple[SelfStarting, Any, list[str]] | None:
    """For a call such as `SSlogis(x, a, b, c)`: the model, its input's code and its parameters' names."""
    if not is_call_of(code, *MODELS):
        return None
    model, pairs = MODELS[code.name], list(zip(code.keywords, code.arguments, strict=True))
    named = {keyword: value for keyword, value in pairs if keyword in model.parameters}
    others = [value for keyword, value in pairs if keyword not in named]
    if len(pairs) != len(model.parameters) + 1 or not others:
        return None
    values = [named[name] if name in named else others.pop(1) for name in model.parameters]
    names = [value.name for value in values if isinstance(value, Symbol)]
    return (model, others[0], names) if len(set(names)) == len(values) else None


class Curve:
    """Code, and where its variables are. Its parameters, which may be vectors, lie end to end in `theta`."""

    def __init__(self, code: Any, sizes: Mapping[str, int], scope: Scope) -> None:
        self.code, self.sizes, self.scope = code, sizes, scope
        ends = itertools.accumulate(sizes.values())
        self._places = {name: slice(end - sizes[name], end) for name, end in zip(sizes, ends, strict=True)}

    def evaluated(self, code: Any, theta: Floats) -> Any:
        parameters = {
            name: theta[at.start] if self.sizes[name] == 1 else new_vector(theta[at].copy())
            for name, at in self._places.items()
        }
        return evaluate(code, self.scope.within(parameters))

    def function(self) -> Function:
        return self._compiled(self.code, 0)

    def _compiled(self, code: Any, depth: int) -> Function:
        """For speed, what has no parameter is worked out once, and NumPy does the arithmetic."""
        if not any(name in self.sizes for name in names_in(code)) and depth:
            constant = as_numbers(evaluate(code, self.scope), "formula")
            return lambda theta: constant
        if isinstance(code, Symbol) and self.sizes.get(code.name) == 1:
            at = self._places[code.name].start
            return lambda theta: theta[at]
        name = code.name if isinstance(code, Call) and depth < _DEEPEST and not any(code.keywords) else ""
        if name in _OPERATORS and len(code.arguments) == 2:
            left, right = (self._compiled(each, depth + 1) for each in code.arguments)
            return lambda theta: _operated(name, left(theta), right(theta))
        is_known = name in _FUNCTIONS and self.scope.find(name, function=True) is PUBLISHED[name]
        if (is_known or name in ("-", "(")) and len(code.arguments) == 1:
            inner, outer = self._compiled(code.arguments[0], depth + 1), _FUNCTIONS.get(name, np.negative)
            return inner if name == "(" else lambda theta: outer(inner(theta))
        return lambda theta: as_numbers(self.evaluated(code, theta), "formula")

    def gradient(self, theta: Floats) -> Function | None:
        """The exact derivatives, if the curve is self-starting or its function gives them as an attribute."""
        if (found := self_starting_call(self.code)) and dict.fromkeys(found[2], 1) == self.sizes:
            model, input, names = found
            x, order = as_vector(evaluate(input, self.scope), "input"), [self._places[n].start for n in names]
            return lambda theta: model.gradient(x, theta[order])[:, np.argsort(order)]
        if not isinstance(self.code, Call) or self.code.name in (*_OPERATORS, *_FUNCTIONS, "("):
            return None
        given: Any = attributes_of(self.evaluated(self.code, theta)).get("gradient")
        if np.shape(given)[1:] != theta.shape:
            return None
        labels = (given.dimnames or [None, None])[1] or []
        columns = [labels.index(n) for n in self.sizes] if set(labels) == set(self.sizes) else slice(None)
        return lambda theta: np.asarray(attributes_of(self.evaluated(self.code, theta))["gradient"])[
            :, columns
        ]


def _operated(symbol: str, a: Any, b: Any) -> Any:
    if not a.ndim or not b.ndim or a.shape == b.shape:
        return _OPERATORS[symbol](a, b)
    return np.asarray(operate(symbol, Vector(a), Vector(b)))  # which recycles as R does
