"""When NumPy's subscripts pick what R's do, and what reading and assigning with them give."""

from typing import NamedTuple

from rstyle.translate.analysis.facts import (
    ANY_DATA,
    ANY_LIST,
    ANYTHING,
    ATOMIC,
    BOOL,
    FACTOR,
    FLAT,
    FLOAT,
    FOREIGN,
    INT,
    LIST,
    MATRIX,
    NULL,
    NUMBER,
    NUMERIC,
    SCALAR,
    TEXT,
    VECTOR,
    Facts,
    detached,
    join,
)
from rstyle.translate.analysis.operators import same_shape
from rstyle.translate.analysis.plan import Form, Plan, Role
from rstyle.translate.analysis.spans import ANY_LENGTH, ONE, Span, exactly
from rstyle.translate.syntax import Call, Name, Node, Number, Text, is_call, unwrapped

_VIEWS = (Form.RUN, Form.AFTER, Form.BUT_LAST, Form.ALL)
_MOST_FIELDS = 50


class Selection(NamedTuple):
    """What one subscript picks along one axis."""

    form: Form
    length: Span
    inside: bool
    """Whether it is sure to pick neither NA nor past the end."""
    extent: object = None


def _reaches_at_most(index: Facts, length: Span, extent: object) -> bool:
    by_name = index.limit and extent is not None and index.limit.extent is extent and index.limit.offset <= 0
    return bool(by_name) or index.span.high <= length.low


def _select(node: Node | None, index: Facts | None, axis: Facts) -> Selection:
    """`axis` is a vector as long as the axis."""
    if node is None or index is None:
        return Selection(Form.ALL, axis.length, True, axis.extent)
    node, some = unwrapped(node), Span(0, axis.length.high)
    if index.kinds == BOOL and same_shape(index, axis):
        usable = index.shapes == axis.shapes and not (index.missing or index.labelled)
        return Selection(Form.MASK if usable else Form.HELPER, some, not index.missing)
    if not index.only(NUMBER, FLAT):
        return Selection(Form.HELPER, index.length if index.only(TEXT, FLAT) else ANY_LENGTH, False)
    if index.span.high <= -1 and not index.missing:
        return _left_out(node, index, axis)
    if index.span.low < 1:
        return Selection(
            Form.HELPER, Span(0, index.length.high) if index.span.low > -1 else ANY_LENGTH, False
        )
    inside = not index.missing and _reaches_at_most(index, axis.length, axis.extent)
    form = Form.HELPER
    if inside and index.shapes == SCALAR:
        form = Form.POSITION
    elif inside and index.shapes == VECTOR and not index.labelled:
        form = Form.RUN if index.ascending and is_call(node, ":") else Form.POSITIONS
    return Selection(form, index.length, inside, index.extent)


def _left_out(node: Node, index: Facts, axis: Facts) -> Selection:
    left = Span(max(axis.length.low - index.length.high, 0), axis.length.high)
    form = Form.HELPER
    if is_call(node, "-") and len(node.operands) == 1:
        dropped = unwrapped(node.operands[0])
        first = dropped.operands[0] if is_call(dropped, ":") else dropped
        parts = dropped.operands if is_call(dropped, "length", "nrow", "ncol") else [dropped]
        is_inert = all(isinstance(part, Name | Number) for part in parts)
        if isinstance(first, Number) and first.value == 1 and not index.fractional:
            form, left = Form.AFTER, Span(left.low, max(left.high - index.length.low, 0))
        elif (
            index.is_single and axis.length.is_exact and index.span == exactly(-axis.length.low) and is_inert
        ):
            form, left = Form.BUT_LAST, exactly(left.low)
        elif index.is_single and -index.span.low <= axis.length.low:
            left = Span(left.low, left.high - 1)
    return Selection(form, left, True)


