"""Assignment to a part. As R defines it, `f(x, i) <- value` is ``x <- `f<-`(x, i, value = value)``."""

from rstyle.language.problems import Refusal
from rstyle.language.syntax import (
    Argument,
    Assign,
    Call,
    Function,
    Name,
    Node,
    OuterName,
    Refused,
    walk,
)
from rstyle.translate import library

_DEEPEST_PART = 10


def whole_assignment(target: Call, value: Node, remote: bool) -> Assign:
    """The assignment to the whole variable that gives `target`, a part of it, the value."""
    parts: list[Call] = []
    inner: Node | None = target
    while isinstance(inner, Call) and inner.name and inner.arguments:
        parts.append(inner)
        inner = inner.arguments[0].value
    if isinstance(inner, Refused):
        raise Refusal(inner.place, inner.message)
    if not isinstance(inner, Name) or inner.name == "...":
        raise Refusal(target.place, "only a variable, or a part of one, can be assigned to")
    twice = (node for part in parts[1:] for operand in part.operands[1:] for node in walk(operand))
    if len(parts) > _DEEPEST_PART or any(isinstance(node, Assign | Function) for node in twice):
        raise Refusal(target.place, "this target is too intricate; assign its inner part to a variable first")
    if any(name == "drop" for part in parts for name, _, _ in part.arguments):
        raise Refusal(target.place, "`drop` has no meaning in an assignment; remove it")
    if remote:
        parts[-1].arguments[0] = parts[-1].arguments[0]._replace(value=OuterName(inner.place, inner.name))
    for part in parts:
        replacer = Name(part.function.place, part.name + "<-")
        function = library.signature(replacer.name)
        is_next = function and "value" not in function.parameters[len(part.arguments) + 1 :]
        value = Call(
            part.place,
            replacer,
            [
                *part.arguments,
                Argument(None if is_next else "value", value, value.place),
            ],
        )
    return Assign(target.place, Name(inner.place, inner.name), value, remote)
