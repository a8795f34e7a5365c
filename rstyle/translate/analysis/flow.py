"""Abstract interpretation (Cousot and Cousot 1977): run the script on facts instead of values."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np

from rstyle.translate import library
from rstyle.translate.analysis import operators
from rstyle.translate.analysis.calls import Calls
from rstyle.translate.analysis.expressions import evaluate_call
from rstyle.translate.analysis.facts import (
    ANY_DATA,
    ANYTHING,
    ATOMIC,
    FOREIGN,
    FRESH,
    FUNCTION,
    LIST,
    LOCAL,
    NONE,
    NOT_ASSIGNED,
    NULL,
    NUMBER,
    NUMERIC,
    SCALAR,
    TEXT,
    UNBOUND,
    VECTOR,
    Callee,
    Facts,
    Limit,
    counts,
    doubles,
    function,
    join,
    join_all,
    literal,
)
from rstyle.translate.analysis.plan import Form, Plan, Role
from rstyle.translate.analysis.results.callbacks import element_of
from rstyle.translate.analysis.spans import EMPTY, UNIT, exactly
from rstyle.translate.analysis.state import Changes, Exhausted, State, Summaries, Unreachable
from rstyle.translate.lowering.forms import is_default_case
from rstyle.translate.scopes import Scope, Scopes, Variable
from rstyle.translate.syntax import (
    Assign,
    Block,
    Call,
    Constant,
    Default,
    For,
    Function,
    If,
    Jump,
    Name,
    Node,
    Number,
    Return,
    Text,
    While,
    is_call,
    unwrapped,
    walk,
)

_MOST_PASSES = 12
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_NA = doubles(EMPTY, fractional=False).scalar()
_CONSTANTS = {
    "TRUE": literal(True), "FALSE": literal(False), "NULL": NONE, "NA": _NA, "NA_real_": _NA, "NA_integer_": _NA,
    "NaN": _NA, "Inf": doubles(exactly(math.inf), False, False).scalar(),
}  # fmt: skip


def analyse(script: Block, scopes: Scopes, is_open: bool) -> Plan:
    """The plan for a script. An open one is a notebook cell, whose definitions later cells may use.

    The work is bounded by the script's size. Past that bound the plan is empty, which means helpers throughout.
    """
    summaries, cautious = Summaries(), dict[Hashable, Form]()
    fuel = 500_000 + 8 * sum(1 for _ in walk(script))
    for _ in range(_MOST_PASSES):
        flow = Flow(scopes, summaries, Plan(dict(cautious), passes_null=is_open), fuel, is_open)
        summaries.is_stale = False
        try:
            flow.run(script)
        except Exhausted:
            break
        if not summaries.is_stale and flow.integral.isdisjoint(flow.floating):
            return flow.plan
        # Where arithmetic turned to floats midway, what followed from its integers is void.
        cautious |= {key: flow.plan.form(key) for key in flow.integral & flow.floating}
        fuel = flow.state.fuel
    return Plan()


@dataclass
class Loop:
    depth: int
    exits: list[Changes] = field(default_factory=list)
    repeats: list[Changes] = field(default_factory=list)


class Flow:
    """One pass over the script."""

    def __init__(self, scopes: Scopes, summaries: Summaries, plan: Plan, fuel: int, is_open: bool) -> None:
        self.scopes, self.summaries, self.plan, self.is_open = scopes, summaries, plan, is_open
        self.state = State(fuel)
        self.calls = Calls(self)
        self.scope = scopes.top
        self.active: set[Scope] = {scopes.top}
        self.returned: list[Facts] = []
        self.loops: list[Loop] = []
        self.effects = 0
        self.operands: dict[Node, Facts] = {}
        """The latest facts of what was compared, for the branches that follow."""
        self.integral: set[Hashable] = set()
        self.floating: set[Hashable] = set()
        self.any_volatility = FOREIGN if scopes.mutates else FRESH

    def run(self, script: Block) -> None:
        with self.state.branch():
            self.enter(
                {name: ANYTHING for name, variable in self.scope.variables.items() if variable.is_parameter}
            )
            self.evaluate(script)
        self.calls.finish()

    def evaluate(self, node: Node) -> Facts:
        self.state.spend(1)
        match node:
            case Name():
                return self.read(node)
            case Call():
                return evaluate_call(node, self)
            case Number():
                return literal(node.value)
            case Assign(target=Name() as target):
                return self.assign(node, self.scopes.variable[target])
            case Text():
                return Facts(TEXT).scalar()
            case Constant():
                return _CONSTANTS.get(node.name, ANY_DATA)
            case Block():
                value = NONE
                for statement in node.statements:
                    value = self.evaluate(statement)
                return value
            case Function():
                return function(Callee(node))
            case If():
                return self.branch(node)
            case For() | While():
                return self.loop(node)
            case Return():
                self.returned.append(self.evaluate(node.value))
                raise Unreachable
            case Jump():
                loop = self.loops[-1]
                (loop.exits if node.keyword == "break" else loop.repeats).append(
                    self.state.changes(loop.depth)
                )
                raise Unreachable
        return ANYTHING

    # Variables

    def holds(self, variable: Variable) -> Facts:
        """What the variable may hold here. Its kinds include UNBOUND if that may be nothing."""
        facts = self.state[variable]
        if variable.remote or (variable.scope not in self.active and facts is NOT_ASSIGNED):
            return self.summaries[variable]
        return facts

    def read(self, node: Name, whole: bool = True) -> Facts:
        if node in self.scopes.candidates:
            return self.called(node)
        if not (variable := self.scopes.variable.get(node)):
            return _library_value(node.name)
        facts = self.holds(variable)
        if not facts.kinds & ~UNBOUND:
            if facts.kinds and variable.is_parameter:  # a missing argument may be passed along
                return ANY_DATA._replace(kinds=ATOMIC)
            raise Unreachable
        if facts.extent is None or (facts.limit is None and facts.shapes == SCALAR):
            facts = _with_tokens(facts)
            if not variable.remote:
                self.state[variable] = facts
        if variable.remote and variable.mutated and whole:  # any call may change it while it is in use
            self.plan_copy(node, facts)
            return facts._replace(kinds=facts.kinds & ~UNBOUND, shares=FRESH, volatile=FRESH)
        level = LOCAL if variable.scope is self.scope and not variable.captured else FOREIGN
        volatile = max(facts.volatile, level if variable.mutated else FRESH)
        if facts.shapes == SCALAR:
            level = volatile = FRESH
        return facts._replace(
            kinds=facts.kinds & ~UNBOUND, shares=max(facts.shares, level), volatile=volatile
        )

    def called(self, node: Name) -> Facts:
        """The function that a name stands for, passing over the variables that hold none."""
        meanings, found = self.plan.meanings.setdefault(node, set()), []
        for variable in self.scopes.candidates[node]:
            facts = self.holds(variable)
            if facts.kinds & FUNCTION:
                meanings.add(variable)
                found.append(Facts(FUNCTION, SCALAR, UNIT, functions=facts.functions))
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

    def bind(self, key: object, variable: Variable, value: Facts, keeps_view: bool = False) -> None:
        """Assign, with a copy if one of the variables that would share memory is changed in place."""
        is_needed = bool((variable.mutated and value.shares) or (value.volatile and not keeps_view))
        self.plan_copy(key, value, is_needed)
        if is_needed:
            value = value._replace(shares=FRESH, volatile=FRESH)
        self.store(variable, value._replace(ascending=False) if value.ascending else value)

    def store(self, variable: Variable, value: Facts) -> None:
        self.state[variable] = value
        if variable.captured:
            self.summaries.note(variable, value._replace(kinds=value.kinds & ~UNBOUND))
        if self.is_open and variable.scope is self.scopes.top:
            self.calls.escape(value)
            self.summaries.note(variable, value if value.kinds == FUNCTION else ANY_DATA)
            self.summaries.note(
                variable, ANYTHING._replace(kinds=FUNCTION) if value.kinds & FUNCTION else ANY_DATA
            )

    def enter(self, arguments: dict[str, Facts]) -> None:
        """Start a call of the function whose scope is the current one."""
        for variable in self.scope.variables.values():
            if variable.name in arguments:
                value = arguments[variable.name]
                shares = FOREIGN if variable.mutated or value.shares else FRESH
                value = value._replace(shares=shares, volatile=value.volatile and FOREIGN)
                self.bind(variable, variable, value, keeps_view=True)
            elif isinstance(variable.inherits, Variable):
                inherited = self.holds(variable.inherits)
                volatile = FOREIGN if variable.inherits.mutated else inherited.volatile
                self.bind(variable, variable, inherited._replace(shares=FOREIGN, volatile=volatile))
            elif variable.inherits:
                self.bind(variable, variable, _library_value(variable.inherits))
            elif self.scope.parent:
                self.state[variable] = NOT_ASSIGNED

    def assign(self, node: Assign, variable: Variable) -> Facts:
        is_own, value = node.value in self.scopes.own_updates, self.evaluate(node.value)
        self.bind(node, variable, value._replace(shares=FRESH, volatile=FRESH) if is_own else value)
        self.effects += node.remote
        value = self.state[variable]
        level = FOREIGN if node.remote else LOCAL
        return value._replace(shares=max(value.shares, level), volatile=level if variable.mutated else FRESH)

    # Control

    def test(self, condition: Node) -> None:
        operators.condition(condition, self.evaluate(condition), self.plan)

    def branch(self, node: If) -> Facts:
        self.test(node.condition)
        operands = dict(self.operands)
        paths, values = [], []
        for truth, branch in ((True, node.then), (False, node.otherwise)):
            with self.state.branch():
                self.operands = operands
                if isinstance(node, Default) and truth and not self.is_possible(node.condition):
                    self.evaluate(node.then)  # for its forms alone
                self.assume(node.condition, truth)
                self.operands = {}
                values.append(self.evaluate(branch) if branch else NONE)
                paths.append(self.state.changes())
        self.state.merge(paths)
        return join_all(values)

    def is_possible(self, test: Node) -> bool:
        with self.state.branch():
            self.assume(test, True)
            return True
        return False

    def assume(self, condition: Node, truth: bool) -> None:
        """Narrow the variables by what a condition says of them."""
        node = unwrapped(condition)
        if not isinstance(node, Call) or any(isinstance(part, Assign) for part in walk(node, False)):
            return
        if is_default_case(node) and not truth and self.plan.is_plain(node):
            raise Unreachable
        if node.name == "!" or node.name == ("&&" if truth else "||"):
            for operand in node.operands:
                self.assume(operand, truth != (node.name == "!"))
        elif node.name in ("is.null", "missing") and (variable := self.narrowable(node.operands[0])):
            facts, kind = self.holds(variable), NULL if node.name == "is.null" else UNBOUND
            kinds = facts.kinds & (kind if truth else ~kind)
            if not kinds:
                raise Unreachable
            self.state[variable] = (
                (NONE if kind == NULL else NOT_ASSIGNED) if truth else facts._replace(kinds=kinds)
            )
        elif node.name in _OPPOSITE and all(operand in self.operands for operand in node.operands):
            relation = node.name if truth else _OPPOSITE[node.name]
            left, right = node.operands
            for name, other, sense in ((left, right, relation), (right, left, _MIRRORED[relation])):
                variable, bound = self.narrowable(name), self.operands[other]
                if variable and bound.only(NUMERIC) and not (self.operands[name].missing or bound.missing):
                    if (facts := self.holds(variable)).only(NUMBER | UNBOUND, SCALAR):
                        self.state[variable] = operators.refined(sense, facts, bound)

    def narrowable(self, node: Node) -> Variable | None:
        variable = self.scopes.variable.get(node) if isinstance(node, Name) else None
        return variable if variable and not variable.remote else None

    def loop(self, node: For | While) -> Facts:
        element, may_skip = self.sequence(node) if isinstance(node, For) else (NONE, False)
        for attempt in range(100):
            loop = Loop(len(self.state.layers))
            self.loops.append(loop)
            with self.state.branch():
                if isinstance(node, For):
                    self.bind(node, self.scopes.variable[node.variable], element)
                else:
                    self.test(node.condition)
                    if not (isinstance(node.condition, Constant) and node.condition.name == "TRUE"):
                        with self.state.branch():
                            self.assume(node.condition, False)
                            loop.exits.append(self.state.changes(loop.depth))
                        self.assume(node.condition, True)
                self.evaluate(node.body)
                loop.repeats.append(self.state.changes(loop.depth))
            self.loops.pop()
            if not self.state.absorb(loop.repeats, first=attempt == 0):
                self.state.merge(
                    loop.exits + (loop.repeats + [{}] * may_skip if isinstance(node, For) else [])
                )
                return NONE
        raise Exhausted

    def sequence(self, node: For) -> tuple[Facts, bool]:
        """The facts of a loop's variable, and whether the loop may run no times."""
        source, x = unwrapped(node.sequence), self.evaluate(node.sequence)
        self.plan_copy((node, Role.SEQUENCE), x, bool(x.volatile and x.kinds & LIST))
        element = element_of(x._replace(volatile=FRESH))
        is_colon, key = is_call(source, ":"), (node, Role.SEQUENCE)
        iterable = x.only(NUMBER, VECTOR) or (x.only(ATOMIC, VECTOR) and not x.missing)
        form = Form.PLAIN if iterable and not (x.volatile or is_colon) else Form.HELPER
        is_range = x.ascending and is_call(source, ":", "seq_len", "seq_along")
        is_range = is_range and (is_colon or self.plan.callees.get(source) == {getattr(source, "name", "")})
        form = self.plan.settle(key, Form.RUN if is_range else form)
        if is_colon or form is Form.RUN:
            whole = counts(x.span)._replace(native=x.span, limit=element.limit).scalar()
            element = join(whole, element) if x.fractional else whole
        if not is_colon:
            (self.integral if form is Form.RUN else self.floating).add(key)
        return element, x.length.low == 0


def _with_tokens(facts: Facts) -> Facts:
    """The facts with a token for their extent, and for a count, one for the vectors of that length."""
    if facts.extent is None:
        sides = tuple(side or object() for side in facts.sides)
        facts = facts._replace(extent=object(), sides=(sides[0], sides[1]))
    if (
        facts.limit is None
        and facts.only(NUMBER | UNBOUND, SCALAR)
        and not (facts.fractional or facts.missing)
    ):
        return facts._replace(limit=Limit(object(), 0, True))
    return facts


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
