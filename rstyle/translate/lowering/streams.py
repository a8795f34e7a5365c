"""R's idioms for streams and clusters: `.Random.seed`, and variables that are put on a cluster's nodes."""

from rstyle.language.problems import Refusal
from rstyle.language.syntax import Argument, Assign, Block, Call, Function, Name, Node, Text, is_call, walk
from rstyle.translate import library
from rstyle.translate.lowering.building import called, library_call, matched, own_functions, rewrite
from rstyle.translate.lowering.variables import is_globalenv

_STATE = ".Random.seed"


def lower_streams(script: Block) -> None:
    own = own_functions(script)

    def rule(node: Node, function: Function | None) -> Node:
        if isinstance(node, Name) and node.name == _STATE:
            return library_call(node.place, "get_rng_state")
        if isinstance(node, Assign) and is_call(node.target, library.QUALIFIED + "get_rng_state"):
            return _state_assigned(node.value, node.remote or not function)
        if not isinstance(node, Call):
            return node
        name = called(node, own).removeprefix("parallel::")
        if name in ("get", "assign") and _is_state(node.operands):
            given, _ = matched(node, "x value pos envir inherits immediate mode")
            if name == "get" or "value" not in given:
                return library_call(node.place, "get_rng_state")
            where = given.get("envir") or given.get("pos")
            return _state_assigned(given["value"], is_globalenv(where) if where else not function)
        if name == "clusterEvalQ":
            _assign_on_nodes(node)
        elif name == "clusterExport":
            _list_exports(node)
        return node

    rewrite(script, rule)


def _is_state(operands: list[Node]) -> bool:
    return bool(operands) and isinstance(operands[0], Text) and operands[0].value == _STATE


def _state_assigned(value: Node, is_global: bool) -> Node:
    if not is_global:
        raise Refusal(value.place, f"a function's own {_STATE} has no effect; write {_STATE} <<- instead")
    return library_call(value.place, "set_rng_state", value)


def _assign_on_nodes(node: Call) -> None:
    """The expression becomes a function, and what that assigns must still be global."""
    for operand in node.operands:
        for part in walk(operand, False):
            if isinstance(part, Assign):
                part.remote = True


def _list_exports(node: Call) -> None:
    """`clusterExport(cl, "n", envir = environment())` needs no more than `list(n = n)`."""
    given, _ = matched(node, "cl varlist envir")
    listed, envir = given.get("varlist", node), given.get("envir", node)
    texts = listed.operands if is_call(listed, "c") else [listed]
    named = {text.value: Name(node.place, text.value) for text in texts if isinstance(text, Text)}
    if is_call(envir, "environment") and not envir.arguments and len(named) == len(texts):
        variables = library_call(node.place, "list")
        variables.arguments = [Argument(name, value, node.place) for name, value in named.items()]
        node.arguments = [a._replace(value=variables) if a.value is envir else a for a in node.arguments]
