"""The call that made a fit, as R records it: `lm(formula = dist ~ speed, data = cars)`."""

import ast
import inspect
from collections.abc import Mapping
from typing import Any

from rstyle.language.call_text import code_or_name
from rstyle.language.formulas import Formula
from rstyle.language.writing import source_lines
from rstyle.printing.argument_text import ArgumentText, CallSite
from rstyle.printing.r_spelling import r_text
from rstyle.values.conditions import users_frame
from rstyle.values.keywords import PUBLISHED, public_function
from rstyle.values.quoted import Call, Symbol
from rstyle.values.scalars import LazyField
from rstyle.values.traits import traits_of

_DOTTED = ("scale_", "rank_")  # prcomp's, which in R end in a dot


class FitCall(Call):
    """A call that also holds its arguments' values, by their Python names, so that it can be made again."""

    def __init__(self, function: str, code: Mapping[str, Any], values: Mapping[str, Any]) -> None:
        keywords = [(name if name in _DOTTED else name.rstrip("_")).replace("_", ".") for name in code]
        super().__init__(function.replace("_", "."), code.values(), keywords)
        self.python_name, self.code, self.values = function, dict(code), dict(values)


class WrittenCall(LazyField):
    """The call of the public function that is running. Its source is looked up only if someone reads it.

    `values` are the function's arguments.
    """

    __slots__ = ("_function", "_site", "_values")

    def __init__(self, function: str, /, **values: Any) -> None:
        self._function, self._values = function, values
        self._site = CallSite(users_frame())

    def value(self) -> FitCall:
        function = public_function(self._function)
        parameters = inspect.signature(function).parameters if function else {}
        order = list(parameters if self._values.keys() <= parameters.keys() else self._values)
        nodes = {
            name: ArgumentText(self._site, self._function, order.index(name), name).written()
            for name in self._values
        }
        given = {
            name: value
            for name, value in self._values.items()
            if nodes[name] or not _is_default(value, parameters.get(name))
        }
        in_data = ("formula", *traits_of(function).in_data.split())
        code = {name: _code(name, value, nodes[name], name in in_data) for name, value in given.items()}
        return FitCall(self._function, code, given)


def _is_default(value: Any, parameter: inspect.Parameter | None) -> bool:
    default = parameter and parameter.default
    return value is None or value is default or (isinstance(value, str | float | int) and value == default)


def _code(name: str, value: Any, node: ast.expr | None, takes_code: bool) -> Any:
    """An argument as R would show it. A string that stands for code is shown as that code."""
    is_spelled_out = not node or isinstance(node, ast.Constant | ast.JoinedStr | ast.BinOp)
    if takes_code and isinstance(value, str) and (is_spelled_out or name != "formula"):
        return code_or_name(value)
    if isinstance(value, Formula) and (not node or r_text(node).startswith("as_formula(")):
        return Call("~", value.arguments) if name == "formula" else value.right
    if not node:
        return value if isinstance(value, str | bool | int | float) else Symbol(name)
    if callable(value) and isinstance(node, ast.Name) and PUBLISHED.get(node.id) is value:
        return Symbol(node.id.replace("_", "."))
    return code_or_name(r_text(node))


def call_lines(call: Any) -> str:
    """The heading of a fit's print-out."""
    return "\nCall:\n" + "\n".join(source_lines(call))
