"""The facts of a call: an operator, a subscript, a word of the language, or a function."""

from collections.abc import Iterator

from rstyle.datasets.store import data_set
from rstyle.language.calls import DOTS
from rstyle.language.syntax import (
    SUBSCRIPTS,
    UPDATES,
    Assign,
    Call,
    Function,
    Name,
    Node,
    Number,
    Text,
    is_call,
    is_dots,
    unwrapped,
    walk,
)
from rstyle.translate import library
from rstyle.translate.analysis import operators, subscripts
from rstyle.translate.analysis.calls import Calls
from rstyle.translate.analysis.conditions import assume
from rstyle.translate.analysis.facts import (
    ANYTHING,
    DOUBLE,
    FOREIGN,
    FRESH,
    INTEGER,
    INTS,
    LIST,
    LOGICAL,
    NONE,
    NULL,
    OBJECT,
    STRING,
    TEXT,
    VERDICT,
    Callee,
    Facts,
    function,
)
from rstyle.translate.analysis.given import Arguments
from rstyle.translate.analysis.plan import Form, Use
from rstyle.translate.analysis.state import Changes, Unreachable
from rstyle.translate.analysis.tables import of_data
from rstyle.translate.lowering.data_sets import IMPORT, imported
from rstyle.translate.lowering.forms import CASE

_BINARY = {
    **dict.fromkeys(library.COMPARISONS, operators.comparison), "&": operators.connective,
    "|": operators.connective, "%*%": operators.matrix_product,
}  # fmt: skip
_SIZED = ("repeats", "sequence")


def evaluate_call(node: Call, use: Use, flow: Calls) -> Facts:
    found, plan = _without_methods(node, use, flow), flow.plan
    is_operator = not node.name[:1].isalpha() and node.name in library.HAS_METHODS.get()
    if not is_operator or not any(plan.of(each).in_general().kinds & OBJECT for each in node.operands):
        return found
    for operand in node.operands:  # the script's own method may do anything with them
        flow.keep(unwrapped(operand))
    flow.effects += 1
    plan.forms[node] = Form.HELPER
    return ANYTHING._replace(volatile=FOREIGN)


def _without_methods(node: Call, use: Use, flow: Calls) -> Facts:
    name, plan = node.name, flow.plan
    if name in library.ARITHMETIC or name in _BINARY:
        found = _arithmetic(node, use, flow) if name in library.ARITHMETIC else _binary(node, flow)
        for operand in node.operands if plan.form(node) is not Form.PLAIN else []:
            if (variable := flow.steady(unwrapped(operand))) and flow.holds(variable).is_argument:
                flow.operands.add(variable)
        return found
    if name == ":":
        ends = [flow.evaluate(operand, Use.COMPARED) for operand in node.operands]
        return ANYTHING if all(end.kinds == OBJECT for end in ends) else operators.run(*ends)
    if name in SUBSCRIPTS or name in UPDATES:
        return _subscript(node, flow)
    if name == "!":
        x = flow.evaluate(node.operands[0], use if use is Use.TESTED else Use.COMPARED)
        return operators.negation(node, x, use, plan)
    if name in ("&&", "||"):
        return _short_circuit(node, use, flow)
    if name == "(":
        return flow.evaluate(node.operands[0], use)
    if name == IMPORT:
        return of_data(data_set(*imported(node)))
    if flow.scopes.is_language(node):
        return _language(node, flow)
    return _function(node, flow)


def _binary(node: Call, flow: Calls) -> Facts:
    x, y = [
        flow.evaluate(each, Use.COMPUTED if node.name == "%*%" else Use.COMPARED) for each in node.operands
    ]
    return _BINARY[node.name](node, x, y, flow.plan)


def _arithmetic(node: Call, use: Use, flow: Calls) -> Facts:
    inner = Use.COMPARED if use is Use.COMPARED and node.name not in ("/", "^") else Use.COMPUTED
    values = [flow.evaluate(operand, inner) for operand in node.operands]
    if len(values) == 1:
        return operators.sign(node, values[0], use, flow.plan)
    if use is not Use.COMPARED and node.name not in ("/", "^"):
        # In `x + 1L`, a bare 1 would turn x's integers into doubles.
        for side, other in ((0, values[1]), (1, values[0])):
            if other.kinds & (INTEGER | LOGICAL) and not (
                other.held_as(INTS) and _is_safe_for_ints(node, values)
            ):
                operand = node.operands[side]
                is_written = any(isinstance(part, Number) for part in walk(operand))
                may_show = other.length.span.low == 0 and not other.kinds & DOUBLE  # as integer(0)
                values[side] = flow.typed(operand, values[side], Use.POOLED, always=is_written or may_show)
    return operators.arithmetic(node, values[0], values[1], use, flow.plan)


def _is_safe_for_ints(node: Call, values: list[Facts]) -> bool:
    """Integers give NA for a division by zero, and doubles Inf or NaN."""
    return node.name not in ("%%", "%/%") or not values[1].span.has(0)


def _short_circuit(node: Call, use: Use, flow: Calls) -> Facts:
    first, second = node.operands
    x, y = flow.evaluate(first, Use.COMPARED), VERDICT
    paths: list[Changes] = [{}]
    with flow.state.branch():
        if not x.in_general().missing and x.length.span.low > 0:
            assume(first, node.name == "&&", flow)
        y = flow.evaluate(second, use if use is Use.TESTED else Use.COMPARED)
        paths.append(flow.state.changes())
    flow.state.merge(paths)
    return operators.short_circuit(node, x, y, use, flow.plan)


