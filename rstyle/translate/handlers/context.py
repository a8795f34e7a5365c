"""What the handlers share: the analysis, the names, the refusals, and small builders."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rstyle.language.problems import Place, Refusal
from rstyle.language.syntax import (
    SUBSCRIPTS,
    UPDATES,
    Assign,
    Call,
    Function,
    Name,
    Node,
    Number,
    unwrapped,
    walk,
)
from rstyle.translate import library
from rstyle.translate.analysis.facts import INTS
from rstyle.translate.analysis.plan import Form, Plan, Target
from rstyle.translate.lowering.forms import CASE, is_default_case
from rstyle.translate.names import Names
from rstyle.translate.scopes import Scope, Scopes, Variable

_SYNTAX = {*SUBSCRIPTS, *UPDATES, *library.WORDS, CASE, "(", "&&", "||"} - {"stop"}


@dataclass
class Context:
    scopes: Scopes
    plan: Plan
    names: Names
    scope: Scope
    translate: Callable[[Node, "Context"], ast.expr]
    define: Callable[[Function, "Context"], ast.FunctionDef]
    """These two let the handlers, which need one another, import in one direction."""
    keywords: set[str] = field(default_factory=set)
    """Every keyword that may end up in some function's dots."""
    refusals: list[Refusal] = field(default_factory=list)
    hoisted: list[ast.stmt] = field(default_factory=list)
    """Definitions that must come before the statement being built."""
    is_quoted: bool = False
    """Within the arguments of a refused call, where a name may be no variable."""
    unwanted: set[Node] = field(default_factory=set)
    """Results of functions that are evaluated, and not returned."""
    marks: dict[Node, bool] = field(default_factory=dict)
    """Results that must say, as they are made, whether R would print them."""
    lazy: frozenset[Variable] = frozenset()
    """The parameters that may hold an argument not yet evaluated."""
    found_lazy: set[Variable] | None = None
    """Where to note more of them, for another try; None if there will be none."""
    _effects: dict[Node, bool] = field(default_factory=dict)

    def expression(self, node: Node) -> ast.expr:
        return self.guarded(self.translate, node)

    def guarded(self, handler: Callable[[Any, "Context"], ast.expr], node: Node) -> ast.expr:
        """The node in Python. What is refused is noted, and becomes a call that raises."""
        try:
            return handler(node, self)
        except Refusal as refusal:
            self.refusals.append(refusal)
            return self.call("stop", ast.Constant(f"not translated: {refusal.message}"))

    def marked(self, node: Node, value: ast.expr) -> ast.expr:
        return self.call("r_visible", value, ast.Constant(self.marks[node])) if node in self.marks else value

    def refuse(self, place: Place, message: str, parts: list[Node]) -> Refusal:
        """The refusal to raise, once whatever else is wrong within these parts has been noted."""
        quoted, self.is_quoted = self.is_quoted, True
        for part in parts:
            self.expression(part)
        self.is_quoted = quoted
        return Refusal(place, message)

    def library(self, name: str) -> ast.expr:
        return self.names.library(name, self.scope)

    def variable(self, variable: Variable) -> ast.Name:
        return self.names.variable(variable, self.scope)

    def value_of(self, variable: Variable) -> ast.expr:
        name = self.variable(variable)
        return self.call("r_force", name) if variable in self.lazy else name

    def call(self, name: str, *arguments: ast.expr, **keywords: ast.expr) -> ast.Call:
        return ast.Call(
            self.library(name), list(arguments), [ast.keyword(*item) for item in keywords.items()]
        )

    def copied(self, value: ast.expr, key: object) -> ast.expr:
        """The value, copied if the plan says that it may share memory with what is changed in place."""
        form = self.plan.copies.get(key, Form.HELPER)
        if (
            form is Form.PLAIN
            or not self.scopes.mutates
            or isinstance(value, ast.Constant | ast.BinOp | ast.Lambda)
        ):
            return value
        return method(value, "copy") if form is Form.COPY else self.call("r_copy", value)

    def integer(self, node: Node) -> ast.expr:
        value = self.expression(node)
        if isinstance(value, ast.Constant) and isinstance(value.value, int | float):
            return ast.Constant(int(value.value))
        return value if self.plan.of(node).held_as(INTS) else self.call("int", value)

    def delayed(self, node: Node) -> ast.Lambda:
        if any(isinstance(part, Assign) for part in walk(node, False)):
            raise Refusal(
                node.place, "this assignment may or may not happen; write it under an `if` statement"
            )
        return function_of([], self.expression(node))

    def always_holds(self, test: Node) -> bool:
        """Whether this is the last alternative of a switch, which any string picks."""
        return is_default_case(test) and self.plan.is_plain(test) and not self.has_effects(test)

    def meanings(self, name: Name) -> list[Variable | None]:
        """Where a called name may find its function, innermost first. None is the library."""
        everything = [*self.scopes.candidates[name], *([None] if library.is_function(name.name) else [])]
        return [
            meaning for meaning in everything if meaning in self.plan.meanings.get(name, ())
        ] or everything

    def targets(self, node: Call) -> set[Target]:
        """The functions that a call may reach. None is any function."""
        if found := self.plan.callees.get(node):
            return found
        if not isinstance(node.function, Name):
            return {called if isinstance(called := unwrapped(node.function), Function) else None}
        meanings = self.meanings(node.function)
        own: set[Target] = {function for variable in meanings if variable for function in variable.functions}
        return own | ({library.r_name(node.name)} if None in meanings or not meanings else set())

    def is_from_earlier_cell(self, node: Call) -> bool:
        """Whether the call names a variable that an earlier notebook cell left, and this one leaves alone."""
        variables = self.scopes.candidates.get(node.function) if isinstance(node.function, Name) else None
        first = variables[0] if variables else None
        return bool(first and first.is_parameter and not first.scope.parent and not first.assignments)

    def callbacks(self, node: Call) -> set[Target]:
        """The functions that are passed to a library call."""
        return self.plan.callees.get(node.function, {None})

    def has_effects(self, node: Node) -> bool:
        """Whether evaluating the node may draw random numbers, print, stop or assign."""
        if node not in self._effects:
            self._effects[node] = any(
                isinstance(part, Assign)
                or (isinstance(part, Call) and self.call_has_effects(part))
                or (isinstance(part, Name) and self._may_be_lazy(part))
                for part in walk(node, False)
            )
        return self._effects[node]

    def _may_be_lazy(self, node: Name) -> bool:
        return not self.lazy.isdisjoint(self.scopes.candidates.get(node) or [self.scopes.variable.get(node)])

    def call_has_effects(self, node: Call) -> bool:
        if node in self.plan.effects:
            return self.plan.effects[node] and not self._is_made_of_pure_code(node)
        if node.name in _SYNTAX:
            return False
        passes_function = any(isinstance(operand, Function) for operand in node.operands)
        return passes_function or any(
            not isinstance(target, str) or library.has_effects(target, node) for target in self.targets(node)
        )

    def _is_made_of_pure_code(self, node: Call) -> bool:
        """Whether a top-level call names, directly or through others, only functions that have no effects.

        The analysis takes a function that is passed as an argument to have effects. But all that such a call
        can pass is among those that it names.
        """
        if self.scope.parent or any(function.method for function in self.scopes.of):
            return False
        found: list[Node] = [node]
        for part in (part for code in found for part in walk(code)):
            if isinstance(part, Assign) and part.remote:
                return False
            if not isinstance(part, Name):
                continue
            for variable in [*self.scopes.candidates.get(part, []), self.scopes.variable.get(part)]:
                if variable and not variable.scope.parent:
                    if variable.is_parameter or variable.assignments > 1 or None in variable.functions:
                        return False
                    found += [
                        function for function in variable.functions if function and function not in found
                    ]
            if library.signature(part.name) and library.traits(part.name).effects:
                return False
        return True


