"""What a condition tells of its variables, on the path where it holds and on the other."""

import math

from rstyle.translate.analysis.facts import (
    NONE,
    NOT_ASSIGNED,
    NULL,
    NUMBER,
    NUMERIC,
    SCALAR,
    UNBOUND,
    Facts,
    Limit,
)
from rstyle.translate.analysis.state import Unreachable
from rstyle.translate.analysis.variables import Variables
from rstyle.translate.lowering.forms import is_default_case
from rstyle.translate.syntax import Assign, Call, Node, unwrapped, walk

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def assume(condition: Node, truth: bool, compared: dict[Node, Facts], variables: Variables) -> None:
    """Narrow the variables. `compared` has the facts of the operands of the condition's comparisons."""
    node = unwrapped(condition)
    parts = list(walk(node, False))
    variables.state.spend(len(parts) // 8)
    if not isinstance(node, Call) or any(isinstance(part, Assign) for part in parts):
        return
    if is_default_case(node) and not truth and variables.plan.is_plain(node):
        raise Unreachable
    if node.name in ("!", "&&" if truth else "||"):
        for operand in node.operands:
            assume(operand, truth != (node.name == "!"), compared, variables)
    elif node.name in ("is.null", "missing") and (variable := variables.steady(node.operands[0])):
        facts = variables.holds(variable)
        kind, nothing = (NULL, NONE) if node.name == "is.null" else (UNBOUND, NOT_ASSIGNED)
        if not facts.kinds & (kind if truth else ~kind):
            raise Unreachable
        variables.state[variable] = nothing if truth else facts._replace(kinds=facts.kinds & ~kind)
    elif node.name in _OPPOSITE and all(operand in compared for operand in node.operands):
        relation, (left, right) = node.name if truth else _OPPOSITE[node.name], node.operands
        for name, other, sense in ((left, right, relation), (right, left, _MIRRORED[relation])):
            variable, bound = variables.steady(name), compared[other]
            is_known = bound.only(NUMERIC) and not (compared[name].missing or bound.missing)
            if variable and is_known and variables.holds(variable).only(NUMBER | UNBOUND, SCALAR):
                variables.state[variable] = _narrowed(variables.holds(variable), sense, bound)


def _narrowed(x: Facts, relation: str, y: Facts) -> Facts:
    """What more is known of the number x where `x relation y` is true."""
    step = 0 if x.fractional or y.fractional or not (x.span.is_finite and y.span.is_finite) else 1
    strict = step if relation in ("<", ">") else 0
    low = y.span.low + strict if relation in (">", ">=", "==") else -math.inf
    high = y.span.high - strict if relation in ("<", "<=", "==") else math.inf
    if relation == "!=" and y.span.is_exact:
        low = x.span.low + step if x.span.low == y.span.low else low
        high = x.span.high - step if x.span.high == y.span.low else high
    if relation == ">" and low == 0 == y.span.low:
        low = math.ulp(0)
    if x.span.meet(low, high).is_empty:
        return x
    limit = x.limit
    if y.limit and relation in ("<", "<=", "==") and not (limit and limit.extent is y.limit.extent):
        limit = Limit(y.limit.extent, y.limit.offset - strict, False)
    elif y.limit and limit and not limit.exact and relation in ("<", "<=", "=="):
        limit = limit._replace(offset=min(limit.offset, y.limit.offset - strict))
    narrowed = x.bounded(lambda span: span.meet(low, high))
    return narrowed._replace(
        limit=limit, integer=x.integer if narrowed.integer.is_empty else narrowed.integer
    )
