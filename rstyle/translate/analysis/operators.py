"""When Python's operators give what R's do, and what they give."""

import math

from rstyle.translate.analysis import spans
from rstyle.translate.analysis.facts import (
    ANY_SHAPE,
    ATOMIC,
    BOOL,
    FLAT,
    FLOAT,
    INT,
    MATRIX,
    NUMBER,
    NUMERIC,
    SCALAR,
    TEXT,
    VECTOR,
    Facts,
    Limit,
    doubles,
    flags,
)
from rstyle.translate.analysis.plan import Form, Plan, Role
from rstyle.translate.analysis.spans import ANY, ANY_LENGTH, EMPTY, UNIT, Span
from rstyle.translate.syntax import Call, Name, Node, Number, unwrapped

_EXACT, _SMALL = 2.0**53, 2.0**32


def same_shape(x: Facts, y: Facts) -> bool:
    if x.extent is not None and x.extent is y.extent:
        return True
    if x.shapes == y.shapes == MATRIX:
        return x.rows.is_exact and x.columns.is_exact and (x.rows, x.columns) == (y.rows, y.columns)
    return not (x.shapes | y.shapes) & ~FLAT and x.length.is_exact and x.length == y.length


def paired(x: Facts, y: Facts) -> tuple[Facts, bool]:
    """The shape that R's recycling gives, and whether NumPy's broadcasting is sure to give it too."""
    if x.is_single and not y.is_single:
        x, y = y, x
    if y.is_single or same_shape(x, y):
        shapes = x.shapes
        if shapes & SCALAR and y.shapes != SCALAR:
            shapes = shapes | VECTOR if y.shapes & SCALAR else shapes & ~SCALAR | VECTOR
        labelled = x.labelled or (y.labelled and (not y.is_single or x.length.has(1)))
        return Facts().shaped_like(x)._replace(shapes=shapes, labelled=labelled), True
    labelled = x.labelled or y.labelled
    for grid, other in ((x, y), (y, x)):
        if grid.shapes == MATRIX and (other.shapes == MATRIX or other.length.within(1, grid.length.low)):
            return Facts().shaped_like(grid)._replace(labelled=labelled), False
    if (x.shapes | y.shapes) & ~FLAT:
        return Facts().any_shape(labelled), False
    shortest = max(x.length.low, y.length.low) if x.length.low and y.length.low else 0
    return Facts().flat(Span(shortest, max(x.length.high, y.length.high)), labelled), False


def _integers_differ(operator: str, x: Span, y: Span) -> bool:
    """Whether integers within these bounds may wrap round, raise, or keep digits that a double loses."""
    if x.is_empty or y.is_empty or operator in ("/", "%%", "%/%"):
        return False
    if operator in ("+", "-") and min(x.magnitude, y.magnitude) <= _SMALL and not (x.is_exact and y.is_exact):
        return False  # no loop runs for long enough to count that far
    return (operator == "^" and y.low < 0) or spans.calculate(operator, x, y).magnitude > _EXACT


def _needs_float(operator: str, x: Facts, y: Facts) -> bool:
    logical = (x.kinds | y.kinds) & BOOL if operator == "^" else x.kinds & y.kinds & BOOL and operator != "/"
    return bool(logical) or _integers_differ(operator, x.integer, y.integer)


def _may_raise(operator: str, x: Facts, y: Facts) -> bool:
    """Whether Python may raise, or give another answer, where R gives Inf or NaN."""
    natives = not (x.native.is_empty or y.native.is_empty)
    if operator == "/":
        return natives and y.native.has(0)
    if operator == "^":
        if x.span.low == -math.inf and y.fractional:
            return True
        unreal = x.native.low < 0 and y.fractional
        return natives and (unreal or not spans.calculate("^", x.native, y.native).is_finite)
    if operator in ("%%", "%/%"):
        by_zero = (natives and y.native.has(0)) or (not x.integer.is_empty and y.integer.has(0))
        return by_zero or (operator == "%/%" and not x.span.is_finite)
    return False


def _as_float(x: Facts) -> Facts:
    return x._replace(kinds=FLOAT, integer=EMPTY, native=x.span)


def float_side(node: Call, plan: Plan) -> int | None:
    """The operand to make a float: a literal if there is one, and otherwise a scalar."""
    literals = [isinstance(operand, Number) for operand in node.operands]
    scalars = [plan.is_plain(node, role) for role in (Role.FLOAT_LEFT, Role.FLOAT_RIGHT)]
    return next((choices.index(True) for choices in (literals, scalars) if any(choices)), None)


