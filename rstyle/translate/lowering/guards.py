"""`tryCatch`, `try`, `on.exit` and their kin, as Python's `try` and `with`.

Where Python allows no statement, the call stays, and its code becomes a function as it does by hand.
"""

import contextlib
from collections import Counter

from rstyle.language.problems import Place, Refusal
from rstyle.language.reading import code_of
from rstyle.language.syntax import (
    MADE_UP,
    Argument,
    Assign,
    Block,
    Call,
    Clause,
    Constant,
    For,
    Function,
    Guarded,
    If,
    Jump,
    Name,
    Node,
    Refused,
    Text,
    While,
    children,
    is_call,
    statements,
    walk,
)
from rstyle.language.writing import source_lines
from rstyle.translate.lowering.building import (
    assigned_name,
    called,
    library_call,
    matched,
    own_functions,
    replace_children,
)

RAISED = "RAISED"
"""The constant that stands for the exception in an `except` clause."""
GUARDS = {
    "tryCatch": "expr ... finally", "try": "expr silent", "withCallingHandlers": "expr ...",
    "suppressWarnings": "expr classes", "suppressMessages": "expr classes",
}  # fmt: skip
_FIRST_THINGS_FIRST = (
    "!", "(", "==", "!=", "[", "inherits", "class", "is.null", "isTRUE", "print", "invisible",
)  # fmt: skip
"""The functions that evaluate their first argument before they do anything else."""
_HARMLESS = {
    "(", "$", "c", "cat", "class", "conditionMessage", "conditionCall", "invisible", "list", "paste",
    "paste0", "print", "return", "-",
}  # fmt: skip


def lower_guards(script: Block) -> None:
    """Change the script in place."""
    guards = _Guards(script)
    if guards.used & {*GUARDS, "on.exit"}:
        guards.visit(script, is_statement=True)


