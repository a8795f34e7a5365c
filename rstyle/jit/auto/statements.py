"""Instructions for Python's statements, for calls of a user's functions, and for a whole loop."""

import ast
import builtins
import operator
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rstyle.jit.auto import codes, meanings
from rstyle.jit.auto.calls import reusable
from rstyle.jit.auto.catalogue import CHANGE_THEIR_FIRST, home_of
from rstyle.jit.auto.iteration import Iteration
from rstyle.jit.auto.operands import Closure, Extras, Scope, Value
from rstyle.jit.auto.program import Label, Register, Unsupported
from rstyle.jit.auto.sources import definition_of
from rstyle.vectors.sequences import length


class _Exits(NamedTuple):
    """Where `continue`, `break` and `return` lead."""

    next_turn: Label | None = None
    after_loop: Label | None = None
    after_call: Label | None = None
    answer: Register | None = None


class Call(NamedTuple):
    """How a function is called: with how many items, which change from turn to turn, and with what else."""

    items: int
    positional: int
    keywords: tuple[str, ...]
    is_asked: bool = False
    """Whether a solver asks for one result at a time. Its argument is then put in `point` for each turn."""


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """What is in a function's own scope."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, ast.FunctionDef | ast.Lambda):
            yield from _own_nodes(child)


def _bindings(nodes: list[ast.AST]) -> Counter[str]:
    """How often each name is bound."""
    found = Counter(n.id for n in nodes if isinstance(n, ast.Name) and not isinstance(n.ctx, ast.Load))
    if any(
        isinstance(n, ast.alias | ast.ClassDef | ast.Yield | ast.YieldFrom | ast.comprehension) for n in nodes
    ):
        raise Unsupported
    return found + Counter(
        n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.ExceptHandler) and n.name
    )


def _matched(function: Closure, given: Sequence[Any], keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Each parameter's argument."""
    spec = function.node.args
    ordinary = [parameter.arg for parameter in spec.args]
    optional = ordinary[len(ordinary) - len(spec.defaults) :]
    optional += [p.arg for p, default in zip(spec.kwonlyargs, spec.kw_defaults, strict=True) if default]
    known = {*ordinary, *(p.arg for p in spec.kwonlyargs)}
    matched = dict(zip(ordinary, given, strict=False))
    if spec.posonlyargs or matched.keys() & keywords or len(optional) != len(function.defaults):
        raise Unsupported
    matched = dict(zip(optional, function.defaults, strict=True)) | matched
    matched |= {word: value for word, value in keywords.items() if word in known}
    if matched.keys() != known:
        raise Unsupported
    unnamed = dict(enumerate(map(reusable, given[len(ordinary) :])))
    named = {word: reusable(value) for word, value in keywords.items() if word not in known}
    for parameter, rest in (spec.vararg, unnamed), (spec.kwarg, named):
        if parameter:
            matched[parameter.arg] = Extras.of(rest)
        elif rest:
            raise Unsupported
    return matched


