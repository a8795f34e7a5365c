"""Abstract interpretation (Cousot and Cousot 1977): run the script on facts instead of values."""

import math
from dataclasses import dataclass, field

from rstyle.language.syntax import (
    Assign,
    Block,
    Call,
    Constant,
    For,
    Function,
    Guarded,
    If,
    Jump,
    Name,
    Node,
    Number,
    Return,
    Text,
    While,
    is_endless,
    unwrapped,
    walk,
)
from rstyle.translate import library
from rstyle.translate.analysis import operators
from rstyle.translate.analysis.calls import OPERAND, Calls, element_of
from rstyle.translate.analysis.conditions import assume
from rstyle.translate.analysis.expressions import evaluate_call
from rstyle.translate.analysis.facts import (
    ANYTHING,
    ATOMIC,
    DOUBLE,
    FOREIGN,
    FRESH,
    INTEGER,
    LIST,
    LOCAL,
    LOGICAL,
    NONE,
    TEXT,
    VECTOR,
    Callee,
    Facts,
    count,
    doubles,
    function,
    join,
    join_all,
    literal,
    without_sizes,
)
from rstyle.translate.analysis.plan import Form, Plan, Use
from rstyle.translate.analysis.spans import EMPTY, exactly
from rstyle.translate.analysis.state import Changes, Exhausted, Summaries, Unreachable
from rstyle.translate.scopes import Scopes, Variable

_MOST_PASSES = 12
_MOST_ROUNDS = 100
_MISSING = {"NA": LOGICAL, "NA_integer_": INTEGER, "NA_real_": DOUBLE, "NaN": DOUBLE, "NA_character_": TEXT}
_CONSTANTS = {
    **{name: Facts(kind, span=EMPTY, missing=True).scalar() for name, kind in _MISSING.items()},
    "TRUE": literal(True),
    "FALSE": literal(False),
    "NULL": NONE,
    "Inf": doubles(exactly(math.inf), False, False).scalar(),
}


def analyse(script: Block, scopes: Scopes, is_open: bool) -> Plan:
    """The plan for a script. An open one is a notebook cell, whose variables later cells may change.

    The work is bounded by the script's size. Past that bound the plan is empty: helpers throughout.
    """
    nodes = list(walk(script))
    asks_types = any(isinstance(node, Name) and library.traits(node.name).asks_type for node in nodes)
    if library.HAS_METHODS.get() or any(isinstance(node, Name) and node.name == "inherits" for node in nodes):
        classes = {node.method[1] for node in nodes if isinstance(node, Function) and node.method}
        classes.update(node.value for node in nodes if isinstance(node, Text))
        asks_types |= not classes.isdisjoint(("integer", "double", "numeric"))
    try:
        flow = _settled(script, scopes, Plan(asks_types), 500_000 + 16 * len(nodes), is_open)
        # That shows which parameters are operands and nothing more. With those converted, start afresh.
        operands = set() if asks_types else flow.operands - flow.kept
        if operands:
            flow = _settled(script, scopes, Plan(asks_types, operands), flow.state.fuel, is_open)
    except Exhausted:
        return Plan(asks_types)
    return flow.plan


def _settled(script: Block, scopes: Scopes, start: Plan, fuel: int, is_open: bool) -> "Flow":
    """Go over the script until no summary changes after it was used."""
    summaries = Summaries()
    for variable in scopes.top.variables.values() if is_open else []:
        summaries.note(variable, ANYTHING)
    for _ in range(_MOST_PASSES):
        flow = Flow(scopes, summaries, Plan(start.asks_types, start.operands), fuel, is_open)
        summaries.is_stale = False
        flow.run(script)
        if not summaries.is_stale:
            return flow
        fuel = flow.state.fuel
    raise Exhausted


@dataclass
class Loop:
    depth: int
    exits: list[Changes] = field(default_factory=list)
    repeats: list[Changes] = field(default_factory=list)


