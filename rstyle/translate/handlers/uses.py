"""Which functions are called only for what they do, or for the top level to print."""

from collections.abc import Iterator

from rstyle.language.syntax import (
    Assign,
    Block,
    Call,
    For,
    Function,
    Guarded,
    If,
    Name,
    Node,
    Return,
    While,
    is_call,
    walk,
)
from rstyle.translate.scopes import Scopes, Variable


def last_parts(node: Node | None) -> list[Node]:
    """The parts of a block, an `if` or a guard that may give it its value."""
    if isinstance(node, Block):
        return node.statements[-1:]
    if isinstance(node, If):
        return [part for part in (node.then, node.otherwise) if part]
    return node.branches if isinstance(node, Guarded) else []


def ends(node: Node | None) -> Iterator[Node]:
    """The expressions that may give this one its value."""
    if parts := last_parts(node):
        for part in parts:
            yield from ends(part)
    elif node and not isinstance(node, Return):
        yield node


def results(function: Function) -> list[Node]:
    returned = [node.value for node in walk(function.body, False) if isinstance(node, Return)]
    return [end for node in (function.body, *returned) for end in ends(node)]


def never_used(script: Block, scopes: Scopes) -> list[Function]:
    """The top-level functions whose value no expression takes."""
    statements = list(script.statements)
    for node in walk(script):
        if isinstance(node, Block):
            statements += node.statements[:-1]
        elif isinstance(node, For | While):
            statements.append(node.body)
    idle = {end.function for line in statements for end in ends(line) if isinstance(end, Call)}
    functions: dict[Variable | None, Function] = {
        variable: function
        for variable in scopes.top.variables.values()
        for function in variable.functions
        if function and variable.assignments == 1 and not variable.is_parameter
    }
    for owner, function in functions.items():  # its own value may become its value
        idle.update(end.function for end in results(function) if owner and is_call(end, owner.name))
    defined = {node.target for node in script.statements if isinstance(node, Assign)}
    for name in walk(script):
        if isinstance(name, Name) and name not in idle and name not in defined:
            for variable in [*scopes.candidates.get(name, ()), scopes.variable.get(name)]:
                functions.pop(variable, None)
    return list(functions.values())