class Assembly(Iteration):
    """A program that takes a turn for each of its items: of a loop, or with a `call`, of a function."""

    def __init__(self, root: Any, call: Call | None, assigned: frozenset[Hashable] = frozenset()) -> None:
        super().__init__(root, assigned)
        self._exits = _Exits()
        self._inlined: list[ast.AST] = []
        self.extras: list[Register] = []
        self.items: list[Register] = []
        self.point = self.register()
        self.definitions: list[tuple[int, ast.AST, Register]] = []
        """For each `def` in the loop's own scope: its place, and a register that says if it is defined."""
        if call:
            self._call_turn(root, call)
        else:
            self._loop_turn(definition_of(root.__code__))
        if {place for place, _, _ in self.definitions} & set(self.assigned.values()):
            raise Unsupported
        self.link()

    def _next_item(self, variable: Register) -> Value:
        self.items.append(self.register())
        self.add(codes.NEXT_ITEM, variable, self.items[-1])
        return Value(variable)

    def _call_turn(self, root: Any, call: Call) -> None:
        self.extras = [self.register() for _ in range(call.positional + len(call.keywords))]
        given = [Value(extra, is_steady=True) for extra in self.extras]
        keywords = dict(zip(call.keywords, given[call.positional :], strict=True))
        given = [*(self._next_item(self.register()) for _ in range(call.items)), *given[: call.positional]]
        result = self.apply(self.function(root), [Value(self.point)] * call.is_asked + given, keywords)
        if call.is_asked:
            self.move(self.results, result)
        else:
            self.add(codes.EMIT, self.results, self.register_of(result))
        self.add(codes.END_TURN)

    def _loop_turn(self, loop: Any) -> None:
        end, after = Label(), Label()
        if isinstance(loop, ast.For):
            self._next_item(self.variable(loop.target))
        else:
            self.jump_unless(self.evaluate(loop.test), after)
        self._body(loop, end, after)
        self.place(end)
        self.add(codes.END_TURN)
        self.jump(codes.JUMP, Label())
        self.place(after)
        self.add(codes.BREAK)

    def _body(self, loop: ast.For | ast.While, next_turn: Label, after_loop: Label) -> None:
        outer, self._exits = self._exits, self._exits._replace(next_turn=next_turn, after_loop=after_loop)
        try:
            self._block(loop.body)
        finally:
            self._exits = outer
        if loop.orelse:
            raise Unsupported

    def inline(self, function: Closure, given: Sequence[Any], keywords: Mapping[str, Any]) -> Value:
        node, arguments = function.node, _matched(function, given, keywords)
        if node in self._inlined:
            raise Unsupported
        body: list[ast.stmt] = node.body if isinstance(node, ast.FunctionDef) else [ast.Return(node.body)]
        nodes = list(_own_nodes(ast.Module(body, [])))
        declared = {
            kind: {name for n in nodes if isinstance(n, kind) for name in n.names} for kind in _DECLARATIONS
        }
        bound = _bindings(nodes)
        own = bound.keys() - declared[ast.Global] - declared[ast.Nonlocal]
        # A nested function may assign to a parameter too.
        own |= arguments.keys() & {
            name for n in ast.walk(node) if isinstance(n, ast.Nonlocal) for name in n.names
        }
        names: dict[str, Any] = {name: self.register() for name in sorted(own)}
        if unset := [register for name, register in names.items() if name not in arguments]:
            self.add(codes.CLEAR, None, *unset)
        for name, argument in arguments.items():
            if name in own:
                self.move(names[name], argument)
            elif isinstance(argument, Value):
                self.require(argument)
                names[name] = replace(argument, is_spare=False)
            else:
                names[name] = argument
        once = frozenset(n.name for n in nodes if isinstance(n, ast.FunctionDef) and bound[n.name] == 1)
        scope = Scope(
            function.scope.owner, function.scope, names, frozenset(declared[ast.Global]), once & own
        )
        outer, answer, end = (self.scope, self._exits), self.register(), Label()
        self.scope, self._exits = scope, _Exits(after_call=end, answer=answer)
        self._inlined.append(node)
        try:
            self._block(body if isinstance(body[-1], ast.Return) else [*body, ast.Return(None)])
        finally:
            self.scope, self._exits = outer
            self._inlined.pop()
        self.place(end)
        for name in arguments.keys() - own:
            if isinstance(names[name], Value):
                self.register_of(names[name])  # it shares its argument's register, which must be unchanged
        return replace(self.current(answer), is_spare=True)

    def _block(self, statements: list[ast.stmt]) -> None:
        names, before = self.scope.names, dict(self.scope.names)
        try:
            for node in statements:
                method = getattr(self, f"_{type(node).__name__}", None)
                if method is None:
                    raise Unsupported
                method(node)
        finally:  # elsewhere, it is not sure that the block's functions have been defined
            for name in (node.name for node in statements if isinstance(node, ast.FunctionDef)):
                names.pop(name, None)
            names |= before

    def _Pass(self, node: ast.stmt) -> None:
        pass

    _Global = _Nonlocal = _Pass

    def _Expr(self, node: ast.Expr) -> None:
        self.require(self.evaluate(node.value))

    def _FunctionDef(self, node: ast.FunctionDef) -> None:
        if node.decorator_list or (self._inlined and node.name not in self.scope.assigned_once):
            raise Unsupported
        if not self._inlined:  # it outlasts the loop, so Python must have defined it in an earlier turn
            defaults = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
            if not all(isinstance(default, ast.Constant) for default in defaults):
                raise Unsupported
            self.definitions.append((self.outside.note(0, node.name), node, is_defined := self.register()))
            self.insist(Value(is_defined))
        self.scope.names[node.name] = self._Lambda(node)

    def _Return(self, node: ast.Return) -> None:
        if not (self._exits.answer and self._exits.after_call):
            raise Unsupported
        self.move(self._exits.answer, self.evaluate(node.value) if node.value else self.constant(None))
        self.jump(codes.JUMP, self._exits.after_call)

    def _Continue(self, node: ast.stmt) -> None:
        self.jump(codes.JUMP, self._exits.next_turn or Label())

    def _Break(self, node: ast.stmt) -> None:
        self.jump(codes.JUMP, self._exits.after_loop or Label())

    def _If(self, node: ast.If) -> None:
        otherwise, end = Label(), Label()
        self.jump_unless(self.evaluate(node.test), otherwise)
        self.branch(lambda: self._block(node.body))
        if node.orelse:
            self.jump(codes.JUMP, end)
        self.place(otherwise)
        self.branch(lambda: self._block(node.orelse))
        self.place(end)

    def _While(self, node: ast.While) -> None:
        start, after = Label(), Label()
        self.place(start)
        self.jump_unless(self.evaluate(node.test), after)
        self._body(node, start, after)
        self.jump(codes.JUMP, start)
        self.place(after)

    def _helper_called(self, node: ast.expr) -> str:
        """The name of the function of rstyle's, or the `range`, that an expression calls."""
        called = (
            self.evaluate(node.func)
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
            else None
        )
        return str(called.__name__) if home_of(called) or called is builtins.range else ""  # type: ignore[union-attr]

    def _For(self, node: ast.For) -> None:
        source: Any = node.iter
        called, one, vector = self._helper_called(source), self.constant(1), None
        given, keywords = self.arguments(source) if called in ("range", "r_range", "r_each") else ([], {})
        if len(given) in {"range": (1, 2, 3), "r_range": (2,)}.get(called, ()) and not keywords:
            ends = [*[self.constant(0)] * (len(given) == 1), *given, one][:3]
        else:
            is_each = called == "r_each" and len(given) == 1
            vector = replace(self.held(given[0] if is_each else self.evaluate(source)), is_spare=False)
            self.require(vector, without=codes.OPAQUE)
            ends = [one, self.call(operator.add, self.call(length if is_each else len, vector), one), one]
        start, after, variable = Label(), Label(), self.variable(node.target)
        turn = self.register() if vector else variable
        self.counting(ends, turn, start, after, codes.AS_IN_R * (called == "r_range"))
        if vector and called == "r_each":
            self.move(variable, self.call(meanings.visited, vector, self.current(turn)))
        elif vector:
            self.move(
                variable, self.call(meanings.part, vector, self.call(operator.sub, self.current(turn), one))
            )
        self._body(node, start, after)
        self.jump(codes.JUMP, start)
        self.place(after)

    def _AugAssign(self, node: ast.AugAssign) -> None:
        before = self.current(variable := self.variable(node.target))
        self.require(before, codes.SCALAR)  # a vector would be changed in place
        self.move(variable, self._operate(node.op, before, self.evaluate(node.value)))

    def _Assign(self, node: ast.Assign) -> None:
        target: Any = node.targets[0]
        source: Any = node.value
        called = self._helper_called(source)
        if node.targets[1:]:
            value = replace(self.held(self.evaluate(source)), is_spare=False)
            for target in node.targets:
                self._assign(target, value)
        elif called in CHANGE_THEIR_FIRST and source.args and ast.dump(source.args[0]) == _as_read(target):
            self._change(self.evaluate(source.func), target, *self.arguments(source))
        elif isinstance(target, ast.Tuple):
            if called == "r_operands" and source.args[1:] and not source.keywords:
                parts: list[Any] = [ast.Call(source.func, [argument], []) for argument in source.args]
            else:
                parts = source.elts if isinstance(source, ast.Tuple) else []
            if len(parts) != len(target.elts):
                raise Unsupported
            for each, value in zip(
                target.elts, [self.held(self.evaluate(part)) for part in parts], strict=True
            ):
                self._assign(each, value)
        else:
            self._assign(target, self.evaluate(source))

    def _assign(self, target: ast.expr, value: Any) -> None:
        if isinstance(target, ast.Subscript):
            meaning = meanings.with_slice if isinstance(target.slice, ast.Slice) else meanings.with_part
            self._change(
                meaning,
                target.value,
                [self.evaluate(target.value), value, *self.subscripts(target.slice)],
                {},
            )
        else:
            self.move(self.variable(target), value)

    def _change(self, function: Any, name: ast.expr, given: list[Any], keywords: dict[str, Any]) -> None:
        """Assign to part of a variable. In Python's own code, another name might have to see that."""
        if not self.is_translated():
            raise Unsupported
        variable = self.variable(name)
        self.register_of(given[0])
        others = [
            self.held(x) if getattr(x, "register", None) is variable else x
            for x in (*given[1:], *keywords.values())
        ]
        keywords = dict(zip(keywords, others[len(given) - 1 :], strict=True))
        self.call(
            function, self.current(variable), *others[: len(given) - 1], keywords=keywords, in_place=True
        )


_DECLARATIONS = (ast.Global, ast.Nonlocal)


def _as_read(target: ast.expr) -> str:
    return ast.dump(ast.Name(target.id, ast.Load())) if isinstance(target, ast.Name) else ""


def assemble(root: Any, call: Call | None) -> Assembly:
    """The first pass finds which outer variables are assigned, so that the second knows which are steady."""
    assigned: frozenset[Hashable] = frozenset()
    while not (program := Assembly(root, call, assigned)).assigned.keys() <= assigned:
        assigned |= program.assigned.keys()
    return program
