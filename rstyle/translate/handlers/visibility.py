"""Whether R's top level prints a call's value."""

import contextlib
from enum import Flag, auto
from functools import reduce
from operator import or_

from rstyle.language.calls import match_arguments
from rstyle.language.syntax import (
    Assign,
    Block,
    Call,
    Constant,
    For,
    Function,
    Guarded,
    If,
    Name,
    Node,
    Return,
    Text,
    While,
    is_call,
    walk,
)
from rstyle.translate import library
from rstyle.translate.analysis.plan import Target
from rstyle.translate.handlers.context import Context
from rstyle.translate.handlers.uses import results
from rstyle.values.generics import GROUPS
from rstyle.values.traits import UNDECLARED


class Outcome(Flag):
    SHOWN = auto()
    SHOWN_NULL = auto()
    HIDDEN = auto()
    HIDDEN_NULL = auto()


SHOWN, HIDDEN = Outcome.SHOWN | Outcome.SHOWN_NULL, Outcome.HIDDEN | Outcome.HIDDEN_NULL


class Visibility:
    def __init__(self, context: Context, earlier: dict[str, Outcome], script: Block) -> None:
        self.context, self.earlier = context, earlier
        self.has_quiet_summary = any(is_call(node, "influence.measures") for node in walk(script))
        """The summary of influence measures prints its report, and marks its value as hidden."""
        self.methods: dict[str, list[Function]] = {}
        for function in context.scopes.of:
            self.methods.setdefault(function.method[0] if function.method else "", []).append(function)
        self.of: dict[Function | None, Outcome] = {None: Outcome.SHOWN}
        followers: dict[Target, list[Function | None]] = {
            function: [None] for function in context.plan.escaped
        }
        if not context.plan.facts:
            followers = {function: [None] for function in context.scopes.of}
        for function in context.scopes.of:
            ends = [
                function.body,
                *(node.value for node in walk(function.body, False) if isinstance(node, Return)),
            ]
            called: list[Function | None] = []
            self.of[function] = Outcome(0)
            for end in ends:
                self.of[function] |= self.own(end, called)
            for target in called:
                followers.setdefault(target, []).append(function)
        pending = list(self.of)
        while pending:
            source = pending.pop()
            for follower in followers.get(source, []):
                if self.of[source] not in self.of[follower]:
                    self.of[follower] |= self.of[source]
                    pending.append(follower)

    def outcome(self, node: Node) -> Outcome:
        called: list[Function | None] = []
        outcome = self.own(node, called)
        for target in called:
            outcome |= self.of[target]
        return outcome

    def drop_hidden_values(self, function: Function) -> None:
        """If nothing uses the function's value, let it return None in place of one that R would not print."""
        if self.of[function] & ~Outcome.HIDDEN_NULL != Outcome.SHOWN | Outcome.HIDDEN:
            return
        others = [
            end
            for end in results(function)
            if not (isinstance(end, Call) and self.context.targets(end) == {function})
        ]
        hidden = [end for end in others if not self.outcome(end) & Outcome.SHOWN]
        if not any(Outcome.SHOWN | Outcome.HIDDEN in self.outcome(end) for end in others):
            self.context.unwanted.update(hidden)
            self.of[function] = Outcome.SHOWN | Outcome.HIDDEN_NULL

    def by_name(self) -> dict[str, Outcome]:
        """The outcomes of the functions that the script leaves behind."""
        return {
            name: reduce(or_, (self.of[function] for function in variable.functions if function))
            for name, variable in self.context.scopes.top.variables.items()
            if any(variable.functions)
        }

    def own(self, node: Node | None, called: list[Function | None]) -> Outcome:
        """The node's own outcomes. The script's functions that decide the rest go in `called`."""
        match node:
            case None | For() | While() | Block(statements=[]):
                return Outcome.HIDDEN_NULL
            case Block():
                return self.own(node.statements[-1], called)
            case If() if self.context.always_holds(node.condition):
                return self.own(node.then, called)
            case If():
                return self.own(node.then, called) | self.own(node.otherwise, called)
            case Guarded():
                return reduce(or_, (self.own(branch, called) for branch in node.branches))
            case Call() if node.generic or (node.name in self.methods and node.name not in ("", "print")):
                generic = node.generic or node.name
                called += self.methods.get(generic, []) if generic != "print" else []
                is_operator = not generic[0].isalpha() or generic in GROUPS
                return of_library(generic, node) if is_operator or library.signature(generic) else Outcome(0)
            case Call(name="capture.output"):  # which gives NULL if it writes to a file
                return Outcome.SHOWN | Outcome.HIDDEN_NULL
            case Call(name="summary") if self.has_quiet_summary:
                return Outcome.SHOWN | Outcome.HIDDEN_NULL
            case Assign():
                return Outcome.HIDDEN
            case Return():
                return Outcome(0)
            case Constant(name="NULL"):
                return Outcome.SHOWN_NULL
            case Call(name="stop" | "invisible") if self.context.scopes.is_language(node):
                is_null = all(isinstance(value, Constant) and value.name == "NULL" for value in node.operands)
                return (
                    Outcome(0) if node.name == "stop" else Outcome.HIDDEN_NULL if is_null else Outcome.HIDDEN
                )
            case Call() if self.context.is_from_earlier_cell(node):
                if node.name in self.earlier:
                    return self.earlier[node.name]
                if library.signature(node.name):
                    return of_library(node.name, node)
                return Outcome.SHOWN | Outcome.HIDDEN_NULL
            case Call():
                outcome, targets = Outcome(0), self.context.targets(node)
                if all(
                    isinstance(each, str) and library.traits(each).visible == "as called" for each in targets
                ):
                    targets = self.context.callbacks(node)
                for target in targets:
                    if isinstance(target, str):
                        outcome |= of_library(target, node)
                    else:
                        called.append(target)
                        for argument in self.handed_back(node, target).values() if target else ():
                            outcome |= self.own(argument, called) & HIDDEN
                return outcome
        return Outcome.SHOWN

    def handed_back(self, node: Call, function: Function) -> dict[Node, Node]:
        """The function's results that are just its guarded code, and this call's argument for each."""
        with contextlib.suppress(TypeError):
            taken = (
                match_arguments(function.names, [name for name, _, _ in node.arguments])
                if function.guarded
                else []
            )
            given = {
                name: each.value for name, each in zip(taken, node.arguments, strict=False) if each.value
            }
            names = [end for end in results(function) if isinstance(end, Name)] if given else []
            return {
                end: given[end.name] for end in names if end.name in given.keys() & function.guarded.keys()
            }
        return {}


