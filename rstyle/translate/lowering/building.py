"""Small tools for the passes that rewrite R's own calls before the script is lowered."""

from collections.abc import Callable

from rstyle.language.calls import DOTS, match_arguments
from rstyle.language.problems import Place, Refusal
from rstyle.language.syntax import (
    Argument,
    Assign,
    Block,
    Call,
    For,
    Function,
    Guarded,
    If,
    Name,
    Node,
    Refused,
    Text,
    While,
    is_call,
    walk,
)
from rstyle.translate import library


def library_call(place: Place, name: str, *operands: Node, **named: Node) -> Call:
    """A call of rstyle's function, which no variable hides."""
    arguments = [*((None, operand) for operand in operands), *named.items()]
    return Call(place, Name(place, library.QUALIFIED + name), [Argument(*pair, place) for pair in arguments])


def assigned_whole(node: Node) -> Node | None:
    """What an assignment or a loop sets: the x of `x$a[1] <- 0`. None for any other node."""
    target = node.target if isinstance(node, Assign) else node.variable if isinstance(node, For) else None
    while isinstance(target, Call) and target.operands:
        target = target.operands[0]
    return target


def assigned_name(node: Node) -> str:
    """The variable that an assignment or a loop sets, in whole or in part; or "" for any other node."""
    target = assigned_whole(node)
    return target.name if isinstance(target, Name) else target.value if isinstance(target, Text) else ""


def names_in(code: Node) -> set[str]:
    return {node.name for node in walk(code) if isinstance(node, Name)}


def variables_in(code: Node) -> set[str]:
    """The names that the code uses, other than to call them."""
    nodes = list(walk(code))
    functions = {node.function for node in nodes if isinstance(node, Call)}
    return {node.name for node in nodes if isinstance(node, Name) and node not in functions}


def own_functions(script: Node) -> set[str]:
    """The names under which the script defines functions, and so hides R's."""
    assignments = (node for node in walk(script) if isinstance(node, Assign))
    return {assigned_name(node) for node in assignments if isinstance(node.value, Function)}


def called(node: Node | None, own: set[str]) -> str:
    """The name of R's function that the node calls, if it does."""
    if not isinstance(node, Call):
        return ""
    return qualified_name(node.function) or ("" if node.name in own else library.r_name(node.name))


def qualified_name(node: Node) -> str:
    """The library's name for `package::name`, or "" for any other node."""
    if is_call(node, "::", ":::") and node.operands and isinstance(member := node.operands[-1], Text):
        return library.member_of(getattr(node.operands[0], "name", ""), member.value)
    return ""


def matched(node: Call, parameters: str) -> tuple[dict[str, Node], list[Argument]]:
    """The argument for each of R's parameters, given as in "expr ... finally", and those for the dots."""
    try:
        taken = match_arguments(parameters.split(), [name for name, _, _ in node.arguments])
    except TypeError as error:
        raise Refusal(node.place, str(error)) from None
    pairs = list(zip(taken, node.arguments, strict=True))
    given = {name: argument.value for name, argument in pairs if name != DOTS and argument.value}
    return given, [argument for name, argument in pairs if name == DOTS]


def replace_children(node: Node, change: Callable[[Node], Node]) -> None:
    """Put what `change` makes of each part of the node in that part's place."""
    match node:
        case Call():
            node.function = change(node.function)
            node.arguments = [
                each._replace(value=each.value and change(each.value)) for each in node.arguments
            ]
        case Assign():
            node.value, node.target = change(node.value), change(node.target)
        case Block():
            node.statements = list(map(change, node.statements))
        case Function():
            node.parameters = [
                each._replace(value=each.value and change(each.value)) for each in node.parameters
            ]
            node.body = change(node.body)
        case If():
            node.condition, node.then = change(node.condition), change(node.then)
            node.otherwise = node.otherwise and change(node.otherwise)
        case For():
            node.sequence, node.body = change(node.sequence), change(node.body)
        case While():
            node.condition, node.body = change(node.condition), change(node.body)
        case Guarded():
            node.manager, node.body = node.manager and change(node.manager), change(node.body)
            node.cleanup = node.cleanup and change(node.cleanup)
            for clause in node.clauses:
                clause.body = change(clause.body)


def rewrite(
    node: Node, rule: Callable[[Node, Function | None], Node], function: Function | None = None
) -> Node:
    """The tree after the rule, which is given each node, parts first, and the function that it stands in."""
    inner = node if isinstance(node, Function) else function
    replace_children(node, lambda child: rewrite(child, rule, inner))
    try:
        return rule(node, function)
    except Refusal as refusal:
        return Refused(refusal.place, refusal.message)
