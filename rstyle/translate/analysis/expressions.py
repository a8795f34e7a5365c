"""The facts of a call: an operator, a subscript, a word of the language, or a function."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rstyle.translate import library
from rstyle.translate.analysis import operators, subscripts
from rstyle.translate.analysis.conditions import assume
from rstyle.translate.analysis.facts import (
    ANY_DATA,
    FUNCTION,
    INT,
    LIST,
    NONE,
    NULL,
    NUMBER,
    SCALAR,
    TEXT,
    UNBOUND,
    VECTOR,
    Callee,
    Facts,
    flags,
    function,
)
from rstyle.translate.analysis.plan import Role, Target
from rstyle.translate.analysis.results.given import Arguments
from rstyle.translate.analysis.spans import UNIT
from rstyle.translate.analysis.state import Changes, Unreachable
from rstyle.translate.lowering.forms import CASE
from rstyle.translate.syntax import SUBSCRIPTS, UPDATES, Call, Function, Name, Node, Text, is_call, is_dots

if TYPE_CHECKING:
    from rstyle.translate.analysis.flow import Flow

_VERDICT = flags()._replace(native=UNIT).scalar()
_BINARY = {
    **dict.fromkeys(library.COMPARISONS, operators.comparison), "&": operators.connective,
    "|": operators.connective, ":": operators.colon, "%*%": operators.matrix_product,
}  # fmt: skip
_MEASURES = {"length", "nrow", "ncol", "dim"}


def evaluate_call(node: Call, flow: "Flow") -> Facts:
    name, plan = node.name, flow.plan
    if name in library.ARITHMETIC:
        return _arithmetic(node, flow)
    if name in _BINARY:
        x, y = [flow.evaluate(operand) for operand in node.operands]
        if name in library.COMPARISONS:
            flow.compared.update(zip(node.operands, (x, y), strict=True))
        return _BINARY[name](node, x, y, plan)
    if name in SUBSCRIPTS or name in UPDATES:
        return _subscript(node, flow)
    if name == "!":
        return operators.negation(node, flow.evaluate(node.operands[0]), plan)
    if name in ("&&", "||"):
        return _short_circuit(node, flow)
    if name == "(":
        return flow.evaluate(node.operands[0])
    if flow.scopes.is_language(node):
        return _language(node, flow)
    return _function(node, flow)


def _arithmetic(node: Call, flow: "Flow") -> Facts:
    x, *y = [flow.evaluate(operand) for operand in node.operands]
    result = operators.arithmetic(node, x, y[0], flow.plan) if y else operators.sign(node, x, flow.plan)
    if not flow.plan.is_plain(node):
        flow.floating.add(node)
    elif not result.integer.is_empty:
        flow.integral.add(node)
    return result


def _short_circuit(node: Call, flow: "Flow") -> Facts:
    first, second = node.operands
    x, y = flow.evaluate(first), _VERDICT
    paths: list[Changes] = [{}]
    with flow.state.branch():
        if not x.missing:
            assume(first, node.name == "&&", flow.compared, flow)
        y = flow.evaluate(second)
        paths.append(flow.state.changes())
    flow.state.merge(paths)
    return operators.short_circuit(node, x, y, flow.plan)


def _in_part(node: Node, flow: "Flow") -> Facts:
    """Evaluate what is only looked into, and so never needs a copy."""
    return flow.read(node, whole=False) if isinstance(node, Name) else flow.evaluate(node)


def _subscript(node: Call, flow: "Flow") -> Facts:
    plan, is_update, base = flow.plan, node.name in UPDATES, node.operands[0]
    value = flow.evaluate(node.operands[-1]) if is_update else ANY_DATA
    x = _in_part(base, flow)
    arguments = node.arguments[1 : -1 if is_update else None]
    indices = [flow.evaluate(index) if index else None for _, index, _ in arguments]
    if node.name == "[":
        plan.allow((node, Role.BARE_NA), any(index and index.is_bare_na for index in indices))
    by_name = (
        node.name.startswith("[[")
        and x.kinds == LIST
        and len(arguments) == 1
        and isinstance(arguments[0].value, Text)
    )
    if not is_update:
        if node.name == "$" or by_name:
            return subscripts.read_field(node, x, plan)
        variable = flow.scopes.variable.get(base) if isinstance(base, Name) else None
        return subscripts.read(node, x, indices, not (variable and variable.remote), plan)
    flow.calls.escape(value)
    # A field found by an abbreviation is not the one that is assigned, and must stay as it is.
    exact = all(plan.is_plain(part) for part in _bases(base) if part.name == "$")
    in_place = plan.allow((node, Role.COPY), node in flow.scopes.own_updates and exact)
    if node.name != "$<-" and not by_name:
        return subscripts.update(node, x, indices, value, in_place, plan)
    inner = node.operands[-1]
    if inner in flow.scopes.own_updates:
        plan.allow(node, in_place and plan.is_plain(inner))
    else:
        flow.plan_copy(node.arguments[-1], value, bool(value.shares))
        name = getattr(node.operands[1], "value", "")
        plan.allow(node, in_place and x.kinds == LIST and not value.kinds & NULL and name.isalnum())
    return subscripts.update_field(node, x, value)


def _bases(node: Node) -> Iterator[Call]:
    while is_call(node, *SUBSCRIPTS) and node.operands:
        yield node
        node = node.operands[0]


def _language(node: Call, flow: "Flow") -> Facts:
    if node.name == "missing":
        return _VERDICT
    values = [flow.evaluate(operand) for operand in node.operands if not is_dots(operand)]
    if node.name == "stop":
        flow.effects += 1
        raise Unreachable
    if node.name == CASE:
        subject, _, *labels = values
        is_whole = subject.only(NUMBER, SCALAR) and not subject.fractional
        flow.plan.allow(node, subject.only(TEXT, SCALAR) if labels else is_whole)
    if node.name in (CASE, "is.null"):
        return _VERDICT
    return values[0] if values else NONE


def _function(node: Call, flow: "Flow") -> Facts:
    alias = library.ALIASES.get(node.name)
    called = function(Callee(alias)) if alias else flow.evaluate(node.function)
    targets = {callee.target for callee in called.functions}
    arguments: Arguments = [
        (keyword, _argument(value, targets, flow))
        for keyword, value, _ in node.arguments
        if value and not is_dots(value)
    ]
    _note_doubtful_types(node, targets, [facts for _, facts in arguments], flow)
    is_complete, before = len(arguments) == len(node.arguments), flow.effects
    if (
        not is_complete and arguments and targets <= {"sum", "prod", "mean"}
    ):  # one number, whatever else comes
        arguments, is_complete = [*arguments, (None, ANY_DATA)], True
    for _, facts in [] if is_complete else arguments:
        flow.calls.hand_over(node, facts)
    try:
        return flow.calls.apply(node, called, arguments if is_complete else None)
    finally:
        flow.plan.effects[node] = flow.plan.effects.get(node, False) or flow.effects > before


def _note_doubtful_types(node: Call, targets: set[Target], values: list[Facts], flow: "Flow") -> None:
    """A few functions ask for R's type of a value, which the translation does not always keep."""
    if targets & {"is.logical", "is.numeric", "identical"}:
        flow.plan.allow((node, Role.BARE_NA), any(value.is_bare_na for value in values))
    if "identical" in targets:
        has_whole = any(value.only(NUMBER) and not value.fractional for value in values[:2])
        flow.plan.allow((node, Role.WHOLE), has_whole and all(value.kinds & NUMBER for value in values[:2]))
        flow.plan.allow((node, Role.SOURCE), all(value.kinds == FUNCTION for value in values[:2]))


def _argument(node: Node, targets: set[Target], flow: "Flow") -> Facts:
    facts = _in_part(node, flow) if targets <= _MEASURES else flow.evaluate(node)
    if targets == {"seq_len"}:
        flow.plan.allow((node, Role.INTEGER), facts.kinds == INT)
    if targets & {"min", "max"} and facts.kinds == TEXT and facts.shapes & SCALAR:
        flow.plan.allow((node, Role.WORD), True)
    if targets & {"cbind", "rbind"} and isinstance(node, Name):  # a vector is labelled by its variable
        is_grid = flow.plan.allow((node, Role.LABEL), not facts.shapes & (SCALAR | VECTOR))
        return facts._replace(labelled=facts.labelled or not is_grid)
    variable = flow.steady(node)
    if variable and variable.is_parameter and all(isinstance(target, Function) for target in targets):
        return facts._replace(kinds=facts.kinds | flow.holds(variable).kinds & UNBOUND)  # missing there too
    return facts
