"""Abstract interpretation (Cousot and Cousot 1977): run the script on facts instead of values."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field

from rstyle.translate.analysis import operators
from rstyle.translate.analysis.calls import Calls
from rstyle.translate.analysis.conditions import assume
from rstyle.translate.analysis.expressions import evaluate_call
from rstyle.translate.analysis.facts import (
    ANY_DATA,
    ANYTHING,
    ATOMIC,
    FOREIGN,
    FRESH,
    LIST,
    LOCAL,
    NONE,
    NUMBER,
    TEXT,
    VECTOR,
    Callee,
    Facts,
    counts,
    doubles,
    function,
    join,
    join_all,
    literal,
)
from rstyle.translate.analysis.plan import Form, Plan, Role
from rstyle.translate.analysis.results.callbacks import element_of
from rstyle.translate.analysis.spans import EMPTY, exactly
from rstyle.translate.analysis.state import Changes, Exhausted, Summaries, Unreachable
from rstyle.translate.analysis.variables import Variables
from rstyle.translate.scopes import Scopes, Variable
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
    is_endless,
    unwrapped,
    walk,
)

_MOST_PASSES = 12
_MOST_ROUNDS = 100
_CONSTANTS = {
    "NA": doubles(EMPTY, fractional=False).scalar(),
    # An empty span marks the logical NA.
    **dict.fromkeys(["NA_real_", "NA_integer_", "NaN"], doubles(exactly(1), fractional=False).scalar()),
    "TRUE": literal(True),
    "FALSE": literal(False),
    "NULL": NONE,
    "Inf": doubles(exactly(math.inf), False, False).scalar(),
}


def analyse(script: Block, scopes: Scopes, is_open: bool) -> Plan:
    """The plan for a script. An open one is a notebook cell, whose definitions later cells may use.

    The work is bounded by the script's size. Past that bound the plan is empty: helpers throughout.
    """
    summaries, settled = Summaries(), dict[Hashable, Form]()
    for variable in scopes.top.variables.values() if is_open else []:
        summaries.note(variable, ANYTHING)
    fuel = 500_000 + 8 * sum(1 for _ in walk(script))
    for _ in range(_MOST_PASSES):
        flow = Flow(scopes, summaries, Plan(dict(settled), passes_null=is_open), fuel, is_open)
        summaries.is_stale = False
        try:
            flow.run(script)
        except Exhausted:
            break
        if not summaries.is_stale and flow.integral.isdisjoint(flow.floating):
            return flow.plan
        # Where a form that gives integers was given up midway, what followed from those integers is void.
        settled |= {key: flow.plan.form(key) for key in flow.integral & flow.floating}
        fuel = flow.state.fuel
    return Plan()


@dataclass
class Loop:
    depth: int
    exits: list[Changes] = field(default_factory=list)
    repeats: list[Changes] = field(default_factory=list)


class Flow(Variables):
    """One pass over the script."""

    def __init__(self, scopes: Scopes, summaries: Summaries, plan: Plan, fuel: int, is_open: bool) -> None:
        super().__init__(scopes, summaries, plan, fuel)
        self.is_open = is_open
        self.calls = Calls(self)
        self.returned: list[Facts] = []
        self.loops: list[Loop] = []
        self.effects = 0
        """Goes up at whatever draws, prints, stops or assigns with `<<-`."""
        self.compared: dict[Node, Facts] = {}
        self.integral: set[Hashable] = set()
        self.floating: set[Hashable] = set()
        """The operations that were taken to give integers, and those that were not."""

    def run(self, script: Block) -> None:
        with self.state.branch():
            self.enter({name: ANYTHING for name, each in self.scope.variables.items() if each.is_parameter})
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
                return self._assign(node, self.scopes.variable[target])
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
            self.calls.escape(value)
        value, level = self.state[variable], FOREIGN if variable.captured else LOCAL
        return value._replace(shares=max(value.shares, level), volatile=level if variable.mutated else FRESH)

    def _test(self, condition: Node) -> dict[Node, Facts]:
        compared = self.compared = {}
        operators.condition(condition, self.evaluate(condition), self.plan)
        self.compared = {}
        return compared

    def _branch(self, node: If) -> Facts:
        compared, paths, values = self._test(node.condition), [], []
        if isinstance(node, Default):  # it has its forms even if no call leaves the argument out
            with self.state.branch():
                self.evaluate(node.then)
        for truth, branch in ((True, node.then), (False, node.otherwise)):
            with self.state.branch():
                assume(node.condition, truth, compared, self)
                values.append(self.evaluate(branch) if branch else NONE)
                paths.append(self.state.changes())
        self.state.merge(paths)
        return join_all(values)

    def _loop(self, node: For | While) -> Facts:
        element, may_skip = self._sequence(node) if isinstance(node, For) else (NONE, False)
        for attempt in range(_MOST_ROUNDS):
            self.loops.append(loop := Loop(len(self.state.layers)))
            with self.state.branch():
                if isinstance(node, For):
                    self.bind(node, self.scopes.variable[node.variable], element)
                else:
                    self._go_on_while(node, loop)
                self.evaluate(node.body)
                loop.repeats.append(self.state.changes(loop.depth))
            self.loops.pop()
            if not self.state.absorb(loop.repeats, first=attempt == 0):
                finished = [*loop.repeats, *([{}] if may_skip else [])] if isinstance(node, For) else []
                self.state.merge(loop.exits + finished)
                return NONE
        raise Exhausted

    def _go_on_while(self, node: While, loop: Loop) -> None:
        compared = self._test(node.condition)
        if not is_endless(node):
            with self.state.branch():
                assume(node.condition, False, compared, self)
                loop.exits.append(self.state.changes(loop.depth))
            assume(node.condition, True, compared, self)

    def _sequence(self, node: For) -> tuple[Facts, bool]:
        """The facts of a loop's variable, and whether the loop may run no times."""
        source, x, key = unwrapped(node.sequence), self.evaluate(node.sequence), (node, Role.SEQUENCE)
        self.plan_copy(key, x, bool(x.volatile and x.kinds & LIST))
        element, is_colon = element_of(x._replace(volatile=FRESH)), is_call(source, ":")
        is_counter = self.plan.callees.get(source) in ({"seq_len"}, {"seq_along"})
        iterable = x.only(NUMBER, VECTOR) or (x.only(ATOMIC, VECTOR) and not x.missing)
        form = Form.PLAIN if iterable and not (x.volatile or is_colon) else Form.HELPER
        if x.ascending and (is_colon or (is_counter and is_call(source, "seq_len", "seq_along"))):
            form = Form.RUN
        if self.plan.settle(key, form) is Form.RUN or is_colon:
            whole = counts(x.span)._replace(native=x.span, limit=element.limit).scalar()
            element = join(whole, element) if x.fractional else whole
        if not is_colon:
            (self.integral if self.plan.form(key) is Form.RUN else self.floating).add(key)
        return element, x.length.low == 0
