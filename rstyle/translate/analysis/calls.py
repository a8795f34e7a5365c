"""Following calls.

A function that has a name is analysed once, for any arguments, since Python code may call it with anything.
Only one that is written inside a library call, as in `sapply(1:9, function(k) k^2)`, is fitted to its caller.
"""

from rstyle.language.calls import DOTS, match_arguments
from rstyle.language.syntax import Call, Function, Node
from rstyle.translate import library
from rstyle.translate.analysis.facts import (
    ANYTHING,
    ARRAY,
    ATOMIC,
    CLASSED,
    FLAT,
    FOREIGN,
    FRESH,
    FUNCTION,
    LIST,
    LOCAL,
    NOT_ASSIGNED,
    NUMPY_FLOAT,
    SCALAR,
    SOME,
    UNBOUND,
    Callee,
    Facts,
    doubles,
    join_all,
    pool,
)
from rstyle.translate.analysis.given import Arguments, Given
from rstyle.translate.analysis.plan import Plan, Use
from rstyle.translate.analysis.results import result
from rstyle.translate.analysis.spans import Span
from rstyle.translate.analysis.state import Summaries, Unreachable
from rstyle.translate.analysis.variables import Variables
from rstyle.translate.lowering.defaults import is_absent
from rstyle.translate.scopes import Scopes
from rstyle.values.traits import FINITE

_DEEPEST_CALL = 20
_FINITE = doubles(Span(*FINITE), missing=False)
OPERAND = _FINITE._replace(holders=NUMPY_FLOAT | ARRAY | CLASSED, named=True, only_if_scalar=True)
"""What `r_operands` makes of any argument."""


def element_of(x: Facts) -> Facts:
    """What a loop over x, or `sapply`, takes at a time."""
    x = x.in_general()
    if not x.only(ATOMIC):
        return ANYTHING._replace(volatile=x.volatile)
    element = x.elements().scalar()._replace(limit=x.limit if x.limit and not x.limit.exact else None)
    return element._replace(
        holders=element.holders | x.holders & SCALAR, native=element.native.join(x.native)
    )


