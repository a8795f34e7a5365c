"""Reading and assigning variables, and where an assignment must copy.

The translation changes arrays and lists in place. That is safe because a variable that is ever changed so
shares memory with no other: it gets a copy of what others hold, and they get a copy of what it holds.
"""

import numpy as np

from rstyle.translate import library
from rstyle.translate.analysis.facts import (
    ANY_DATA,
    ANYTHING,
    ATOMIC,
    FOREIGN,
    FRESH,
    FUNCTION,
    LOCAL,
    NOT_ASSIGNED,
    NULL,
    NUMBER,
    SCALAR,
    TEXT,
    UNBOUND,
    Callee,
    Facts,
    Limit,
    doubles,
    function,
    join_all,
    literal,
)
from rstyle.translate.analysis.plan import Form, Plan, Role
from rstyle.translate.analysis.spans import ONE, exactly
from rstyle.translate.analysis.state import State, Summaries, Unreachable
from rstyle.translate.scopes import Scope, Scopes, Variable
from rstyle.translate.syntax import Name, Node


class Variables:
    def __init__(self, scopes: Scopes, summaries: Summaries, plan: Plan, fuel: int) -> None:
        self.scopes, self.summaries, self.plan = scopes, summaries, plan
        self.state = State(fuel, self._untouched)
        self.scope = scopes.top
        self.active: set[Scope] = {scopes.top}
        """The scopes of the calls that are being followed."""

    def _untouched(self, variable: Variable) -> Facts:
        return NOT_ASSIGNED if variable.scope in self.active else self.summaries[variable]

    def holds(self, variable: Variable) -> Facts:
        """What the variable may hold here. Its kinds include UNBOUND if that may be nothing."""
        return self.summaries[variable] if variable.remote else self.state[variable]

    def steady(self, node: Node) -> Variable | None:
        """The variable that the node names, unless any call may change it."""
        variable = self.scopes.variable.get(node) if isinstance(node, Name) else None
        return variable if variable and not variable.remote else None

    def read(self, node: Name, whole: bool = True) -> Facts:
        """`whole` is false where the value is only looked into."""
        if node in self.scopes.candidates:
            return self._called(node)
        if not (variable := self.scopes.variable.get(node)):
            return _library_value(node.name)
        facts = self.holds(variable)
        if not facts.kinds & ~UNBOUND:
            if facts.kinds and variable.is_parameter:  # a missing argument may be passed along
                return ANY_DATA._replace(kinds=ATOMIC)
            raise Unreachable
        if facts.extent is None or (facts.limit is None and facts.shapes == SCALAR):
            self.state[variable] = facts = _with_tokens(facts)
        kinds = facts.kinds & ~UNBOUND
        if variable.remote and variable.mutated and whole:  # any call may change it while it is in use
            self.plan_copy(node, facts)
            return facts._replace(kinds=kinds, shares=FRESH, volatile=FRESH)
        if facts.shapes == SCALAR:
            return facts._replace(kinds=kinds, shares=FRESH, volatile=FRESH)
        level = LOCAL if variable.scope is self.scope and not variable.captured else FOREIGN
        volatile = max(facts.volatile, level if variable.mutated else FRESH)
        return facts._replace(kinds=kinds, shares=max(facts.shares, level), volatile=volatile)

    def _called(self, node: Name) -> Facts:
        """The function that a name stands for, passing over the variables that hold none."""
        meanings, found = self.plan.meanings.setdefault(node, set()), []
        for variable in self.scopes.candidates[node]:
            facts = self.holds(variable)
            if facts.kinds & FUNCTION:
                meanings.add(variable)
                found.append(Facts(FUNCTION, SCALAR, ONE, functions=facts.functions))
            if facts.kinds == FUNCTION:
                return join_all(found)
        if library.is_function(node.name):
            meanings.add(None)
            found.append(_library_value(node.name))
        return join_all(found) if found else ANYTHING

    def plan_copy(self, key: object, value: Facts, is_needed: bool = True) -> None:
        """Plan to copy the value, if it is of a kind that can be changed in place."""
        if not is_needed or value.shapes == SCALAR or value.only(NULL | FUNCTION | UNBOUND):
            form = Form.PLAIN
        else:
            form = Form.COPY if value.only(ATOMIC, ~SCALAR) else Form.HELPER
        self.plan.settle((key, Role.COPY), form)

    def bind(self, key: object, variable: Variable, value: Facts, is_argument: bool = False) -> None:
        """An argument may share memory with its caller's variable, which cannot change during the call."""
        is_needed = bool((variable.mutated and value.shares) or (value.volatile and not is_argument))
        self.plan_copy(key, value, is_needed)
        if is_needed:
            value = value._replace(shares=FRESH, volatile=FRESH)
        self.state[variable] = value = value._replace(ascending=False) if value.ascending else value
        if variable.captured:
            self.state.spend(len(self.summaries.facts.get(variable, value).functions) // 8)
            self.summaries.note(variable, value._replace(kinds=value.kinds & ~UNBOUND))

    def enter(self, arguments: dict[str, Facts]) -> None:
        """Start a call of the function whose scope is the current one."""
        self.state.spend(len(self.scope.variables))
        for variable in self.scope.variables.values():
            if value := arguments.get(variable.name):
                shares = FOREIGN if variable.mutated or value.shares else FRESH
                value = value._replace(shares=shares, volatile=value.volatile and FOREIGN)
                self.bind(variable, variable, value, is_argument=True)
            elif isinstance(variable.inherits, Variable):
                inherited = self.holds(variable.inherits)
                volatile = FOREIGN if variable.inherits.mutated else inherited.volatile
                self.bind(variable, variable, inherited._replace(shares=FOREIGN, volatile=volatile))
            elif variable.inherits:
                self.bind(variable, variable, _library_value(variable.inherits))


def _with_tokens(facts: Facts) -> Facts:
    """The facts with tokens for their extents, and for a count, one for the vectors of that length."""
    if facts.extent is None:
        rows, columns = facts.sides
        facts = facts._replace(extent=object(), sides=(rows or object(), columns or object()))
    is_count = facts.only(NUMBER | UNBOUND, SCALAR) and not (facts.fractional or facts.missing)
    return facts._replace(limit=Limit(object(), 0, True)) if is_count and not facts.limit else facts


def _library_value(name: str) -> Facts:
    value = library.constant(name)
    if value is None:
        return function(Callee(library.r_name(name))) if library.is_function(name) else ANYTHING
    if isinstance(value, bool):
        return literal(value)
    if isinstance(value, np.float64) and np.isfinite(value):
        return doubles(exactly(value), False).scalar()
    is_text = isinstance(value, np.ndarray) and value.dtype.kind == "U"
    return (Facts(TEXT).vector(exactly(value.size)) if is_text else ANY_DATA)._replace(shares=FOREIGN)