class _Guards:
    def __init__(self, script: Block) -> None:
        self.own = own_functions(script)
        self.used = {called(node, self.own) for node in walk(script)}
        self.scope: Node = script
        self.mentions = _mentions(script)

    def visit(self, node: Node, is_statement: bool = False) -> Node:
        try:
            return self.rewritten(node, is_statement)
        except Refusal as refusal:
            return Refused(refusal.place, refusal.message)

    def statement(self, node: Node) -> Node:
        return self.visit(node, is_statement=True)

    def rewritten(self, node: Node, is_statement: bool) -> Node:
        name = called(node, self.own)
        if is_statement and (steps := self.brought_forward(node)):
            return self.statement(steps)
        match node:
            case Function():
                outside = self.scope, self.mentions
                self.scope, self.mentions = node, _mentions(node)
                replace_children(node, lambda part: self.visit(part, part is node.body))
                node.body = self.with_exit_code(node.body)
                self.scope, self.mentions = outside
            case Call() if name in GUARDS and (is_statement and not node.passes_dots):
                return self.guarded(node, name)
            case Call() if name in GUARDS:
                given, _ = matched(node, GUARDS[name])
                code = [given[part] for part in ("expr", "finally") if part in given]
                if any(map(self.reaches_out, code)):
                    message = (
                        f"this {name}() assigns or jumps; give its value to a variable on a line of its own"
                    )
                    raise Refusal(node.place, message)
                replace_children(node, lambda part: self.visit(part, part in code))
            case Call() if name == "on.exit":
                if not isinstance(self.scope, Function):
                    raise Refusal(node.place, "on.exit() stands outside any function")
                replace_children(node, self.statement)
            case Call():
                passes = name == "local" or (is_statement and name in ("return", "invisible", "switch"))
                subject = node.operands[0] if name == "switch" and node.operands else None
                replace_children(node, lambda part: self.visit(part, passes and part is not subject))
            case Assign():
                if not isinstance(node.target, Name | Text) and called(node.value, self.own) in GUARDS:
                    node.value = Block(node.value.place, [node.value])  # its value then goes by a variable
                replace_children(node, lambda part: self.visit(part, is_statement and part is node.value))
            case If() | For() | While():
                head = children(node)[0]
                replace_children(node, lambda part: self.visit(part, is_statement and part is not head))
            case _:
                replace_children(node, self.statement if is_statement else self.visit)
        return node

    def reaches_out(self, code: Node) -> bool:
        """Whether the code would mean something else as the body of a function."""
        inside, nodes = _mentions(code), list(walk(code, into_functions=False))
        looping = {part for node in nodes if isinstance(node, For | While) for part in walk(node)}
        return any(
            is_call(node, "return", "on.exit", "missing", "UseMethod")
            or (isinstance(node, Jump) and node not in looping)
            or (
                isinstance(node, Assign)
                and node.remote
                and isinstance(self.scope, Function)
                and assigned_name(node) in _locals(self.scope)
            )
            or (
                not getattr(node, "remote", False)
                and self.mentions[name := assigned_name(node)] > inside[name]
            )
            for node in nodes
        )

    def brought_forward(self, node: Node) -> Node | None:
        """In `if (inherits(try(x <- f()), ...))`, the `try` comes first, and so can be a statement."""
        inner = node.condition if isinstance(node, If) else node.value if isinstance(node, Assign) else node
        outer = None
        while isinstance(inner, Call) and called(inner, self.own) in _FIRST_THINGS_FIRST and inner.operands:
            outer, inner = inner, inner.operands[0]
        is_nested = outer is not None or isinstance(node, If)
        if not is_nested or called(inner, self.own) not in GUARDS or not self.reaches_out(inner):
            return None
        place, kept = inner.place, MADE_UP + "outcome"
        replace_children(outer or node, lambda part: Name(place, kept) if part is inner else part)
        return Block(node.place, [Assign(place, Name(place, kept), inner), node])

    def guarded(self, node: Call, name: str) -> Node:
        place, (given, extra) = node.place, matched(node, GUARDS[name])
        code = given.pop("expr", Block(place, []))
        if name == "try" and not extra:
            if any(is_call(part, "stop") for part in walk(code, False)):  # R names the `try` as its call
                with contextlib.suppress(Refusal, ValueError):
                    given["call"] = Text(place, source_lines(code_of(node))[0])
            options = {keyword: self.visit(value) for keyword, value in given.items()}
            failed = library_call(_end(node), "try_error", Constant(place, RAISED), **options)
            return self.catching(place, self.statement(code), [Clause(failed.place, "error", failed)])
        body = self.statement(code)
        if name != "tryCatch":
            node.arguments = [each for each in node.arguments if each.value is not code]
            node.arguments = [
                each._replace(value=each.value and self.visit(each.value)) for each in node.arguments
            ]
            return Guarded(place, body, manager=node)
        clauses: list[Clause] = []
        for kind, handler, start in extra:
            if not kind or not handler:
                raise Refusal(start, "each handler of tryCatch() needs the name of a class")
            if not all(
                _is_harmless(earlier.body, kind) for earlier in clauses
            ):  # R lets this one guard those
                body, clauses = self.catching(place, body, clauses), []
            clauses.append(Clause(start, kind, self.statement(self.handling(handler))))
        guard = self.catching(place, body, clauses)
        guard.cleanup = self.statement(given["finally"]) if "finally" in given else None
        return guard if clauses or guard.cleanup else body

    def catching(self, place: Place, body: Node, clauses: list[Clause]) -> Guarded:
        """Python's own `except` will do for errors, unless an outer handler could hear of them first."""
        kinds = [clause.kind for clause in clauses]
        if not kinds or (kinds == ["error"] and not self.used & {"withCallingHandlers", "signalCondition"}):
            return Guarded(place, body, clauses=clauses)
        return Guarded(
            place, body, library_call(place, "catching", *(Text(place, kind) for kind in kinds)), clauses
        )

    def handling(self, handler: Node) -> Node:
        """The handler's body, if it needs no scope of its own, and otherwise a call of it."""
        place = handler.place
        condition = library_call(place, "as_condition", Constant(place, RAISED))
        if not isinstance(handler, Function) or len(handler.names) != 1 or not self.fits_inline(handler):
            return Call(place, handler, [Argument(None, condition, place)])
        body, [name] = _without_return(handler.body), handler.names
        uses = [node for node in walk(body) if isinstance(node, Name) and node.name == name]
        readers = [node for node in walk(body) if called(node, self.own) == "conditionMessage"]
        is_nested = any(called(node, self.own) in GUARDS for node in walk(body))
        has_method = any(own.startswith("conditionMessage.") for own in self.own)
        if {*uses} <= {part for node in readers for part in children(node)} and not (is_nested or has_method):
            for node in readers:
                replace_children(node, lambda part: Constant(part.place, RAISED) if part in uses else part)
            return body
        for use in uses:
            use.name = MADE_UP + name
        return Block(place, [Assign(place, Name(place, MADE_UP + name), condition), body])

    def fits_inline(self, handler: Function) -> bool:
        tail = statements(handler.body)[-1:]
        return not any(
            isinstance(node, Function | For | Jump)
            or (isinstance(node, Assign) and (isinstance(self.scope, Function) or not node.remote))
            or (is_call(node, "return") and node not in tail)
            or is_call(node, "on.exit", "missing", "eval", "bquote", "get", "~")
            or (isinstance(node, Name) and node.name == "...")
            for node in walk(handler.body)
        )

    def with_exit_code(self, body: Node) -> Node:
        """One `on.exit` among a function's statements is `finally`. Others are noted as they are met."""
        exits = [
            node
            for node in walk(body, False)
            if isinstance(node, Call) and called(node, self.own) == "on.exit"
        ]
        lines = statements(body)
        if (
            len(exits) == 1
            and exits[0] in lines
            and (cleanup := matched(exits[0], "expr add after")[0].get("expr"))
        ):
            at = lines.index(exits[0])
            rest = Guarded(exits[0].place, Block(exits[0].place, lines[at + 1 :]), cleanup=cleanup)
            return Block(body.place, [*lines[:at], rest])
        place, register = body.place, MADE_UP + "at_exit"
        for node in exits:
            given, _ = matched(node, "expr add after")
            if code := given.pop("expr", None):
                if self.reaches_out(code):
                    raise Refusal(node.place, "with several on.exit(), none may assign locally or return")
                given = {"expr": Function(code.place, [], code), **given}
            noted = Call(
                node.place,
                Name(node.place, register),
                [Argument(*pair, node.place) for pair in given.items()],
            )
            node.function, node.arguments = Name(node.place, "invisible"), [Argument(None, noted, node.place)]
        start = Assign(place, Name(place, register), library_call(place, "on.exit"))
        return Block(place, [start, Guarded(place, body, manager=Name(place, register))]) if exits else body


def _mentions(node: Node) -> Counter[str]:
    return Counter(part.name for part in walk(node) if isinstance(part, Name))


def _locals(function: Function) -> set[str]:
    nodes = (node for node in walk(function.body, False) if not getattr(node, "remote", False))
    return {*function.names, *map(assigned_name, nodes)}


def _end(node: Node) -> Place:
    return max(part.place for part in walk(node))


def _without_return(body: Node) -> Node:
    *earlier, last = statements(body) or [body]
    if is_call(last, "return"):
        last = last.operands[0] if last.operands else Constant(last.place, "NULL")
    return Block(body.place, [*earlier, last]) if earlier else last


def _is_harmless(handling: Node, kind: str) -> bool:
    """Whether a handler's code is sure to signal no condition of that kind."""
    safe = _HARMLESS | {"as_condition"} | ({"message"} if kind in ("error", "warning") else set())
    return all(called(node, set()) in safe for node in walk(handling) if isinstance(node, Call))