def _in_part(node: Node, use: Use, flow: Calls) -> Facts:
    """Evaluate what is only looked into, and so never needs a copy."""
    facts = flow.evaluate(node, use)
    if is_call(node, *SUBSCRIPTS) and flow.plan.copies.pop(node, Form.PLAIN) is not Form.PLAIN:
        return facts._replace(shares=FOREIGN, volatile=FOREIGN)
    return flow.read(node, whole=False) if isinstance(node, Name) else facts


def _detached(node: Call, part: Facts, flow: Calls) -> Facts:
    """Plan to copy a part of a variable that any call may change while the part is in use."""
    *_, innermost = _bases(node)
    whole = innermost.operands[0]
    variable = flow.scopes.variable.get(whole) if isinstance(whole, Name) else None
    if not (variable and variable.remote and variable.mutated):
        return part
    flow.plan_copy(node, part, bool(part.volatile))
    return part._replace(shares=FRESH, volatile=FRESH) if part.volatile else part


def _subscript(node: Call, flow: Calls) -> Facts:
    plan, is_update, base = flow.plan, node.name in UPDATES, node.operands[0]
    value = flow.evaluate(node.operands[-1]).in_general() if is_update else ANYTHING
    x = flow.typed(base, _in_part(base, Use.KEPT, flow), Use.KEPT, always=True).in_general()
    indices = node.operands[1 : -1 if is_update else None]
    for index in indices:
        flow.evaluate(index, Use.COMPARED)
    is_name = len(indices) == 1 and isinstance(indices[0], Text)
    by_name = node.name.startswith("$") or (node.name.startswith("[[") and x.kinds == LIST and is_name)
    if not is_update:
        variable = flow.scopes.variable.get(base) if isinstance(base, Name) else None
        may_view = not (variable and variable.remote)
        part = subscripts.read_field(node, x, plan) if by_name else subscripts.read(node, x, may_view, plan)
        return _detached(node, part, flow)
    flow.escape(value)
    # A field found by an abbreviation is not the one that is assigned, and must stay as it is.
    exact = all(plan.is_plain(part) for part in _bases(base) if part.name == "$")
    in_place = node in flow.scopes.own_updates and exact
    plan.copies[node] = Form.PLAIN if in_place else Form.HELPER
    if not by_name:
        return subscripts.update(node, x, value, in_place, plan)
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


def _language(node: Call, flow: Calls) -> Facts:
    if node.name == "missing":
        return VERDICT
    if node.name == CASE:
        subject, _, *labels = [flow.evaluate(operand, Use.COMPARED) for operand in node.operands]
        flow.plan.allow(node, subject.only(TEXT, STRING) if labels else subject.is_whole)
        return VERDICT
    values = [flow.evaluate(operand) for operand in node.operands if not is_dots(operand)]
    if node.name == "stop":
        flow.effects += 1
        raise Unreachable
    return VERDICT if node.name == "is.null" else values[0] if values else NONE


def _function(node: Call, flow: Calls) -> Facts:
    alias = library.ALIASES.get(node.name)
    called = function(Callee(alias)) if alias else flow.evaluate(node.function)
    targets = [callee.target for callee in called.functions]
    known = library.signature(targets[0]) if len(targets) == 1 and isinstance(targets[0], str) else None
    parameters = (
        {at: name for name, at in library.bind(str(targets[0]), node.arguments).items()} if known else {}
    )
    is_guarded = any(isinstance(target, Function) and target.guarded for target in targets)
    arguments: Arguments = [
        (
            keyword,
            _caught(value, flow)
            if is_guarded
            else _argument(value, known, parameters.get(position, DOTS), flow),
        )
        for position, (keyword, value, _) in enumerate(node.arguments)
        if value and not is_dots(value)
    ]
    is_complete, before = len(arguments) == len(node.arguments), flow.effects
    if node.passes_dots and known and known.traits.shape == "number" and arguments:  # whatever else comes
        arguments, is_complete = [*arguments, (None, ANYTHING)], True
    for _, facts in [] if is_complete else arguments:
        flow.hand_over(node, facts)
    try:
        return flow.apply(node, called, arguments if is_complete else None, node)
    finally:
        flow.plan.effects[node] = flow.effects > before


def _caught(node: Node, flow: Calls) -> Facts:
    """An argument that may stop without ending the path, since the function catches that."""
    if any(isinstance(part, Assign) for part in walk(node, into_functions=False)):
        return flow.evaluate(node)
    with flow.state.branch():
        return flow.evaluate(node)
    return ANYTHING


def _argument(node: Node, function: library.Signature | None, parameter: str, flow: Calls) -> Facts:
    if not function:
        return flow.evaluate(node)
    traits, is_data, use = function.traits, parameter in function.data, Use.COMPUTED
    if traits.asks_type:
        use = Use.KEPT
    elif traits.shape in ("anything", "nothing", "list", "frame", "object") or traits.of == "character":
        use = Use.KEPT if is_data or parameter == DOTS or traits.shape == "anything" else use
    elif is_data and traits.of == "pooled" and traits.shape != "widest":
        use = Use.POOLED
    elif is_data and (
        traits.of in ("same", "pooled") or traits.shape == "simplified" or traits.of == "logical"
    ):
        use = Use.KEPT if traits.shape != "number" or traits.of == "logical" else Use.TYPED
    elif (is_data and traits.of == "number") or traits.shape == "sequence":
        use = Use.TYPED
    elif parameter == DOTS and traits.calls:
        use = Use.KEPT
    if parameter in function.optional and not (traits.shape in _SIZED or parameter in traits.length.split()):
        flow.keep(node)  # NULL may mean something here
    facts = _in_part(node, use, flow) if traits.measures else flow.evaluate(node, use)
    return flow.typed(node, facts, use, always=True) if traits.shape == "elements" and is_data else facts