class Calls(Variables):
    def __init__(self, scopes: Scopes, summaries: Summaries, plan: Plan, fuel: int) -> None:
        super().__init__(scopes, summaries, plan, fuel)
        self.returned: list[Facts] = []
        self.effects = 0
        """Goes up at whatever draws, prints, stops or assigns with `<<-`."""
        self.summarised: set[Function] = set()
        self.fitted: set[Function] = set()
        self.depth = 0

    def evaluate(self, node: Node, use: Use = Use.KEPT) -> Facts:
        raise NotImplementedError

    def apply(self, key: Node, called: Facts, arguments: Arguments | None, node: Call) -> Facts:
        """Call a value. The arguments are None if they are not all known, as with `...`."""
        self.plan.callees.setdefault(key, set()).update(callee.target for callee in called.functions)
        self.plan.vectorized.setdefault(key, set()).update(callee.vectorized for callee in called.functions)
        self.state.spend(len(called.functions) ** 2 // 8)
        results = []
        for callee in called.functions:
            with self.state.branch():
                results.append(self._call(callee, arguments, node, is_callback=key is not node))
        if not results:
            raise Unreachable
        return join_all(results)

    def _call(self, callee: Callee, arguments: Arguments | None, node: Call, is_callback: bool) -> Facts:
        target = callee.target
        if isinstance(target, str):
            self.effects += library.has_effects(target, node)
            found = self._library(target, arguments, node) if arguments is not None else None
            if found and not callee.vectorized:
                return found
        for _, facts in arguments or []:
            self.escape(facts)
        volatile = (
            max((x.volatile for _, x in arguments), default=FRESH) if arguments is not None else FOREIGN
        )
        if not isinstance(target, Function):
            self.effects += target is None
            return ANYTHING._replace(volatile=FOREIGN if target is None else volatile)
        bound = self._bound(target, arguments)
        if bound is not None and is_callback and target in node.operands:
            self.fitted.add(target)
            found = self._run(
                target, {name: facts or self._default(target, name) for name, facts in bound.items()}
            )
        else:
            found = self._summary(target)
        if callee.vectorized:
            return ANYTHING._replace(volatile=volatile)
        return found._replace(volatile=max(found.volatile, volatile)) if found.shares else found

    def _library(self, name: str, arguments: Arguments, node: Call) -> Facts | None:
        """None if the arguments do not fit."""
        function = library.signature(name)
        try:
            taken = library.match(function, [keyword for keyword, _ in arguments]) if function else []
        except TypeError:
            return None
        if not function or not set(taken) >= set(function.required):
            return None
        pairs = list(zip(taken, arguments, strict=True))
        named = {parameter: facts for parameter, (_, facts) in pairs if parameter != DOTS}
        ordered = {name: named[name] for name in function.parameters if name in named}
        given = Given(function.traits, ordered, [each for name, each in pairs if name == DOTS], function.data)
        returned = []
        for parameter, (_, facts) in pairs:
            if parameter in function.traits.calls and facts.functions:
                returned.append(self._call_back(facts, function.traits.calls[parameter], given, node))
            elif function.traits.shape != "vectorised" or len(pairs) > 1:
                self.hand_over(node, facts, may_call=not function.traits.labels)
        given.returned = join_all(returned) if any(x.holders for x in returned) else ANYTHING
        return result(given)

    def _call_back(self, callback: Facts, words: str, given: Given, node: Call) -> Facts:
        """Follow a library function's calls of the function that it was passed."""
        data, parts = given.first, pool(given.data)._replace(shares=FOREIGN)
        point = _FINITE._replace(missing=True).shaped_like(
            data._replace(holders=data.holders & ARRAY | ARRAY)
        )
        meanings = {
            "element": element_of(data),
            "part": parts.array() if parts.only(ATOMIC) else ANYTHING,
            "number": _FINITE.scalar()._replace(holders=NUMPY_FLOAT),
            "vector": doubles().vector(SOME),
            "point": point.vector(data.length, data.named) if not data.holders & ~FLAT else point,
        }
        own: Arguments = [(None, meanings.get(word, ANYTHING)) for word in words.split()]
        handed_on = [] if given.traits.graphical else given.extra
        try:
            found = self.apply(node.function, callback, None if words == DOTS else own + handed_on, node)
        except Unreachable:  # it may be called no times at all
            return Facts()
        self.escape(found)
        return found

    def hand_over(self, node: Call, value: Facts, may_call: bool = True) -> None:
        """Allow for a function being passed to a call that is not followed."""
        if value.functions and may_call and value.kinds == FUNCTION:
            self.plan.callees.setdefault(node.function, set()).update(each.target for each in value.functions)
            self.effects += 1
        self.escape(value)

    def escape(self, value: Facts) -> None:
        self.plan.escaped.update(each.target for each in value.functions if isinstance(each.target, Function))

    def _bound(self, function: Function, arguments: Arguments | None) -> dict[str, Facts | None] | None:
        """The argument for each parameter, if the call is known and fits."""
        try:
            taken = match_arguments(function.names, [keyword for keyword, _ in arguments or []])
        except TypeError:
            return None
        if arguments is None:
            return None
        given = dict(zip(taken, (facts for _, facts in arguments), strict=True))
        self.plan.omitted.update((function, name) for name in function.names if name not in given)
        return {name: given.get(name) for name in function.names if name != DOTS}

    def _default(self, function: Function, name: str) -> Facts:
        default = function.parameters[function.names.index(name)].value
        try:
            return self.evaluate(default) if default and not is_absent(default) else NOT_ASSIGNED
        except Unreachable:  # it always stops
            return NOT_ASSIGNED

    def _summary(self, function: Function) -> Facts:
        """What the function returns for any arguments. In a recursion, that is what is known so far."""
        if function not in self.summarised:
            if self.depth > _DEEPEST_CALL:
                self.effects += 1
                return ANYTHING._replace(volatile=FOREIGN)
            self.summarise(function)
        self.effects += self.summaries.is_marked((function, "effects"))
        if not (found := self.summaries[function]).holders:
            raise Unreachable
        return found

    def summarise(self, function: Function) -> None:
        self.summarised.add(function)
        outside = self.state.layers, self.active, self.effects
        self.state.layers, self.active = [{}], set()
        arguments = {}
        for name, variable in self.scopes.of[function].variables.items():
            if variable.is_parameter and name != DOTS:
                self._default(function, name)
                facts = OPERAND if variable in self.plan.operands else ANYTHING
                arguments[name] = facts._replace(kinds=facts.kinds | UNBOUND, is_argument=True)
        with self.state.branch():
            self.summaries.note(function, self._run(function, arguments))
        if self.effects > outside[-1]:
            self.summaries.mark((function, "effects"))
        self.state.layers, self.active, self.effects = outside

    def _run(self, function: Function, arguments: dict[str, Facts]) -> Facts:
        scope, outside = self.scopes.of[function], (self.scope, self.returned)
        self.scope, self.returned, self.depth = scope, [], self.depth + 1
        self.active.add(scope)
        with self.state.branch():
            self.enter(arguments)
            self.returned.append(self.evaluate(function.body))
        found = join_all(self.returned)
        self.active.remove(scope)
        (self.scope, self.returned), self.depth = outside, self.depth - 1
        if not found.holders:
            raise Unreachable
        has_inner = any(variable.captured for variable in scope.variables.values())
        if has_inner and (found.kinds & (FUNCTION | LIST) or scope.remotely_assigned):
            self.summaries.mark(scope)
        if found.functions or scope.remotely_assigned or any(facts.functions for _, facts in found.fields):
            self.plan.closures.add(function)
        return found._replace(
            shares=FRESH if found.shares == LOCAL else found.shares,
            volatile=FRESH if found.volatile == LOCAL else found.volatile,
        )

    def finish(self) -> None:
        """Go through the functions that no call has led to."""
        for function in self.scopes.of:
            if function not in self.summarised and (
                function not in self.fitted or function in self.plan.escaped
            ):
                self.summarise(function)
        pending = list(self.plan.escaped)
        while pending:  # what such a function returns is lost sight of too
            targets = {callee.target for callee in self.summaries[pending.pop()].functions}
            pending += [each for each in targets - self.plan.escaped if isinstance(each, Function)]
            self.plan.escaped.update(pending)