def arithmetic(node: Call, x: Facts, y: Facts, plan: Plan) -> Facts:
    operator = node.name
    shape, broadcasts = paired(x, y)
    plan.allow((node, Role.FOLDING), not x.kinds & BOOL)
    plan.allow((node, Role.FLOAT_LEFT), x.shapes == SCALAR)
    plan.allow((node, Role.FLOAT_RIGHT), y.shapes == SCALAR)
    form = Form.PLAIN if broadcasts and x.only(NUMERIC) and y.only(NUMERIC) else Form.HELPER
    if form is Form.PLAIN and (_needs_float(operator, x, y) or plan.form(node) is Form.FLOAT):
        side = float_side(node, plan)
        x, y = (_as_float(x) if side == 0 else x), (_as_float(y) if side == 1 else y)
        form = Form.HELPER if side is None else Form.FLOAT
    form = plan.settle(node, Form.HELPER if _may_raise(operator, x, y) else form)

    left, right = map(unwrapped, node.operands)
    square = (
        operator == "*" and isinstance(left, Name) and isinstance(right, Name) and left.name == right.name
    )
    if square:
        x = y = x._replace(span=spans.absolute(x.span))
    result = calculated(operator, x, y).shaped_like(shape)
    if form is Form.HELPER:
        return result
    native = spans.calculate(operator, x.native, y.native)
    integer = EMPTY if operator == "/" else spans.calculate(operator, x.integer, y.integer)
    if operator == "^" and integer.is_finite and not integer.is_empty:
        integer = Span(math.floor(integer.low), math.ceil(integer.high))
    is_float = operator == "/" or (x.kinds | y.kinds) & FLOAT or x.missing or y.missing
    kinds = (0 if integer.is_empty else INT) | (FLOAT if is_float or integer.is_empty else 0)
    return result._replace(kinds=kinds, native=native, integer=integer)


def calculated(operator: str, x: Facts, y: Facts) -> Facts:
    """The elements that an arithmetic operator gives, as doubles."""
    if not (x.only(NUMERIC) and y.only(NUMERIC)):
        x, y = (z._replace(span=z.span.join(spans.exactly(0))) for z in (x, y))
    span = spans.calculate(operator, x.span, y.span)
    missing = x.missing or y.missing or spans.may_be_nan(operator, x.span, y.span, not y.fractional)
    fractional = x.fractional or y.fractional or operator == "/" or (operator == "^" and y.span.low < 0)
    if operator == "%/%" or (span.is_exact and span.low % 1 == 0):
        fractional = False
    if operator == "^" and (x.missing or y.missing):  # NA^0 and 1^NA
        span = span.join(spans.ONE)
    if not fractional and span.is_finite and not span.is_empty:
        high = span.high - 1 if operator == "%%" and span.high == y.span.high >= 1 else span.high
        span = Span(float(math.ceil(span.low)), float(math.floor(high)))
    if operator == "+" and x.span.is_exact:
        x, y = y, x
    limit = None
    if x.limit and operator in ("+", "-") and y.span.is_finite and not y.span.is_empty:
        step = y.span.high if operator == "+" else -y.span.low
        limit = Limit(x.limit.extent, x.limit.offset + step, x.limit.exact and y.span.is_exact)
    return doubles(span, missing, fractional)._replace(limit=limit)


def sign(node: Call, x: Facts, plan: Plan) -> Facts:
    """Unary plus and minus."""
    plain = plan.allow(node, x.only(NUMBER))
    result = x.elements() if plain else doubles(x.span, x.missing, x.fractional)
    result = result.shaped_like(x)._replace(native=x.native if plain else EMPTY)
    return result if node.name == "+" else result.bounded(spans.negative)


def _logical(shape: Facts, missing: bool) -> Facts:
    """A logical that holds NA is always an array."""
    result = flags(missing).shaped_like(shape)
    if shape.shapes & SCALAR:
        return result._replace(native=UNIT, shapes=shape.shapes | (VECTOR if missing else 0))
    return result


def comparison(node: Call, x: Facts, y: Facts, plan: Plan) -> Facts:
    shape, broadcasts = paired(x, y)
    alike = (x.only(NUMERIC) and y.only(NUMERIC)) or (
        x.kinds == y.kinds == TEXT and node.name in ("==", "!=")
    )
    missing = x.missing or y.missing or not (x.only(ATOMIC) and y.only(ATOMIC))
    plan.allow(node, broadcasts and alike and not missing)
    return _logical(shape, missing)