def _selections(node: Call, x: Facts, indices: list[Facts | None], plan: Plan) -> list[Selection]:
    """One for each subscript, or none if their number is not sure to suit x."""
    if len(indices) == 1:
        axes = [x]
    elif len(indices) == 2 and x.shapes == MATRIX:
        axes = [Facts().vector(x.rows, extent=x.sides[0]), Facts().vector(x.columns, extent=x.sides[1])]
    else:
        return []
    found = []
    for position, (index, axis) in enumerate(zip(indices, axes, strict=True), 1):
        subscript = node.arguments[position].value
        selection = _select(subscript, index, axis)
        form = plan.settle((node, position), selection.form)
        if index and subscript:
            plan.allow((subscript, Role.INTEGER), index.kinds == INT)
        found.append(selection._replace(form=form))
    return found


def _numpy_agrees(x: Facts, picks: list[Selection]) -> bool:
    forms = [pick.form for pick in picks]
    if not picks or Form.HELPER in forms or x.shapes != (VECTOR if len(picks) == 1 else MATRIX):
        return False
    if len(picks) == 1 or Form.POSITION in forms:
        return True
    return any(form in _VIEWS for form in forms) and all(pick.length.low > 1 for pick in picks)


def read(node: Call, x: Facts, indices: list[Facts | None], may_view: bool, plan: Plan) -> Facts:
    """`x[...]`, and `x[[...]]` of what is not a list."""
    keywords = any(argument.name for argument in node.arguments)
    picks = [] if keywords else _selections(node, x, indices, plan)
    single = bool(picks) and all(pick.form is Form.POSITION for pick in picks)
    is_view = not single and all(pick.form in (*_VIEWS, Form.POSITION) for pick in picks)
    simple = x.only(ATOMIC) and not (x.missing and x.kinds & (BOOL | TEXT))
    suits = (single or not x.labelled) if node.name == "[[" else not x.labelled
    suits = suits and (single or node.name == "[") and (may_view or not is_view)
    plan.allow(node, simple and suits and _numpy_agrees(x, picks))
    if not x.only(ATOMIC):
        return (ANY_LIST if x.kinds == LIST and node.name == "[" else ANYTHING)._replace(volatile=x.volatile)

    elements, labelled = x.elements(), x.labelled and node.name == "["
    if not (picks and all(pick.inside for pick in picks)) and not _never_absent(node, indices):
        elements = elements._replace(missing=True, kinds=x.kinds | (FLOAT if x.kinds & INT else 0))
    kept = [pick for pick in picks if pick.length != ONE]
    if node.name == "[[" or (picks and not kept and picks[0].form is not Form.ALL):
        is_array = labelled or (elements.missing and x.kinds & (BOOL | TEXT))
        is_scalar = _all_scalars(indices) and not is_array and not any(pick.form in _VIEWS for pick in picks)
        result = elements.scalar() if is_scalar else elements.flat(ONE, labelled)
        return result if single or not is_view else result.viewing(x)
    if not picks or (len(picks) == 1 and picks[0].form is Form.ALL):
        return elements.any_shape(labelled).viewing(x)
    if len(kept) < 2:
        result = elements.flat((kept or picks)[0].length, labelled, (kept or picks)[0].extent)
    elif any(pick.length.has(1) for pick in picks):
        result = elements.any_shape(labelled)
    else:
        result = elements.matrix(picks[0].length, picks[1].length, labelled)
    return result.viewing(x) if is_view else result


def _all_scalars(indices: list[Facts | None]) -> bool:
    return all(index and index.only(NUMBER, SCALAR) for index in indices)


def _never_absent(node: Call, indices: list[Facts | None]) -> bool:
    """Past the end of an axis, or of `[[`, is an error and no NA."""
    strict = len(indices) > 1 or node.name.startswith("[[")
    return strict and all(not index or index.is_clean or index.kinds == TEXT for index in indices)


