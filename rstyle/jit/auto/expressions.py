"""Instructions for Python's expressions. Each method gives a `Value`, a `Closure` or a library function."""

import ast
import inspect
import operator
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any

from rstyle.jit.auto import codes, meanings
from rstyle.jit.auto.catalogue import home_of
from rstyle.jit.auto.kinds import WHOLE_AXIS
from rstyle.jit.auto.loops import TRANSLATIONS
from rstyle.jit.auto.operands import VARYING, Builder, Closure, Extras, Scope, Value
from rstyle.jit.auto.outside import Outside, Place, defaults_of, is_users
from rstyle.jit.auto.program import Label, Register, Unsupported
from rstyle.jit.auto.sources import definition_of

OPERATORS: dict[type, Any] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.Pow: operator.pow, ast.Mod: operator.mod, ast.FloorDiv: operator.floordiv,
    ast.MatMult: operator.matmul, ast.BitAnd: operator.and_, ast.BitOr: operator.or_, ast.USub: operator.neg,
    ast.Invert: operator.invert, ast.Not: operator.not_, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge, ast.Eq: operator.eq, ast.NotEq: operator.ne,
    ast.Is: operator.is_, ast.IsNot: operator.is_not,
}  # fmt: skip


class Expressions(Builder):
    def __init__(self, root: Any, assigned: frozenset[Hashable]) -> None:
        """`assigned` has the outer variables that the code is known to assign, by their places' identity."""
        super().__init__()
        self.outside, self.scope = Outside(root), Scope(0)
        self.shared: dict[int, Register] = {}  # by the number of their place
        self.assigned: dict[Hashable, int] = {}
        self._known_assigned = assigned
        self._outer: dict[tuple[int, str], Any] = {}

    def branch(self, add: Callable[[], object]) -> None:
        """Add code that may never run. If it has no instructions, Python takes any turn that comes to it."""
        count = len(self.steps)
        try:
            add()
        except Unsupported:
            del self.steps[count:]
            self.add(codes.STOP)

    def is_translated(self) -> bool:
        return self.outside.functions[self.scope.owner].__code__.co_filename in TRANSLATIONS

    def function(self, function: Any) -> Any:
        """A function that `outside` has just noted."""
        if not is_users(function):
            return inspect.unwrap(function) if home_of(function) else function
        owner, node = len(self.outside.functions) - 1, definition_of(function.__code__)
        if not isinstance(node, ast.FunctionDef | ast.Lambda):
            raise Unsupported
        return Closure(node, Scope(owner), [self._default(value) for value in defaults_of(function)])

    def _default(self, value: Any) -> Any:
        if callable(value):
            return None if is_users(value) else self.function(value)
        constant = self.constant(value)  # which is read afresh for each run, as it may be a vector
        return (
            constant if isinstance(value, int | float | str | None) else replace(constant, constant=VARYING)
        )

    def lookup(self, name: str, assigning: bool = False) -> Any:
        if name.startswith("__") and not name.endswith("__"):  # within a class, Python renames these
            raise Unsupported
        scope: Scope | None = self.scope
        while scope and name not in scope.declared_global:
            if name in scope.names:
                return scope.names[name]
            scope = scope.parent
        owner, function = self.scope.owner, self.outside.functions[self.scope.owner]
        if scope and name in function.__code__.co_freevars:
            raise Unsupported
        place = Place(function, name)
        if (owner, name) not in self._outer:
            is_fixed = place.identity not in self._known_assigned
            value = place.get() if is_fixed and not assigning else None
            if type(value) in (tuple, dict):
                self._outer[owner, name] = self._extra_arguments(self.outside.note(owner, name, value), value)
            elif callable(value):
                self.outside.note(owner, name, value)
                self._outer[owner, name] = self.function(value)
            else:
                self._outer[owner, name] = self.shared.setdefault(
                    self.outside.note(owner, name), self.register()
                )
                self.steady.update([self._outer[owner, name]] * is_fixed)
        if assigning:
            self.assigned[place.identity] = self.outside.number_of(place)
        return self._outer[owner, name]

    def _extra_arguments(self, place: int, model: Any) -> Extras:
        """An enclosing function's `*args` or `**kwargs`."""
        keys = list(model if type(model) is dict else range(len(model)))
        whole = Value(self.shared.setdefault(place, self.register()), is_steady=True)
        return Extras({key: partial(self.call, meanings.unpacked, whole, self.constant(key)) for key in keys})

    def variable(self, node: ast.AST) -> Register:
        """The register that an assignment to a name goes to."""
        found = self.lookup(node.id, assigning=True) if isinstance(node, ast.Name) else None
        if not isinstance(found, Register):
            raise Unsupported
        return found

    def evaluate(self, node: ast.expr) -> Any:
        method = getattr(self, f"_{type(node).__name__}", None)
        if method is None:
            raise Unsupported
        return method(node)

    def _Constant(self, node: ast.Constant) -> Value:
        return self.constant(node.value)

    def _Name(self, node: ast.Name) -> Any:
        found = self.lookup(node.id)
        return self.current(found) if isinstance(found, Register) else found

    def _NamedExpr(self, node: ast.NamedExpr) -> Value:
        self.move(variable := self.variable(node.target), self.evaluate(node.value))
        return self.current(variable)

    def _Lambda(self, node: ast.Lambda | ast.FunctionDef) -> Closure:
        given = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
        return Closure(node, self.scope, [self._lasting(self.evaluate(default)) for default in given])

    def _lasting(self, value: Any) -> Any:
        """A value that may be used many times, whatever is assigned meanwhile."""
        is_at_risk = isinstance(value, Value) and not value.is_steady
        return replace(self.held(value), is_spare=False) if is_at_risk else value

    def _operate(self, symbol: ast.AST, *operands: Any) -> Value:
        if type(symbol) not in OPERATORS:
            raise Unsupported
        if isinstance(symbol, ast.IsNot):
            return self.call(operator.not_, self._operate(ast.Is(), *operands))
        if isinstance(symbol, ast.Is) and getattr(operands[1], "constant", 0) not in (None, ...):
            raise Unsupported  # registers keep no identity
        return self.call(OPERATORS[type(symbol)], *operands)

    def _BinOp(self, node: ast.BinOp) -> Value:
        return self._operate(node.op, self.evaluate(node.left), self.evaluate(node.right))

    def _UnaryOp(self, node: ast.UnaryOp) -> Value:
        return self._operate(node.op, self.evaluate(node.operand))

    def _Compare(self, node: ast.Compare) -> Value:
        if len(node.ops) == 1:
            return self._operate(node.ops[0], self.evaluate(node.left), self.evaluate(node.comparators[0]))
        if not isinstance(middle := node.comparators[0], ast.Name):
            raise Unsupported
        pairs = (
            ast.Compare(node.left, node.ops[:1], [middle]),
            ast.Compare(middle, node.ops[1:], node.comparators[1:]),
        )
        return self._BoolOp(ast.BoolOp(ast.And(), list(pairs)))

    def choice(self, test: Any, if_true: Callable[[], Any], if_false: Callable[[], Any]) -> Value:
        out, otherwise, end = self.register(), Label(), Label()
        self.jump_unless(test, otherwise)
        self.branch(lambda: self.move(out, if_true()))
        self.jump(codes.JUMP, end)
        self.place(otherwise)
        self.branch(lambda: self.move(out, if_false()))
        self.place(end)
        return replace(self.current(out), is_spare=True)

    def insist(self, test: Value) -> None:
        """Leave the turn to Python unless this is true."""
        self.choice(test, lambda: self.constant(None), lambda: None)

    def _IfExp(self, node: ast.IfExp) -> Value:
        return self.choice(
            self.evaluate(node.test), lambda: self.evaluate(node.body), lambda: self.evaluate(node.orelse)
        )

    def _BoolOp(self, node: ast.BoolOp) -> Value:
        first, rest = self.evaluate(node.values[0]), node.values[1:]
        ways = [lambda: self.evaluate(ast.BoolOp(node.op, rest) if rest[1:] else rest[0]), lambda: first]
        return self.choice(first, *ways if isinstance(node.op, ast.And) else ways[::-1])

    def _Slice(self, node: ast.Slice) -> Value:
        return self.call(meanings.span, *self._ends(node)) if node.lower or node.upper else self._whole(node)

    def _whole(self, node: ast.Slice) -> Value:
        self._ends(node)
        return self.constant(WHOLE_AXIS)

    def _ends(self, node: ast.Slice) -> list[Value]:
        if node.step:
            raise Unsupported
        return [self.evaluate(end) if end else self.constant(None) for end in (node.lower, node.upper)]

    def subscripts(self, key: ast.expr) -> list[Value]:
        if isinstance(key, ast.Slice):
            return self._ends(key)
        return list(map(self.evaluate, key.elts if isinstance(key, ast.Tuple) and key.elts[1:] else [key]))

    def _Subscript(self, node: ast.Subscript) -> Value:
        meaning = meanings.sliced if isinstance(node.slice, ast.Slice) else meanings.part
        return self.call(meaning, self.evaluate(node.value), *self.subscripts(node.slice))

    def _List(self, node: ast.List) -> list[Any]:
        """Only `r_labelled` takes one."""
        return list(map(self.evaluate, node.elts))

    def _Dict(self, node: ast.Dict) -> Extras:
        """For keywords that Python cannot spell."""
        keys = [getattr(key, "value", None) for key in node.keys]
        if not all(type(key) is str for key in keys):
            raise Unsupported
        return Extras.of(dict(zip(keys, map(self.evaluate, node.values), strict=True)))

    def _Attribute(self, node: ast.Attribute) -> Value:
        return self.call(meanings.field, self.evaluate(node.value), self.constant(node.attr))
