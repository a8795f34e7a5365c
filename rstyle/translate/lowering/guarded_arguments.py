"""R evaluates an argument where it is first used. If a guard is open there, it catches the conditions.

So in `safely <- function(code) try(code)`, the argument of `safely(log("a"))` must be passed unevaluated.
"""

import contextlib

from rstyle.language.calls import match_arguments
from rstyle.language.syntax import Assign, Block, Call, Function, Name, Node, Text, is_call, statements, walk
from rstyle.translate import library
from rstyle.translate.lowering.building import assigned_name, called, library_call, own_functions
from rstyle.translate.lowering.guards import GUARDS

_DEEPEST_WRAPPER = 4
_QUIET = {*library.ARITHMETIC, *library.COMPARISONS, "(", ":", "[", "[[", "$", "c", "list"}


def note_guarded_parameters(script: Block) -> None:
    """Fill in each function's `guarded`, and make a function of any block that is passed for one."""
    own, nodes = own_functions(script), list(walk(script))
    if not any(called(node, own) in GUARDS for node in nodes):
        return
    named = {
        assigned_name(n): n.value for n in nodes if isinstance(n, Assign) and isinstance(n.value, Function)
    }

    def guarded_code(node: Node) -> list[Node]:
        if not isinstance(node, Call):
            return []
        callee, name = named.get(node.name), called(node, own)
        parameters = GUARDS[name].split() if name in GUARDS else callee.names if callee else []
        wanted = {"expr": True} if name in GUARDS else callee.guarded if callee else {}
        with contextlib.suppress(TypeError):
            taken = (
                match_arguments(parameters, [keyword for keyword, _, _ in node.arguments]) if wanted else []
            )
            return [
                each.value
                for key, each in zip(taken, node.arguments, strict=False)
                if each.value and wanted.get(key)
            ]
        return []

    for function in [node for node in nodes if isinstance(node, Function)] * _DEEPEST_WRAPPER:
        parts = list(walk(function.body, into_functions=False))
        codes = [code for part in parts for code in guarded_code(part)]
        inside = {part for code in codes for part in walk(code)}
        alone = {_bare(line) for code in codes for line in statements(code)}
        first_uses = {part.name: part for part in reversed(parts) if isinstance(part, Name)} if codes else {}
        function.guarded = {
            name: first_uses[name] in alone for name in function.names if first_uses.get(name) in inside
        }
    for node in nodes:
        if isinstance(node, Call) and node.name in named:
            blocks = [code for code in guarded_code(node) if _is_closed_block(code)]
            node.arguments = [
                each._replace(value=library_call(each.place, "local", each.value))
                if each.value in blocks
                else each
                for each in node.arguments
            ]


def _bare(line: Node) -> Node:
    while isinstance(line, Assign) or (
        is_call(line, "force", "print", "list", "withVisible") and line.operands
    ):
        line = line.value if isinstance(line, Assign) else line.operands[0]
    return line


def _is_closed_block(code: Node) -> bool:
    parts = walk(code, into_functions=False)
    return len(statements(code)) > 1 and not any(
        assigned_name(part) or is_call(part, "return") for part in parts
    )


def must_wait(function: Function, parameter: str, value: Node) -> bool:
    """Whether the argument may signal a condition that the function is meant to catch."""
    if parameter not in function.guarded:
        return False
    calls = [part for part in walk(value, into_functions=False) if isinstance(part, Call)]
    if function.guarded[parameter]:
        return bool(calls)
    has_text = any(
        isinstance(part, Text) for node in calls if node.name in library.ARITHMETIC for part in node.operands
    )
    return has_text or any(node.name not in _QUIET for node in calls)
