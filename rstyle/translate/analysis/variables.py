"""Reading and assigning variables, and where an assignment must copy.

The translation changes arrays and lists in place. That is safe because a variable that is ever changed so
shares memory with no other: it gets a copy of what others hold, and they get a copy of what it holds.
"""

from collections.abc import Hashable

import numpy as np

from rstyle.language.syntax import Name, Node, Number, is_call, unwrapped
from rstyle.translate import library
from rstyle.translate.analysis.facts import (
    ANYTHING,
    ARRAY,
    FOREIGN,
    FRESH,
    FUNCTION,
    GRID,
    INTEGER,
    LOCAL,
    NOT_ASSIGNED,
    NULL,
    NUMBER,
    NUMPY_INT,
    PYTHON_FLOAT,
    PYTHON_INT,
    SCALAR,
    TEXT,
    UNBOUND,
    Callee,
    Extent,
    Facts,
    Limit,
    Size,
    doubles,
    function,
    join_all,
    literal,
)
from rstyle.translate.analysis.plan import Form, Plan, Use
from rstyle.translate.analysis.spans import exactly
from rstyle.translate.analysis.state import State, Summaries, Unreachable
from rstyle.translate.scopes import Scope, Scopes, Variable


class Variables:
    def __init__(self, scopes: Scopes, summaries: Summaries, plan: Plan, fuel: int) -> None:
        self.scopes, self.summaries, self.plan = scopes, summaries, plan
        self.state = State(fuel, self._untouched)
        self.scope = scopes.top
        self.active: set[Scope] = {scopes.top}
        """The scopes whose variables are followed line by line. The others are known by their summaries."""
        self.operands: set[Variable] = set()
        """The parameters for whose sake some operator needs a helper."""
        self.kept: set[Variable] = set()
        """The parameters that are more than computed with, so that a conversion of them might show."""

    def _untouched(self, variable: Variable) -> Facts:
        return NOT_ASSIGNED if variable.scope in self.active else self.summaries[variable]

    def holds(self, variable: Variable) -> Facts:
        """What the variable may hold here. Its kinds include UNBOUND if that may be nothing."""
        return self.summaries[variable] if variable.remote else self.state[variable]

    def steady(self, node: Node) -> Variable | None:
        """The variable that the node names, unless any call may change it."""
        variable = self.scopes.variable.get(node) if isinstance(node, Name) else None
        return variable if variable and not variable.remote else None

    def keep(self, node: Node) -> None:
        variable = self.scopes.variable.get(node) if isinstance(node, Name) else None
        if variable and self.holds(variable).is_argument:
            self.kept.add(variable)

    def typed(self, node: Node, x: Facts, use: Use, always: bool = False) -> Facts:
        """Plan to give a Python int R's type where that may show: `1e5` for 100000, `as_integer(5)` for 5L.

        A count, such as a loop's variable, gets it only if the script asks for types, or if `always`.
        """
        unsigned = unwrapped(node.operands[0]) if is_call(node, "-") and len(node.operands) == 1 else node
        if x.holders != PYTHON_INT and self.plan.typed.get(node) and self.plan.facts.get(node) is x:
            return x  # as `evaluate` has just left it
        is_needed = x.holders == PYTHON_INT and use in (Use.KEPT, Use.TYPED, Use.POOLED)
        if x.kinds == INTEGER:
            is_needed = is_needed and (self.plan.asks_types or isinstance(unsigned, Number) or always)
        elif isinstance(node, Number):
            is_needed = (
                is_needed and use is not Use.POOLED and (self.plan.asks_types or node.prints_otherwise)
            )
        else:
            is_needed = False
        self.plan.typed[node] = is_needed
        if not is_needed:
            return x
        return x._replace(holders=NUMPY_INT if x.kinds == INTEGER else PYTHON_FLOAT)

    def read(self, node: Name, whole: bool = True) -> Facts:
        """`whole` is false where the value is only looked into."""
        if node in self.scopes.candidates:
            return self._called(node)
        if not (variable := self.scopes.variable.get(node)):
            return _library_value(node.name)
        facts = self.holds(variable)
        if not facts.holders:
            if facts.kinds and variable.is_parameter:  # a missing argument may be passed along
                return ANYTHING
            raise Unreachable
        if not facts.length.size or (facts.kinds & NUMBER and not facts.limit):
            self.state[variable] = facts = _with_sizes(facts)
        facts = facts._replace(kinds=facts.kinds & ~UNBOUND, is_argument=False)
        if variable.remote and variable.mutated:  # any call may change it while it is in use
            self.plan_copy(node, facts, whole)
            if whole:
                return facts._replace(shares=FRESH, volatile=FRESH)
        if facts.held_as(SCALAR):
            return facts._replace(shares=FRESH, volatile=FRESH)
        level = LOCAL if variable.scope is self.scope and not variable.captured else FOREIGN
        volatile = max(facts.volatile, level if variable.mutated else FRESH)
        return facts._replace(shares=max(facts.shares, level), volatile=volatile)

    def _called(self, node: Name) -> Facts:
        """The function that a name stands for, passing over the variables that hold none."""
        meanings, found = self.plan.meanings.setdefault(node, set()), []
        for variable in self.scopes.candidates[node]:
            facts = self.holds(variable)
            if facts.is_argument:
                self.kept.add(variable)
            if facts.kinds & FUNCTION:
                meanings.add(variable)
                found.append(function(*facts.functions))
            is_assigned = variable.scope in self.active or (node, variable) in self.scopes.defined_before
            if facts.kinds == FUNCTION and is_assigned:
                return join_all(found)
        if library.is_function(node.name):
            meanings.add(None)
            found.append(_library_value(node.name))
        return join_all(found) if found else ANYTHING

    def plan_copy(self, key: Hashable, value: Facts, is_needed: bool) -> None:
        """Plan to copy the value, if that is needed and it is of a kind that can be changed in place."""
        if not is_needed or value.held_as(SCALAR) or value.only(NULL | FUNCTION | UNBOUND):
            self.plan.copies[key] = Form.PLAIN
        else:
            self.plan.copies[key] = Form.COPY if value.held_as(ARRAY) else Form.HELPER

    def bind(self, key: Hashable, variable: Variable, value: Facts) -> None:
        """A caller's variable cannot change during the call. It can afterwards, when a closure still runs."""
        outlives = variable.remote or (variable.captured and self.summaries.is_marked(variable.scope))
        is_shared = value.shares if variable.mutated else outlives and value.shares == FOREIGN
        is_needed = bool(is_shared or value.volatile) and self.scopes.mutates
        self.plan_copy(key, value, is_needed)
        self.state[variable] = value = value._replace(shares=FRESH, volatile=FRESH) if is_needed else value
        if variable.captured:
            self.state.spend(len(self.summaries.facts.get(variable, value).functions) // 8)
            self.summaries.note(variable, value._replace(kinds=value.kinds & ~UNBOUND))

    def enter(self, arguments: dict[str, Facts]) -> None:
        """Start a call of the function whose scope is the current one."""
        self.state.spend(len(self.scope.variables))
        for variable in self.scope.variables.values():
            if value := arguments.get(variable.name):
                self.bind(variable, variable, value._replace(shares=FOREIGN, volatile=FRESH))
            elif isinstance(outer := variable.inherits, Variable):
                value = self.holds(outer)
                if value.is_argument:
                    self.kept.add(outer)
                volatile = FOREIGN if outer.mutated else value.volatile
                self.bind(variable, variable, value._replace(shares=FOREIGN, volatile=volatile))
            elif outer:
                self.bind(variable, variable, _library_value(outer))


def _with_sizes(x: Facts) -> Facts:
    """The facts with a Size for each length, and one that a number stands for, so that later uses agree."""
    length, rows, columns = (
        Extent(extent.span, extent.size or Size()) for extent in (x.length, x.rows, x.columns)
    )
    x = (
        x._replace(length=length, rows=rows, columns=columns)
        if x.holders & GRID
        else x._replace(length=length)
    )
    return x._replace(limit=Limit(Size(), exact=True)) if x.kinds & NUMBER and not x.limit else x


def _library_value(name: str) -> Facts:
    value = library.constant(name)
    if value is None:
        return function(Callee(library.r_name(name))) if library.is_function(name) else ANYTHING
    if isinstance(value, bool):
        return literal(value)
    if isinstance(value, np.float64) and np.isfinite(value):
        return doubles(exactly(value), False).scalar()
    if isinstance(value, np.ndarray) and isinstance(value.item(0), str):
        return Facts(TEXT, shares=FOREIGN).vector(Extent(exactly(value.size)))
    return ANYTHING