def as_float(node: Number) -> ast.Constant:
    return ast.Constant(float(node.value), node.scientific if node.prints_otherwise else None)


def method(value: ast.expr, name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Attribute(value, name), list(arguments), [])


def function_of(parameters: list[str], body: ast.expr, dots: bool = False) -> ast.Lambda:
    args, kwargs = (ast.arg("_args"), ast.arg("_kwargs")) if dots else (None, None)
    return ast.Lambda(
        ast.arguments([], [ast.arg(name) for name in parameters], args, [], [], kwargs, []), body
    )


def passing_on(function: ast.expr, *first: ast.expr) -> ast.Call:
    """The body of a `function_of` with dots that hands them on."""
    return ast.Call(
        function, [*first, ast.Starred(ast.Name("_args"))], [ast.keyword(None, ast.Name("_kwargs"))]
    )


class Counting(ast.BinOp):
    """Arithmetic on a logical. `b + 1` less one is a number, but `b` would be a mask."""


def shifted(value: ast.expr, step: int) -> ast.expr:
    """An integer expression plus a step, with the constants folded: `i + 1` less one is `i`."""
    match value:
        case Counting():
            pass
        case ast.Constant(value=int() as number) if number + step >= 0:
            return ast.Constant(number + step)
        case ast.BinOp(op=ast.Add(), right=ast.Call(func=ast.Name("as_integer"), args=[ast.Constant(1)])):
            value, step = value.left, step + 1
        case ast.BinOp(op=ast.Add() | ast.Sub() as sign, right=ast.Constant(value=int() as number)):
            value, step = value.left, step + (number if isinstance(sign, ast.Add) else -number)
    return ast.BinOp(value, ast.Add() if step > 0 else ast.Sub(), ast.Constant(abs(step))) if step else value