def _asks(function: library.Signature, node: Call) -> bool:
    """Whether a call of `par`, `options` or the like changes no setting."""
    return all(
        keyword == "no.readonly"
        or (function.more_positions and not keyword and (isinstance(value, Text) or is_call(value, "c")))
        for keyword, value, _ in node.arguments
    )


def of_library(name: str, node: Call) -> Outcome:
    if not (function := library.signature(name)):
        return Outcome.SHOWN
    traits = function.traits
    if traits is UNDECLARED:
        return Outcome.SHOWN | Outcome.HIDDEN_NULL
    if traits.shape == "nothing" and name != "print":  # whose `r_print` returns its argument
        return Outcome.HIDDEN_NULL
    if traits.shape == "nothing":
        return Outcome.HIDDEN
    if traits.visible == "asked":
        return Outcome.SHOWN if _asks(function, node) else Outcome.HIDDEN
    if traits.visible != "not plot":
        return Outcome.SHOWN if traits.visible else Outcome.HIDDEN
    positions = library.bind(name, node.arguments)
    position = positions.get("plot", positions.get("plotit"))
    plots = node.arguments[position].value if position is not None else Constant(node.place, "TRUE")
    if isinstance(plots, Constant | Name) and plots.name in ("TRUE", "T", "FALSE", "F"):
        return Outcome.HIDDEN if plots.name.startswith("T") else Outcome.SHOWN
    return Outcome.SHOWN | Outcome.HIDDEN
