"""What a condition tells of its variables, on the path where it holds and on the other."""

import math

from rstyle.language.syntax import Assign, Call, Node, unwrapped, walk
from rstyle.translate.analysis.facts import NONE, NOT_ASSIGNED, NULL, NUMBER, SCALAR, UNBOUND, Facts, Limit
from rstyle.translate.analysis.state import Unreachable
from rstyle.translate.analysis.variables import Variables
from rstyle.translate.lowering.forms import is_default_case

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def assume(condition: Node, truth: bool, variables: Variables) -> None:
    """Narrow the variables of a condition that has just been evaluated."""
    node, plan = unwrapped(condition), variables.plan
    parts = list(walk(node, False))
    variables.state.spend(len(parts) // 8)
    if not isinstance(node, Call) or any(isinstance(part, Assign) for part in parts):
        return
    if is_default_case(node) and not truth and plan.is_plain(node):
        raise Unreachable
    if node.name in ("!", "&&" if truth else "||"):
        for operand in node.operands:
            assume(operand, truth != (node.name == "!"), variables)
    elif node.name in ("is.null", "missing") and (variable := variables.steady(node.operands[0])):
        facts = variables.holds(variable)
        kind, nothing = (NULL, NONE) if node.name == "is.null" else (UNBOUND, NOT_ASSIGNED)
        if not facts.kinds & (kind if truth else ~kind):
            raise Unreachable
        variables.state[variable] = nothing if truth else facts._replace(kinds=facts.kinds & ~kind)
    elif node.name in _OPPOSITE:
        relation, (left, right) = node.name if truth else _OPPOSITE[node.name], node.operands
        for name, other, sense in ((left, right, relation), (right, left, _MIRRORED[relation])):
            variable, bound = variables.steady(name), plan.of(other).in_general()
            if variable and bound.only(NUMBER) and not bound.missing:
                facts = variables.holds(variable)
                if facts.only(NUMBER | UNBOUND, SCALAR) and not facts.missing:
                    variables.state[variable] = _narrowed(facts, sense, bound)


def _narrowed(x: Facts, relation: str, y: Facts) -> Facts:
    """What more is known of the number x where `x relation y` is true."""
    step = int(x.is_whole and y.is_whole and relation in ("<", ">", "!="))
    low = y.span.low + step if relation in (">", ">=", "==") else -math.inf
    high = y.span.high - step if relation in ("<", "<=", "==") else math.inf
    if relation == "!=" and y.span.is_exact:
        low = x.span.low + step if x.span.low == y.span.low else low
        high = x.span.high - step if x.span.high == y.span.low else high
    if x.span.meet(low, high).is_empty:
        return x
    limit = x.limit
    if y.limit and relation in ("<", "<=", "=="):
        known = limit.offset if limit and limit.size is y.limit.size else math.inf
        limit = Limit(y.limit.size, y.limit.offset - step) if y.limit.offset - step < known else limit
    native = x.native.meet(low, high)
    return x._replace(
        span=x.span.meet(low, high), native=x.native if native.is_empty else native, limit=limit
    )