def read_field(node: Call, x: Facts, plan: Plan) -> Facts:
    """`x$name`, and `x[["name"]]` of a list."""
    name = node.operands[1]
    known = x.field(name.value) if x.kinds == LIST and isinstance(name, Text) else None
    plan.allow(node, known is not None)
    return (known or ANYTHING)._replace(shares=FOREIGN, volatile=x.volatile)


def update(
    node: Call, x: Facts, indices: list[Facts | None], value: Facts, in_place: bool, plan: Plan
) -> Facts:
    """`x[...] <- value`, and `x[[...]] <- value`."""
    picks = _selections(node, x, indices, plan)
    holds = (x.kinds == FLOAT and value.only(NUMBER if x.missing else NUMERIC)) or (
        x.kinds in (INT, BOOL) and value.only(x.kinds | BOOL) and not (x.missing or value.missing)
    )
    kept = [pick for pick in picks if pick.form is not Form.POSITION]
    if value.shapes == SCALAR:
        whole_mask = x.shapes == MATRIX and [pick.form for pick in picks] == [Form.MASK]
        fits = whole_mask or _numpy_agrees(x, [pick._replace(length=exactly(2)) for pick in picks])
    else:
        place = Facts().vector(kept[0].length, extent=kept[0].extent) if len(kept) == 1 else None
        fits = (
            place is not None
            and not value.shapes & ~FLAT
            and same_shape(value, place)
            and _numpy_agrees(x, picks)
        )
    plan.allow(node, in_place and holds and fits and (node.name == "[<-" or not kept))
    if x.kinds == LIST:
        return ANY_LIST
    if not (x.only(ATOMIC | NULL) and value.only(ATOMIC)) or (x.kinds & NULL and node.name == "[[<-"):
        return ANY_DATA._replace(kinds=x.kinds & (FACTOR | NULL) | ATOMIC | LIST)

    grows = len(indices) < 2 and not (picks and picks[0].inside)
    elements = join(x.elements(), value.elements())
    kinds = x.kinds if holds else elements.kinds | (x.kinds & NULL if value.length.low == 0 else 0)
    kinds |= FLOAT if kinds & INT and (grows or elements.missing) else 0
    if x.missing and value.kinds & BOOL:  # a vector of NA becomes a logical one
        kinds |= BOOL
    result = elements._replace(kinds=kinds, missing=elements.missing or grows)
    result = result._replace(integer=result.span if kinds & (INT | BOOL) else Facts().integer)
    if not grows:
        return result.shaped_like(x)._replace(
            shapes=x.shapes & ~SCALAR | (VECTOR if x.shapes & SCALAR else 0)
        )
    labelled = x.labelled or any(index and index.kinds & TEXT for index in indices)
    if x.shapes & ~FLAT:
        return result.any_shape(labelled)
    return result.vector(Span(x.length.low, ANY_LENGTH.high), labelled)


def update_field(node: Call, x: Facts, value: Facts) -> Facts:
    """`x$name <- value`."""
    name = node.operands[1].value if isinstance(node.operands[1], Text) else ""
    others = [(known, facts) for known, facts in x.fields if known != name and x.kinds == LIST]
    if value.kinds & NULL:
        return with_fields(others)._replace(kinds=LIST | x.kinds & NULL)
    return with_fields([*others, (name, value)])


def with_fields(fields: list[tuple[str, Facts]]) -> Facts:
    """A list that has these elements, among others."""
    spellings = [name.replace(".", "_").rstrip("_") for name, _ in fields[:_MOST_FIELDS]]
    kept = [
        (name, detached(facts)._replace(fields=_shallow(facts)))
        for (name, facts), spelling in zip(fields, spellings, strict=False)
        if spelling and spellings.count(spelling) == 1
    ]
    return ANY_LIST._replace(fields=tuple(kept))


def _shallow(facts: Facts) -> tuple[tuple[str, Facts], ...]:
    return tuple((name, inner._replace(fields=())) for name, inner in facts.fields)
