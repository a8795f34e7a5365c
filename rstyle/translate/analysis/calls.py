"""Following calls: into the script's functions, or through the rules for the library's."""

from typing import TYPE_CHECKING

from rstyle.language.calls import DOTS, match_arguments
from rstyle.translate import library
from rstyle.translate.analysis.facts import (
    ANYTHING,
    ATOMIC,
    FOREIGN,
    FRESH,
    FUNCTION,
    LIST,
    LOCAL,
    NOT_ASSIGNED,
    NULL,
    SCALAR,
    Callee,
    Facts,
    detached,
    join_all,
)
from rstyle.translate.analysis.results import result
from rstyle.translate.analysis.results.callbacks import element_of, simplified
from rstyle.translate.analysis.results.given import Arguments, Given
from rstyle.translate.analysis.spans import ANY_LENGTH, Span
from rstyle.translate.analysis.state import Unreachable
from rstyle.translate.lowering.defaults import is_absent
from rstyle.translate.scopes import Scope
from rstyle.translate.syntax import Function, Node

if TYPE_CHECKING:
    from rstyle.translate.analysis.flow import Flow

_DEEPEST_CALL = 10
_MOST_VISITS = 200


class Calls:
    """A function that is recursive, often called or outlives its maker is summed up once for all calls."""

    def __init__(self, flow: "Flow") -> None:
        self.flow, self.plan, self.summaries = flow, flow.plan, flow.summaries
        self.visits: dict[Function, int] = {}
        self.summarised: dict[Function, None] = {}
        self.pending: list[Function] = []
        self.anything = ANYTHING._replace(volatile=FOREIGN if flow.scopes.mutates else FRESH)

    def apply(self, node: Node, function: Facts, arguments: Arguments | None) -> Facts:
        """Call a value. The arguments are None if they are not all known, as with `...`."""
        self.plan.callees.setdefault(node, set()).update(callee.target for callee in function.functions)
        self.plan.vectorized.setdefault(node, set()).update(
            callee.vectorized for callee in function.functions
        )
        self.flow.state.spend(len(function.functions) ** 2 // 8)
        results = []
        for callee in function.functions:
            with self.flow.state.branch():
                results.append(self._call(node, callee, arguments))
        if not results:
            raise Unreachable
        return join_all(results)

    def _call(self, node: Node, callee: Callee, arguments: Arguments | None) -> Facts:
        target = callee.target
        if callee.vectorized and arguments:
            elements = [(keyword, element_of(facts)) for keyword, facts in arguments]
            each = self._call(node, callee._replace(vectorized=False), elements)
            times = Span(min(facts.length.low for _, facts in arguments), ANY_LENGTH.high)
            combined = simplified(
                each, times, any(facts.labelled or not facts.only(ATOMIC) for _, facts in arguments)
            )
            return combined._replace(shapes=combined.shapes | each.shapes | SCALAR, labelled=True)
        if isinstance(target, str):
            self.flow.effects += library.has_effects(target)
            if arguments is not None:
                return self._library(node, target, arguments)
        elif target and arguments is not None and (bound := self._bind(target, arguments)) is not None:
            return self._user(target, bound, callee.detached)
        else:
            self.flow.effects += 1
            self.escape(Facts(functions=frozenset([callee])))
        for _, facts in arguments or []:
            self.escape(facts)
        return self.anything

    def _library(self, node: Node, name: str, arguments: Arguments) -> Facts:
        function = library.signature(name)
        followed: list[Facts] = []

        def invoke(callback: Facts, values: Arguments) -> Facts:
            followed.append(callback)
            try:
                each = self.apply(_callbacks_of(node), callback, values)
            except Unreachable:  # it may be called no times at all
                each = Facts()
            self.escape(each)
            return each

        try:
            taken = library.match(function, [keyword for keyword, _ in arguments]) if function else []
        except TypeError:
            taken = []
        found = self.anything
        if function and len(taken) == len(arguments):
            named = dict(zip(taken, (facts for _, facts in arguments), strict=True))
            extra = [
                argument for parameter, argument in zip(taken, arguments, strict=True) if parameter == DOTS
            ]
            ordered = {name: named[name] for name in function.parameters if name in named and name != DOTS}
            if ordered.keys() >= set(function.required):
                found = result(Given(name, ordered, extra, invoke))
        for _, facts in arguments if found.kinds != FUNCTION else []:
            if not any(facts is callback for callback in followed):
                self.hand_over(node, facts)
        return found

    def hand_over(self, node: Node, value: Facts) -> None:
        """Allow for a function being passed to a call that is not followed."""
        if value.functions:
            targets = self.plan.callees.setdefault(_callbacks_of(node), set())
            targets.update(callee.target for callee in value.functions)
            self.flow.effects += 1
            self.escape(value)

    def _bind(self, function: Function, arguments: Arguments) -> dict[str, Facts] | None:
        try:
            taken = match_arguments(function.names, [keyword for keyword, _ in arguments])
        except TypeError:
            return None
        for parameter, (_, facts) in zip(taken, arguments, strict=True):
            if parameter == DOTS:
                self.escape(facts)
        bound = {
            parameter: facts
            for parameter, (_, facts) in zip(taken, arguments, strict=True)
            if parameter != DOTS
        }
        for name, default, _ in function.parameters:
            optional = is_absent(default)
            self.plan.passes_null |= optional and bool(bound.get(str(name), NOT_ASSIGNED).kinds & NULL)
            if name != DOTS and name not in bound:
                bound[str(name)] = (
                    self.flow.evaluate(default)._replace(shares=FOREIGN)
                    if default and not optional
                    else NOT_ASSIGNED
                )
                self.plan.omitted.add((function, str(name)))
                self.plan.passes_null |= not default  # using it must fail, and None would pass for NULL
        return bound

    def _user(self, function: Function, bound: dict[str, Facts], is_detached: bool) -> Facts:
        scope, active = self.flow.scopes.of[function], self.flow.active
        self.visits[function] = self.visits.get(function, 0) + 1
        orphan = scope.depth > 1 and (is_detached or scope.parent not in active)
        if not (
            orphan or scope in active or len(active) > _DEEPEST_CALL or self.visits[function] > _MOST_VISITS
        ):
            return self._run(function, scope, bound)
        self.flow.effects += 1
        self._summarise(function, bound)
        if not (found := self.summaries[function]).kinds:
            raise Unreachable
        return found

    def _run(self, function: Function, scope: Scope, bound: dict[str, Facts]) -> Facts:
        flow = self.flow
        outside = flow.scope, flow.returned, flow.loops
        flow.scope, flow.returned, flow.loops = scope, [], []
        flow.active.add(scope)
        with flow.state.branch():
            flow.enter(bound)
            flow.returned.append(flow.evaluate(function.body))
        found = join_all(flow.returned)
        flow.active.remove(scope)
        flow.scope, flow.returned, flow.loops = outside
        if not found.kinds:
            raise Unreachable
        if scope.remotely_assigned or found.kinds & (FUNCTION | LIST):
            for name, facts in bound.items():  # a closure may keep the argument while the caller changes it
                if facts.volatile and scope.variables[name].captured:
                    flow.plan_copy(scope.variables[name], facts)
        if found.functions or scope.remotely_assigned or any(facts.functions for _, facts in found.fields):
            self.plan.closures.add(function)
        if found.functions:
            found = detached(found)
        return found._replace(
            shares=FRESH if found.shares == LOCAL else found.shares,
            volatile=FRESH if found.volatile == LOCAL else found.volatile,
        )

    def _summarise(self, function: Function, bound: dict[str, Facts]) -> None:
        for name, facts in bound.items():
            self.summaries.note((function, name), facts)
        if function not in self.summarised:
            self.summarised[function] = None
            self.pending.append(function)

    def escape(self, value: Facts) -> None:
        """Allow for a function being called with anything."""
        for callee in value.functions:
            if isinstance(callee.target, Function) and callee.target not in self.plan.escaped:
                self.plan.escaped.add(callee.target)
                self.plan.passes_null |= any(is_absent(default) for _, default, _ in callee.target.parameters)
                self._open_to_all(callee.target)

    def _open_to_all(self, function: Function) -> None:
        anything = join_all([self.anything, NOT_ASSIGNED])
        self._summarise(function, {name: anything for name in function.names if name != DOTS})
        for _, default, _ in function.parameters:
            with self.flow.state.branch():
                if default:
                    self.flow.evaluate(default)

    def finish(self) -> None:
        """Go through the functions that were summed up, and those that nothing calls."""
        self.flow.active.clear()
        for unseen, _ in [(None, None), *self.flow.scopes.of.items()]:
            if unseen and unseen not in self.visits and unseen not in self.summarised:
                self._open_to_all(unseen)
            while self.pending:
                function = self.pending.pop()
                bound = {name: self.summaries[function, name] for name in function.names if name != DOTS}
                with self.flow.state.branch():
                    found = self._run(function, self.flow.scopes.of[function], bound)
                    self.summaries.note(function, found._replace(shares=found.shares and FOREIGN))
        for function in list(self.plan.escaped):
            self.escape(self.summaries[function])
        if self.pending:
            self.finish()


def _callbacks_of(node: Node) -> Node:
    """The key under which the plan lists the functions that are passed to a call."""
    return getattr(node, "function", node)
