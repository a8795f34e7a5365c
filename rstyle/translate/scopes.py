"""Which variable each name means.

In Python a name that a function assigns is local throughout it. In R it is local from the assignment on.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rstyle.language.syntax import (
    UPDATES,
    Assign,
    Block,
    Call,
    For,
    Function,
    Guarded,
    If,
    Jump,
    Name,
    Node,
    OuterName,
    Return,
    While,
    children,
    is_call,
    is_endless,
    statements,
    unwrapped,
    walk,
)
from rstyle.translate import library
from rstyle.translate.lowering.forms import CASE

_MOST_FUNCTIONS = 30


@dataclass(eq=False)
class Variable:
    name: str
    scope: "Scope"
    is_parameter: bool = False
    """True also of what an earlier notebook cell left behind."""
    assignments: int = 0
    functions: set[Function | None] = field(default_factory=set)
    """The first few function literals that are assigned to it, and None for anything else."""
    last_line: int = 0
    """The line of its last assignment."""
    looped: bool = False
    """Whether a loop assigns it."""
    is_counter: bool = False
    """Whether a `for` that has been read so far runs over it."""
    outlasts_loop: bool = False
    """Whether it may be read after such a loop has ended."""
    mutated: bool = False
    """Whether a part of it is assigned, which the translation does in place."""
    remote: bool = False
    """Whether `<<-` assigns it."""
    captured: bool = False
    """Whether an inner function uses it."""
    passed_to: list[Call] = field(default_factory=list)
    """For `...`, the calls that pass it on."""
    inherits: "Variable | str | None" = None
    """The outer variable or R constant that it starts as, since it may be read before it is assigned."""
    starts_empty: bool = False
    """Whether Python needs it bound from the start, since R would pass over it while it is not."""


@dataclass(eq=False)
class Scope:
    parent: "Scope | None"
    depth: int = 0
    variables: dict[str, Variable] = field(default_factory=dict)
    remotely_assigned: dict[Variable, None] = field(default_factory=dict)
    # While the scope is being read: what is assigned on every path so far, and on any.
    certain: dict[str, None] = field(default_factory=dict)
    possible: set[str] = field(default_factory=set)
    loops: int = 0
    counters: list[str] = field(default_factory=list)

    def chain(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def named(self, name: str) -> list[Variable]:
        """The variables of this name that are in sight, innermost first."""
        return [scope.variables[name] for scope in self.chain() if name in scope.variables]

    def declare(self, name: str) -> Variable:
        return self.variables.get(name) or self.variables.setdefault(name, Variable(name, self))


class Scopes:
    """The scope of each function, and the variable behind each name. A name with none is the library's."""

    def __init__(self, script: Block, given: Iterable[str] = (), remote: Iterable[str] = ()) -> None:
        """Earlier notebook cells have `given` some variables, and may assign the `remote` ones with `<<-`."""
        self.top = Scope(None)
        self.of: dict[Function, Scope] = {}
        self.variable: dict[Name, Variable] = {}
        self.candidates: dict[Name, list[Variable]] = {}
        """For a name that is called: R takes the first of these that holds a function."""
        self.defined_before: set[tuple[Name, Variable]] = set()
        """Those candidates that are assigned by the time that the script comes to the name."""
        self.own_updates: dict[Node, Variable] = {}
        """The calls that assign to a part of a variable, or of a part, which already holds the rest."""
        self.mutates = False
        self.mentioned = {node.name for node in walk(script) if isinstance(node, Name)}
        self._declare(script, self.top, given)
        for variable in map(self.top.variables.get, remote):
            if variable:
                variable.remote = variable.mutated = variable.captured = self.mutates = True
        self._read(script, self.top)

    def is_language(self, node: Call) -> bool:
        """Whether the call is of `stop`, `is.null` or the like, and not of the script's own function."""
        if node.name not in (*library.WORDS, CASE) or not isinstance(node.function, Name):
            return False
        return not any(any(variable.functions) for variable in self.candidates[node.function])

    def _note_update(self, node: Assign, variable: Variable) -> None:
        update, whole = node.value, None
        while is_call(update, *UPDATES) and update.operands:
            base = update.operands[0]
            is_own = isinstance(base, Name) and not whole and self.variable.get(base) is variable
            if not (is_own or (is_call(base, "$", "[[") and base.operands[0] is whole)):
                break
            self.own_updates[update] = variable
            update, whole = update.operands[-1], base

    def _declare(self, body: Node, scope: Scope, parameters: Iterable[str]) -> None:
        for name in parameters:
            scope.variables[name] = Variable(name, scope, is_parameter=True, functions={None})
            scope.certain[name] = None
        nodes = list(walk(body, into_functions=False))
        for node in nodes:
            if isinstance(node, For):
                self._assign(node.variable, scope.declare(node.variable.name), None)
            elif isinstance(node, Assign) and isinstance(node.target, Name):
                name = node.target.name
                outer = scope.parent.named(name) if node.remote and scope.parent else []
                variable = outer[0] if outer else (self.top if node.remote else scope).declare(name)
                self._assign(node.target, variable, node.value)
                if node.remote:
                    variable.remote = variable.captured = True
                    scope.remotely_assigned[variable] = None
        for node in nodes:
            if isinstance(node, Function):
                self.of[node] = Scope(scope, scope.depth + 1)
                self._declare(node.body, self.of[node], node.names)

    def _assign(self, target: Name, variable: Variable, value: Node | None) -> None:
        self.variable[target] = variable
        variable.assignments += 1
        variable.last_line = max(variable.last_line, target.place.line)
        has_room = len(variable.functions) < _MOST_FUNCTIONS
        variable.functions.add(value if has_room and isinstance(value, Function) else None)
        variable.mutated |= is_call(value, *UPDATES)
        self.mutates |= variable.mutated

    def _read(self, node: Node, scope: Scope) -> None:
        match node:
            case OuterName() if scope.parent:
                self.variable[node] = scope.parent.named(node.name)[0]
            case Name():
                self._resolve(node, scope)
            case Call():
                self._call(node, scope)
            case Assign(target=Name() as target):
                if isinstance(node.value, Function) and not node.remote:
                    self._bind(target, scope)  # it may call itself
                self._read(node.value, scope)
                self._note_update(node, self.variable[target])
                if not node.remote:
                    self._bind(target, scope)
                elif scope.parent:
                    _inherit(target.name, scope.parent.named(target.name), scope)
            case If():
                self._read(node.condition, scope)
                self._one_of([node.then, node.otherwise or Block(node.place, [])], scope)
            case Guarded():
                for part in filter(None, [node.manager]):
                    self._read(part, scope)
                self._one_of(node.branches, scope)
                for part in filter(None, [node.cleanup]):
                    self._read(part, scope)
            case For():
                self._read(node.sequence, scope)
                self._loop(node.body, scope, is_call(unwrapped(node.sequence), ":"), node.variable)
            case While():
                scope.loops += 1
                self._read(node.condition, scope)
                scope.loops -= 1
                self._loop(node.body, scope, is_endless(node))
            case Function():
                for child in children(node):
                    self._read(child, self.of[node])
            case _:
                for child in children(node):
                    self._read(child, scope)

    def _call(self, node: Call, scope: Scope) -> None:
        for dots in scope.named("...")[:1] if node.passes_dots else []:
            dots.passed_to.append(node)
        called = [node.function]
        if takers := library.traits(node.name).calls:
            bound = library.bind(node.name, node.arguments) if not scope.named(node.name) else {}
            called += [node.arguments[bound[name]].value or node for name in takers if name in bound]
        for position, child in enumerate(children(node)):
            if isinstance(child, Name) and child in called:
                self.candidates[child] = scope.named(child.name)
                for variable in self.candidates[child]:
                    variable.captured |= variable.scope is not scope
                    if child.name in variable.scope.certain:
                        self.defined_before.add((child, variable))
            elif position == 2 and node.name in ("&&", "||"):
                self._maybe(child, scope)
            else:
                self._read(child, scope)

    def _bind(self, target: Name, scope: Scope) -> None:
        scope.certain[target.name] = None
        scope.possible.add(target.name)
        self.variable[target].looped |= scope.loops > 0

    def _one_of(self, branches: list[Node], scope: Scope) -> None:
        bound = [(self._maybe(branch, scope), _leaves(branch)) for branch in branches]
        onward = [names for names, leaves in bound if not leaves]
        scope.certain.update(dict.fromkeys(set.intersection(*onward) if onward else ()))

    def _maybe(self, node: Node, scope: Scope) -> set[str]:
        """Read code that may not run, and return the names that it assigns if it does."""
        before = len(scope.certain)
        self._read(node, scope)
        return _forget(scope, before)

    def _loop(self, body: Node, scope: Scope, runs: bool, variable: Name | None = None) -> None:
        scope.loops += 1
        kept = len(scope.certain)
        if variable:
            self._bind(variable, scope)
            self.variable[variable].is_counter = True
            self.variable[variable].outlasts_loop |= variable.name in scope.counters
        scope.counters.append(variable.name if variable else "")
        for statement in statements(body):
            kept = len(scope.certain) if runs else kept
            runs = runs and not any(isinstance(node, Jump) for node in walk(statement, False))
            self._read(statement, scope)
        _forget(scope, len(scope.certain) if runs else kept)
        scope.counters.pop()
        scope.loops -= 1

    def _resolve(self, node: Name, scope: Scope) -> None:
        found = scope.named(node.name)
        may_be_assigned = scope.loops or node.name in scope.possible or node.name in scope.certain
        if found and found[0].scope is scope and not (may_be_assigned or found[0].remote):
            found = found[1:]
        if found:
            self.variable[node] = variable = found[0]
            may_follow = variable.is_counter or scope.loops or variable.scope is not scope
            variable.outlasts_loop |= bool(may_follow) and node.name not in variable.scope.counters
            _inherit(node.name, found, scope)


def _inherit(name: str, found: list[Variable], scope: Scope) -> None:
    """Let each of these variables that may not be assigned yet start as the next one out."""
    for variable, outer in zip(found, [*found[1:], None], strict=True):
        variable.captured |= variable.scope is not scope
        if name in variable.scope.certain:
            break
        variable.starts_empty |= variable is not found[0]
        variable.inherits = outer or (None if library.constant(name) is None else name)


def _forget(scope: Scope, kept: int) -> set[str]:
    return {scope.certain.popitem()[0] for _ in range(len(scope.certain) - kept)}


def _leaves(branch: Node) -> bool:
    """Whether the code after this branch is never reached from it."""
    return any(isinstance(line, Return | Jump) or is_call(line, "stop") for line in statements(branch))