class Flow(Calls):
    """One pass over the script."""

    def __init__(self, scopes: Scopes, summaries: Summaries, plan: Plan, fuel: int, is_open: bool) -> None:
        super().__init__(scopes, summaries, plan, fuel)
        self.is_open = is_open
        self.loops: list[Loop] = []

    def run(self, script: Block) -> None:
        with self.state.branch():
            self.enter({name: ANYTHING for name, each in self.scope.variables.items() if each.is_parameter})
            self.evaluate(script)
        self.finish()

    def evaluate(self, node: Node, use: Use = Use.KEPT) -> Facts:
        self.state.spend(1)
        self.plan.uses[node] = use
        if use in (Use.KEPT, Use.POOLED):
            self.keep(node)
        self.plan.facts[node] = facts = self.typed(node, self._value(node, use), use)
        return facts

    def _value(self, node: Node, use: Use) -> Facts:
        match node:
            case Name():
                return self.read(node)
            case Call():
                return evaluate_call(node, use, self)
            case Number():
                return count(exactly(node.value)) if node.is_integer else literal(node.value)
            case Assign(target=Name() as target):
                return self._assign(node, self.scopes.variable[target])
            case Text():
                return Facts(TEXT).scalar()
            case Constant():
                return _CONSTANTS.get(node.name, ANYTHING)
            case Block():
                for statement in node.statements[:-1]:
                    self.evaluate(statement)
                    self._as_operand(statement)
                return self.evaluate(node.statements[-1]) if node.statements else NONE
            case Guarded():
                return self._guarded(node)
            case Function():
                self.plan.escaped.update([node] if node.method else [])
                return function(Callee(node))
            case If():
                return self._branch(node)
            case For() | While():
                return self._loop(node)
            case Return():
                self.returned.append(self.evaluate(node.value))
                raise Unreachable
            case Jump():
                loop = self.loops[-1]
                paths = loop.exits if node.keyword == "break" else loop.repeats
                paths.append(self.state.changes(loop.depth))
                raise Unreachable
        return ANYTHING

    def _assign(self, node: Assign, variable: Variable) -> Facts:
        is_own, value = node.value in self.scopes.own_updates, self.evaluate(node.value)
        self.bind(node, variable, value._replace(shares=FRESH, volatile=FRESH) if is_own else value)
        self.effects += node.remote
        if self.is_open and variable.scope is self.scopes.top:
            self.escape(value)
        value, level = self.state[variable], FOREIGN if variable.captured else LOCAL
        return value._replace(shares=max(value.shares, level), volatile=level if variable.mutated else FRESH)

    def _as_operand(self, node: Node) -> None:
        """Treat a local variable that is assigned once, and may hold anything, as a parameter is treated."""
        variable = self.steady(node.target) if isinstance(node, Assign) else None
        if not variable or self.scope is self.scopes.top or variable.is_parameter or variable.captured:
            return
        if variable.assignments == 1 and not variable.inherits and not variable.mutated:
            facts = self.state[variable]
            if variable in self.plan.operands:
                self.state[variable] = OPERAND._replace(shares=facts.shares, volatile=facts.volatile)
            elif facts.kinds == ANYTHING.kinds:
                self.state[variable] = facts._replace(is_argument=True)

    def _branch(self, node: If) -> Facts:
        self.evaluate(node.condition, Use.TESTED)
        paths, values = [], []
        for truth, branch in ((True, node.then), (False, node.otherwise)):
            with self.state.branch():
                assume(node.condition, truth, self)
                values.append(self.evaluate(branch) if branch else NONE)
                paths.append(self.state.changes())
        self.state.merge(paths)
        return join_all(values)

    def _guarded(self, node: Guarded) -> Facts:
        if node.manager:
            self.evaluate(node.manager)
        paths, values = [], []
        for branch in node.branches:
            with self.state.branch():
                self._interrupt([] if branch is node.body else [node.body])
                values.append(self.evaluate(branch))
                paths.append(self.state.changes())
        if node.cleanup:
            with self.state.branch():
                self._interrupt(node.branches)
                self.evaluate(node.cleanup)
        self.state.merge(paths)
        self._interrupt([node.cleanup] if node.cleanup else [])
        return join_all(values)

    def _interrupt(self, code: list[Node]) -> None:
        """Allow for this code, which has been evaluated, having run as far as any of its assignments."""
        for node in (part for each in code for part in walk(each, into_functions=False)):
            target = (
                node.target if isinstance(node, Assign) else node.variable if isinstance(node, For) else None
            )
            if isinstance(target, Name):
                variable = self.scopes.variable[target]
                value = self.plan.of(node) if isinstance(node, Assign) else ANYTHING
                self.state[variable] = join(self.state[variable], without_sizes(value))

    def _loop(self, node: For | While) -> Facts:
        skipped: list[Changes] = []
        if isinstance(node, For):
            variable, element = self.scopes.variable[node.variable], self._sequence(node)
            if self.plan.of(node.sequence).length.span.low == 0:
                with self.state.branch():
                    if variable.outlasts_loop:  # a loop over nothing sets its variable to NULL
                        self.bind(node, variable, NONE)
                    skipped = [self.state.changes()]
        for attempt in range(_MOST_ROUNDS):
            self.loops.append(loop := Loop(len(self.state.layers)))
            with self.state.branch():
                if isinstance(node, For):
                    self.bind(node, variable, element)
                else:
                    self._go_on_while(node, loop)
                self.evaluate(node.body)
                loop.repeats.append(self.state.changes(loop.depth))
            self.loops.pop()
            if not self.state.absorb(loop.repeats, first=attempt == 0):
                self.state.merge(loop.exits + (loop.repeats + skipped if isinstance(node, For) else []))
                return NONE
        raise Exhausted

    def _go_on_while(self, node: While, loop: Loop) -> None:
        self.evaluate(node.condition, Use.TESTED)
        if not is_endless(node):
            with self.state.branch():
                assume(node.condition, False, self)
                loop.exits.append(self.state.changes(loop.depth))
            assume(node.condition, True, self)

    def _sequence(self, node: For) -> Facts:
        """Plan what a loop runs over, and give the facts of its variable."""
        source, x, plan = unwrapped(node.sequence), self.evaluate(node.sequence).in_general(), self.plan
        self.plan_copy((node, "sequence"), x, bool(x.volatile and x.kinds & LIST))
        element = element_of(x._replace(volatile=FRESH))
        plan.allow(node, x.only(ATOMIC, VECTOR) and not x.volatile)
        if plan.asks_types or not isinstance(source, Call):  # the ints of a `range` count as doubles
            return element
        counter = count(x.span)._replace(limit=element.limit)
        if source.name == ":":
            plan.forms[node] = Form.RANGE if operators.rises(*map(plan.of, source.operands)) else Form.HELPER
            return join(counter, element) if x.fractional else counter
        if (
            source.name in ("seq_len", "seq_along")
            and plan.callees.get(source) == {source.name}
            and source.operands
        ):
            n = plan.of(source.operands[0])
            if source.name == "seq_along" or (n.is_whole and n.span.low >= 0):
                plan.forms[node] = Form.RANGE
                return counter
        return element
