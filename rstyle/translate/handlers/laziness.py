"""R evaluates an argument when the function first uses it; Python does so at the call.

That shows only if the argument draws random numbers, or reads what has changed by then. For such an
argument the function is followed up to that use. If anything can come between, the argument is passed
unevaluated, or failing that the call is refused.
"""

from collections.abc import Callable
from typing import NamedTuple

from rstyle.language.calls import DOTS, match_arguments
from rstyle.language.problems import Refusal
from rstyle.language.syntax import (
    Assign,
    Call,
    Default,
    For,
    Function,
    Guarded,
    If,
    Jump,
    Name,
    Node,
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
from rstyle.translate.handlers.arguments import Passed
from rstyle.translate.handlers.context import Context
from rstyle.translate.lowering.guarded_arguments import must_wait
from rstyle.translate.scopes import Variable

_MOST_STEPS = 5000
_DEEPEST_CALL = 8
_FORCE = "begin the function with force() of it"
Used = tuple[Variable, ...]


class _Interrupted(Exception):
    """Something may happen before the use that is awaited."""


class _Promise(NamedTuple):
    value: Node
    promises: dict[Variable, list["_Promise"]]


class _Follower:
    """Finds the order in which variables are sure to be first read. None stands for a path that has ended."""

    def __init__(self, context: Context, awaited: set[Variable], interrupts: Callable[[Node], bool]) -> None:
        self.context, self.awaited, self.interrupts = context, awaited, interrupts
        self.steps = self.depth = 0
        self.returned: list[Used | None] = []
        self.jumped: list[Used | None] = []
        self.promises: dict[Variable, list[_Promise]] = {}

    def body(self, nodes: list[Node], used: Used | None) -> Used | None:
        outside, self.returned = self.returned, []
        used = self.common([self.each(nodes, used), *self.returned])
        self.returned = outside
        return used

    def each(self, nodes: list[Node], used: Used | None) -> Used | None:
        for node in nodes:
            used = self.follow(node, used)
        return used

    def common(self, paths: list[Used | None]) -> Used | None:
        onward = {path for path in paths if path is not None}
        if len(onward) > 1 and len(self.awaited) > 1:
            raise _Interrupted
        return min(onward, key=len, default=None)

    def follow(self, node: Node, used: Used | None) -> Used | None:
        if used is None or len(used) == len(self.awaited):
            return used
        self.steps += 1
        if self.steps > _MOST_STEPS:
            raise _Interrupted
        match node:
            case Name():
                return self.read(node, used)
            case Function():
                return used
            case Call():
                used = self.call(node, used)
            case If():
                used = self.follow(node.condition, used)
                return self.common(
                    [
                        self.follow(node.then, used),
                        self.each([node.otherwise] if node.otherwise else [], used),
                    ]
                )
            case For() | While():
                used = self.follow(children(node)[0], used)
                runs = is_call(unwrapped(node.sequence), ":") if isinstance(node, For) else is_endless(node)
                outside, self.jumped = self.jumped, []
                ends = [self.follow(node.body, used), *self.jumped]
                self.jumped = outside
                return self.common(ends if runs else [used, *ends])
            case Guarded(clauses=[_, *_]):  # its body may be left at any point
                raise _Interrupted
            case Jump():
                self.jumped.append(used)
                return None
            case Return():
                self.returned.append(self.follow(node.value, used))
                return None
            case Assign(target=Name() as target):
                used = self.follow(node.value, used)
                variable = self.context.scopes.variable[target]
                if used is not None and variable in self.awaited - set(used) and self.interrupts(target):
                    raise _Interrupted
            case _:
                used = self.each(children(node), used)
        if used is not None and len(used) < len(self.awaited) and self.interrupts(node):
            raise _Interrupted
        return used

    def read(self, node: Name, used: Used | None) -> Used | None:
        scopes, inside = self.context.scopes, self.promises
        for variable in scopes.candidates.get(node, [scopes.variable.get(node)])[:1]:
            if variable in inside:
                for promise in inside[variable]:
                    self.promises = promise.promises
                    used = self.follow(promise.value, used)
                self.promises = inside
            elif variable in self.awaited and used is not None and variable not in used:
                used = (*used, variable)
        return used

    def call(self, node: Call, used: Used | None) -> Used | None:
        if node.name == "missing":
            return used
        if node.name in ("&&", "||") or library.traits(node.name).skips:
            used = self.each(node.operands[:1], used)
            return self.common([used, self.each(node.operands[1:], used)])
        used, targets = self.follow(node.function, used), self.context.targets(node)
        if len(targets) == 1 and isinstance(function := next(iter(targets)), Function):
            return self.enter(function, node, used)
        used = self.each(node.operands, used)
        for callback in self.context.plan.callees.get(node.function, ()):
            used = self.enter(callback, None, used) if isinstance(callback, Function) else used
        return None if node.name == "stop" else used

    def enter(self, function: Function, node: Call | None, used: Used | None) -> Used | None:
        if used is None or len(used) == len(self.awaited):
            return used
        variables, outside = self.context.scopes.of[function].variables, self.promises
        try:
            taken = match_arguments(function.names, [name for name, _, _ in node.arguments]) if node else []
        except TypeError:
            raise _Interrupted from None
        if self.depth > _DEEPEST_CALL:
            raise _Interrupted
        own: dict[Variable, list[_Promise]] = {variables[name]: [] for name in function.names}
        for parameter, (_, value, _) in zip(taken, node.arguments if node else [], strict=True):
            if value and parameter in variables:
                own[variables[parameter]].append(_Promise(value, outside))
        self.promises, self.depth = outside | own, self.depth + 1
        used = self.body([function.body], used)
        self.promises, self.depth = outside, self.depth - 1
        return used


def _first_uses(
    nodes: list[Node], awaited: set[Variable], interrupts: Callable[[Node], bool], context: Context
) -> Used | None:
    """The variables that the code is sure to read, in order; None if it may be interrupted first."""
    try:
        used = _Follower(context, awaited, interrupts).body(nodes, ())
    except _Interrupted:
        return None
    return tuple(awaited) if used is None else used


def _effect(context: Context) -> Callable[[Node], bool]:
    def interrupts(node: Node) -> bool:
        if isinstance(node, Call):
            if len(context.targets(node)) > 1:
                return context.call_has_effects(node)
            others = context.targets(node) | context.plan.callees.get(node.function, set())
            return any(
                x is None or (isinstance(x, str) and x != "stopifnot" and library.has_effects(x, node))
                for x in others
            )
        return isinstance(node, Name) or (isinstance(node, Assign) and node.remote)

    return interrupts


def _reads(node: Node, context: Context) -> set[Variable]:
    return {
        context.scopes.variable[part]
        for part in walk(node)
        if isinstance(part, Name) and part in context.scopes.variable
    }


def _assigns(variables: set[Variable], context: Context) -> Callable[[Node], bool]:
    def interrupts(node: Node) -> bool:
        return (
            isinstance(node, Assign)
            and isinstance(node.target, Name)
            and context.scopes.variable[node.target] in variables
        )

    return interrupts


def _may_change_later(variable: Variable, node: Call, context: Context) -> bool:
    elsewhere = variable.last_line >= node.place.line or variable.scope is not context.scope
    return variable.looped or (elsewhere and variable.assignments + variable.is_parameter > 1)


def _check_unchanged(
    argument: Passed, parameter: Variable, function: Function, node: Call, context: Context
) -> None:
    """Refuse an argument whose variables may change before R reads them."""
    remote = {variable for variable in _reads(argument.value, context) if variable.remote}
    changes = _assigns(remote, context)
    if (
        remote
        and context.call_has_effects(node)
        and _first_uses([function.body], {parameter}, changes, context) is None
    ):
        raise Refusal(argument.place, f"R reads this argument after the function has changed it; {_FORCE}")
    is_kept = parameter.captured and function in context.plan.closures
    changing = is_kept and any(
        _may_change_later(each, node, context) for each in _reads(argument.value, context)
    )
    if changing and not _first_uses([function.body], {parameter}, lambda node: False, context):
        raise Refusal(argument.place, f"R reads this argument only when the closure is called; {_FORCE}")


def _defaulted(statement: Node) -> str | None:
    match statement:
        case Default(then=Assign(target=Name() as parameter)):
            return parameter.name
    return None


def _drawn_later(argument: Passed) -> Refusal:
    message = "R may evaluate this argument later, or never, which changes the random numbers"
    return Refusal(argument.place, f"{message}; assign it to a variable first, or {_FORCE}")


def check_handed_on(node: Call, extra: list[Passed], filled: int, context: Context) -> None:
    """What `sapply` and its kin hand on, after `filled` arguments of their own, waits for its first use."""
    for callback in context.callbacks(node) if any(context.has_effects(each.value) for each in extra) else ():
        if isinstance(callback, Function):
            keywords = [word.name if isinstance(word := each.keyword, Variable) else word for each in extra]
            taken = match_arguments(callback.names, [*[None] * filled, *keywords])[filled:]
            passed = [each._replace(parameter=name) for each, name in zip(extra, taken, strict=True)]
            drawn = [
                each.value for each in passed if context.has_effects(each.value) and each.parameter != DOTS
            ]
            if order_of_use(callback, node, passed, context) != drawn:
                raise _drawn_later(extra[0])


def order_of_use(function: Function, node: Call, passed: list[Passed], context: Context) -> list[Node]:
    """The arguments whose time of evaluation matters, in R's order."""
    variables = context.scopes.of[function].variables
    if context.plan.vectorized.get(node) == {True}:
        return order_in_library("", function.names, passed, context)
    for argument in passed:
        if argument.parameter in variables and not isinstance(argument.value, Function):
            _check_unchanged(argument, variables[argument.parameter], function, node, context)
    eager = [argument for argument in passed if context.has_effects(argument.value)]
    awaited = {variables[argument.parameter] for argument in eager if argument.parameter in variables}
    if not awaited:
        return []
    given = {argument.parameter for argument in passed}
    body = [line for line in statements(function.body) if _defaulted(line) not in given]
    used = _first_uses(body, awaited, _effect(context), context)
    if used is None or len(used) < len(awaited):
        raise _drawn_later(eager[0])
    return [argument.value for variable in used for argument in eager if argument.parameter == variable.name]


def to_defer(function: Function, node: Call, passed: list[Passed], context: Context) -> list[Passed]:
    """The arguments to pass unevaluated, so that their time is R's; none if that cannot be done."""
    waiting = [
        argument
        for argument in passed
        if must_wait(function, argument.parameter, argument.value)
        or context.has_effects(argument.value)
        or any(each.remote for each in _reads(argument.value, context))
    ]
    is_unseen = context.plan.facts and node not in context.plan.callees  # as when an argument is sure to stop
    if (
        is_unseen
        or True in context.plan.vectorized.get(node, ())
        or any(argument.parameter == DOTS for argument in waiting)
    ):
        return []
    parameters = {context.scopes.of[function].variables[argument.parameter] for argument in waiting}
    assigns = any(isinstance(part, Assign) for each in waiting for part in walk(each.value, False))
    if assigns or any(
        parameter.mutated or (parameter.captured and function in context.plan.closures)
        for parameter in parameters
    ):
        return []
    if context.found_lazy is None:
        return waiting if parameters <= context.lazy else []
    context.found_lazy |= parameters
    return waiting


def order_in_library(first: str, parameters: list[str], passed: list[Passed], context: Context) -> list[Node]:
    """R's own functions evaluate `first`, and then their other parameters from left to right."""
    eager = (
        [argument for argument in passed if context.has_effects(argument.value)] if len(passed) > 1 else []
    )
    if any(isinstance(part, Assign) for argument in eager for part in walk(argument.value, False)):
        eager = [argument for argument in passed if _reads(argument.value, context) or argument in eager]
    rank = {parameter: position for position, parameter in enumerate([*parameters, DOTS])}
    rank[first] = -1
    rank[DOTS] = parameters.index(DOTS) if DOTS in parameters else len(parameters)
    return [argument.value for argument in sorted(eager, key=lambda argument: rank[argument.parameter])]


def check_defaults(function: Function, context: Context) -> None:
    """Refuse a default that R might evaluate at another moment than where it has been placed."""
    body = statements(function.body)
    for position, statement in enumerate(body):
        match statement:
            case Default(then=Assign(target=Name() as parameter, value=default)):
                if not _is_placed_right(
                    context.scopes.variable[parameter], default, body[position + 1 :], context
                ):
                    message = f"the moment at which R evaluates this default matters; {_FORCE}"
                    context.refusals.append(Refusal(default.place, message))


def _is_placed_right(parameter: Variable, default: Node, later: list[Node], context: Context) -> bool:
    draws, effect = context.has_effects(default), _effect(context)
    changes = _assigns(_reads(default, context) - {parameter}, context)
    later = [line for line in later if not isinstance(line, Default) or parameter in _reads(line, context)]
    used = _first_uses(later, {parameter}, lambda node: changes(node) or (draws and effect(node)), context)
    return used is not None and (bool(used) or not draws)