def connective(node: Call, x: Facts, y: Facts, plan: Plan) -> Facts:
    """`&` and `|`. Arrays that hold NA know R's rules themselves."""
    shape, broadcasts = paired(x, y)
    missing = x.missing or y.missing
    plan.allow(node, broadcasts and x.kinds == y.kinds == BOOL and not (missing and shape.labelled))
    return _logical(shape, missing)


def negation(node: Call, x: Facts, plan: Plan) -> Facts:
    """`!`: Python's `not` for a scalar, and `~` for an array."""
    form = Form.HELPER
    if x.only(NUMERIC, SCALAR) and not x.missing:
        form = Form.PLAIN
    elif x.only(BOOL, ANY_SHAPE & ~SCALAR):
        form = Form.MASK
    plan.settle(node, form)
    return _logical(x, x.missing)


def short_circuit(node: Call, x: Facts, y: Facts, plan: Plan) -> Facts:
    """`&&` and `||`. Python's `and` and `or` return their second operand as it is."""
    known = x.only(BOOL, FLAT) and not x.missing
    plan.allow(node, known and y.only(BOOL, FLAT) and y.is_single and not (x.labelled or y.labelled))
    shapes = x.shapes & FLAT | y.shapes & FLAT | SCALAR
    return _logical(
        Facts(shapes=shapes, length=spans.ONE), x.missing or y.missing or bool((x.kinds | y.kinds) & TEXT)
    )


def condition(node: Node, x: Facts, plan: Plan) -> None:
    """NumPy raises, as R does, for a condition that is empty, long, or a logical NA."""
    plan.allow((node, Role.CONDITION), x.only(BOOL) or (x.only(NUMERIC) and not x.missing))


def colon(node: Call, x: Facts, y: Facts, plan: Plan) -> Facts:
    for operand, facts in zip(node.operands, (x, y), strict=True):
        plan.allow((operand, Role.INTEGER), facts.only(INT, SCALAR))
    return run(x, y)


def run(x: Facts, y: Facts) -> Facts:
    """The numbers from x to y by steps of one."""
    if not (x.only(NUMERIC) and y.only(NUMERIC)) or x.span.is_empty or y.span.is_empty:
        return doubles(ANY, False).vector(Span(1, ANY_LENGTH.high))
    gap, span = spans.calculate("-", y.span, x.span), x.span.join(y.span)
    whole = not (x.fractional or y.fractional)
    slack = 0 if whole else 1e-6  # R forgives an end that falls just short
    steps = spans.absolute(gap).meet(0, ANY_LENGTH.high).join(EMPTY if gap.is_finite else ANY_LENGTH)
    length = Span(steps.low // 1 + 1, (steps.high + slack) // 1 + 1) if not steps.is_empty else ANY_LENGTH
    rises = whole and gap.low >= 0
    limit = y.limit._replace(exact=False) if y.limit and rises else None
    if x.limit and whole and gap.high <= 0:
        limit = x.limit._replace(exact=False)
    extent = counted_extent(y) if rises and x.span == spans.ONE else None
    elements = doubles(Span(span.low - slack, span.high + slack), False, x.fractional)
    is_range = rises and x.shapes == y.shapes == SCALAR
    return elements.vector(length, extent=extent)._replace(limit=limit, ascending=is_range)


def counted_extent(count: Facts) -> object:
    """The extent of a vector whose length is this number."""
    return count.limit.extent if count.limit and count.limit.exact and count.limit.offset == 0 else None


def matrix_product(node: Call, x: Facts, y: Facts, plan: Plan) -> Facts:
    plan.allow(node, x.only(FLOAT, MATRIX) and y.only(FLOAT, MATRIX))
    rows, columns = (
        (x.rows if x.shapes == MATRIX else ANY_LENGTH),
        (y.columns if y.shapes == MATRIX else ANY_LENGTH),
    )
    if x.shapes == MATRIX and not y.shapes & ~FLAT and x.columns.low > 1:
        columns = spans.ONE
    if y.shapes == MATRIX and not x.shapes & ~FLAT and y.rows.low > 1:
        rows = spans.ONE
    span = spans.calculate("*", spans.calculate("*", x.span, y.span), ANY_LENGTH)
    clean = x.is_clean and y.is_clean and span.is_finite
    return doubles(span if clean else ANY, not clean).matrix(rows, columns, x.labelled or y.labelled)
