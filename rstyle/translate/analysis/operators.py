"""When Python's operators give what R's do, and what they give.

They do if either operand is a Vector. So each rule here is about the case that both are scalars.
"""

import math

from rstyle.language.syntax import Call, Name, Number, unwrapped
from rstyle.translate.analysis import spans
from rstyle.translate.analysis.facts import (
    ARRAY,
    ATOMIC,
    CLASSED,
    DOUBLE,
    FLAT,
    FOLLOWS_R,
    GRID,
    INTEGER,
    INTS,
    LIST,
    LOGICAL,
    NULL,
    NUMBER,
    NUMERIC,
    NUMPY_FLOAT,
    NUMPY_INT,
    OBJECT,
    OTHER,
    PYTHON_FLOAT,
    PYTHON_INT,
    PYTHONS,
    SCALAR,
    SINGLE,
    SOME,
    TEXT,
    UNKNOWN,
    VECTOR,
    Extent,
    Facts,
    Limit,
    asked_for,
    doubles,
    literal,
    logicals,
)
from rstyle.translate.analysis.plan import Form, Plan, Use
from rstyle.translate.analysis.spans import ANY, ANY_LENGTH, EMPTY, ONE, UNIT, Span
from rstyle.translate.library import COMPARISONS

_EXACT = 2.0**53
_SHOWN = (Use.KEPT, Use.TYPED)
_PRINTED_IN_FULL = 99_999
"""Up to here, R prints a whole double as it does an integer."""


def paired(x: Facts, y: Facts) -> Facts:
    """The shape that R's recycling gives."""
    if (x.is_single and not y.is_single) or (y.held_as(GRID) and not x.held_as(GRID)):
        x, y = y, x
    both = x.holders | y.holders
    holders = (SCALAR if x.holders & SCALAR and y.holders & SCALAR else 0) | both & FOLLOWS_R
    shape = x._replace(holders=holders | (VECTOR if both & OTHER else 0), named=x.named or y.named)
    if x.held_as(GRID) and (y.length.span.low > 0 or y.held_as(GRID)) and x.length.span.low != 1:
        return shape._replace(holders=GRID | both & CLASSED)
    if y.is_single:
        return shape._replace(named=x.named or (y.named and x.length.span.has(1)))
    shape = shape._replace(rows=UNKNOWN, columns=UNKNOWN)
    if x.length.equals(y.length):
        return shape
    (x_low, x_high), (y_low, y_high) = x.length.span, y.length.span
    length = Extent(Span(max(x_low, y_low) if x_low and y_low else 0, max(x_high, y_high)))
    return shape._replace(holders=shape.holders | VECTOR, length=length)


def _finished(elements: Facts, x: Facts, y: Facts) -> Facts:
    """An operator's result. What has a class may give a value of any class."""
    result = elements.shaped_like(paired(x, y))
    if (x.holders | y.holders) & CLASSED:
        result = result._replace(
            kinds=result.kinds | (x.kinds | y.kinds) & OBJECT, holders=result.holders | VECTOR
        )
    result = result._replace(only_if_scalar=x.only_if_scalar or y.only_if_scalar)
    return result if result.holders & SCALAR else result.in_general()


def _follows_r(x: Facts, y: Facts) -> bool:
    return x.held_as(FOLLOWS_R) or y.held_as(FOLLOWS_R)


def _calculated(operator: str, x: Facts, y: Facts) -> Facts:
    """The elements that an arithmetic operator gives in R."""
    span = spans.calculate(operator, x.span, y.span)
    missing = x.missing or y.missing or spans.may_be_nan(operator, x.span, y.span, not y.fractional)
    fractional = x.fractional or y.fractional or operator == "/" or (operator == "^" and y.span.low < 0)
    if operator == "%/%" or (span.is_exact and span.low % 1 == 0):
        fractional = False
    if operator == "^" and (x.missing or y.missing):  # NA^0 and 1^NA
        span = span.join(ONE)
    if not fractional and span.is_finite and not span.is_empty:
        high = span.high - 1 if operator == "%%" and span.high == y.span.high >= 1 else span.high
        span = Span(float(math.ceil(span.low)), float(math.floor(high)))
    kinds = INTEGER if operator not in ("/", "^") and x.kinds & ~DOUBLE and y.kinds & ~DOUBLE else 0
    if not kinds or (x.kinds | y.kinds) & DOUBLE or span.magnitude >= 2**31:
        kinds |= DOUBLE
    kinds |= DOUBLE if (x.kinds | y.kinds) & NULL else 0
    narrow = operator not in ("/", "^") and all(
        z.narrow or z.holders & INTS or z.only_if_scalar for z in (x, y)
    )
    narrow = narrow or bool(kinds & INTEGER and (x.narrow or y.narrow))
    if operator == "+" and x.span.is_exact:
        x, y = y, x
    limit = None
    if x.limit and operator in ("+", "-") and y.is_whole:
        step = y.span.high if operator == "+" else -y.span.low
        limit = Limit(x.limit.size, x.limit.offset + step, x.limit.exact and y.span.is_exact)
    return Facts(kinds, span=span, missing=missing, fractional=fractional, limit=limit, narrow=narrow)


def _may_be_minus_zero(operator: str, x: Span, y: Span) -> bool:
    """Whether doubles may give -0, which `1 / x` tells from 0, and which integers lack."""
    return operator in ("*", "%/%") and ((x.has(0) and y.low < 0) or (y.has(0) and x.low < 0))


def _needs_float(operator: str, x: Facts, y: Facts, use: Use, plan: Plan) -> bool:
    """Whether two ints may give another answer than the doubles that they stand for."""
    if not (x.holders & INTS and y.holders & INTS):
        return False
    if operator == "/":
        return False
    size = spans.calculate(operator, x.native, y.native).magnitude
    is_step = operator in ("+", "-") and min(x.native.magnitude, y.native.magnitude) <= 2.0**32
    if (size > _EXACT and not (is_step and size < math.inf and not x.native.is_exact)) or (
        operator == "^" and y.native.low < 0
    ):
        return True
    if use is Use.COMPARED or not (operator == "^" or (x.kinds | y.kinds) & DOUBLE):
        return False
    looks_integer = plan.asks_types or (use in _SHOWN and size > _PRINTED_IN_FULL)
    is_integer = use in (*_SHOWN, Use.POOLED) and (x.holders | y.holders) & NUMPY_INT
    return bool(looks_integer or is_integer) or _may_be_minus_zero(operator, x.native, y.native)


def _loses_integer(operator: str, x: Facts, y: Facts, use: Use, plan: Plan) -> bool:
    """Whether it shows that two integers, one of them held as a float, give a double."""
    if operator in ("/", "^") or use is Use.COMPARED or not (x.holders | y.holders) & NUMPY_FLOAT:
        return False
    if not (x.kinds & (INTEGER | LOGICAL) and y.kinds & (INTEGER | LOGICAL)):
        return False
    if plan.asks_types or (x.kinds | y.kinds) & OBJECT:
        return plan.asks_types
    is_large = use in _SHOWN and spans.calculate(operator, x.span, y.span).magnitude > _PRINTED_IN_FULL
    return (is_large and not (x.kinds | y.kinds) & DOUBLE) or _may_be_minus_zero(operator, x.span, y.span)


def _may_differ(operator: str, x: Facts, y: Facts) -> bool:
    """Whether Python may raise, or give another answer, where R gives a number, Inf or NaN."""
    if (x.kinds | y.kinds) & NULL or {TEXT, LIST} & {x.kinds, y.kinds}:
        return True
    logicals = [bool(z.kinds & LOGICAL and z.holders & INTS) for z in (x, y)]
    if any(logicals) if operator == "^" else all(logicals) and operator != "/":  # NumPy's True + True is True
        return True
    pythons = bool(x.holders & PYTHONS and y.holders & PYTHONS)
    if operator == "/":
        return pythons and y.native.has(0)
    if operator == "^":
        unreal = y.fractional and (x.span.low == -math.inf or (pythons and x.native.low < 0))
        return unreal or (pythons and not spans.calculate("^", x.native, y.native).is_finite)
    if operator in ("%%", "%/%"):
        by_zero = (pythons or bool(x.holders & INTS and y.holders & INTS)) and y.native.has(0)
        return by_zero or (operator == "%/%" and not x.span.is_finite)
    return False


def _as_float(x: Facts) -> Facts:
    return x._replace(kinds=DOUBLE, holders=PYTHON_FLOAT, native=x.span)


def arithmetic(node: Call, x: Facts, y: Facts, use: Use, plan: Plan) -> Facts:
    """A sign is taken as a product with 1 or -1, which is then x."""
    operator, nodes = node.name, [unwrapped(operand) for operand in node.operands]
    if len(nodes) == 1:
        operator, nodes = "*", [node, *nodes]
    elif operator == "*" and isinstance(nodes[0], Name) and nodes[0].name == getattr(nodes[1], "name", ""):
        x = y = x._replace(span=spans.absolute(x.span)) if isinstance(nodes[1], Name) else x
    result, form = _finished(_calculated(operator, x, y), x, y), Form.PLAIN
    if not _follows_r(x, y):
        are_integers = all(z.kinds & (INTEGER | LOGICAL) for z in (x, y)) and operator != "^"
        if are_integers and (plan.asks_types or not (x.kinds | y.kinds) & DOUBLE):
            form = Form.HELPER if _needs_float(operator, x, y, use, plan) else form
        elif _needs_float(operator, x, y, use, plan):
            scalars = [
                z.only(NUMERIC, SCALAR) and each is not node for z, each in zip((x, y), nodes, strict=True)
            ]
            if (
                scalars[1]
                and (isinstance(nodes[1], Number) or not scalars[0])
                and not isinstance(nodes[0], Number)
            ):
                form, y = Form.FLOAT_RIGHT, _as_float(y)
            else:
                form, x = Form.FLOAT_LEFT if scalars[0] else Form.HELPER, _as_float(x)
        if _may_differ(operator, x, y) or _loses_integer(operator, x, y, use, plan):
            form = Form.HELPER
    plan.forms[node] = form
    if not result.holders & SCALAR:
        return result
    holders = NUMPY_FLOAT if form is Form.HELPER else _holders_after(operator, x, y)
    native = spans.calculate(operator, x.native, y.native) if holders & ~NUMPY_FLOAT else EMPTY
    kinds = result.kinds | (DOUBLE if form is not Form.HELPER and holders & ~INTS else 0)
    return result._replace(kinds=kinds, holders=result.holders & ~SCALAR | holders, native=native)


def _holders_after(operator: str, x: Facts, y: Facts) -> int:
    """What holds the result of Python's own arithmetic on scalars."""
    found = 0
    for left in (PYTHON_INT, PYTHON_FLOAT, NUMPY_INT, NUMPY_FLOAT):
        for right in (PYTHON_INT, PYTHON_FLOAT, NUMPY_INT, NUMPY_FLOAT):
            if x.holders & left and y.holders & right:
                is_int = operator != "/" and not (left | right) & ~INTS
                choices = (
                    (NUMPY_INT, NUMPY_FLOAT) if (left | right) & ~PYTHONS else (PYTHON_INT, PYTHON_FLOAT)
                )
                found |= choices[not is_int]
    return found


def sign(node: Call, x: Facts, use: Use, plan: Plan) -> Facts:
    one = literal(-1 if node.name == "-" else 1)._replace(kinds=INTEGER)
    result = arithmetic(node, one, x, use, plan)
    if x.kinds & LOGICAL and x.holders & NUMPY_INT and plan.form(node) is Form.PLAIN:  # -np.True_ raises
        plan.forms[node] = Form.HELPER
        return result._replace(holders=result.holders | NUMPY_FLOAT)
    return result


def _logical(x: Facts, y: Facts, missing: bool) -> Facts:
    result = _finished(logicals(missing), x, y)
    return result._replace(holders=result.holders | PYTHON_INT) if result.holders & SCALAR else result


def comparison(node: Call, x: Facts, y: Facts, plan: Plan) -> Facts:
    """Python takes a comparison with NaN as false, and sorts strings in another order."""
    numbers = all(z.only(NUMERIC | OBJECT) for z in (x, y))
    texts = x.kinds == y.kinds == TEXT and node.name in ("==", "!=")
    missing = x.missing or y.missing or not (x.only(ATOMIC) and y.only(ATOMIC))
    plan.allow(node, _follows_r(x, y) or ((numbers or texts) and not missing))
    return _logical(x, y, missing)


def connective(node: Call, x: Facts, y: Facts, plan: Plan) -> Facts:
    """`&` and `|`, which on Python's ints work bit by bit."""
    plan.allow(node, _follows_r(x, y) or all(z.only(LOGICAL | OBJECT) for z in (x, y)))
    return _logical(x, y, x.missing or y.missing)


def is_condition(x: Facts) -> bool:
    """Whether Python's `if` takes it as R's does. Vectors and NA raise where R stops."""
    return x.only(LOGICAL | OBJECT) or x.only(NUMERIC, ARRAY) or (x.only(NUMERIC) and not x.missing)


def negation(node: Call, x: Facts, use: Use, plan: Plan) -> Facts:
    """`!`: Python's `not` for one value, and `~` for a Vector."""
    if (x.only(NUMERIC, SCALAR) and not x.missing) or (use is Use.TESTED and is_condition(x)):
        plan.forms[node] = Form.PLAIN
    else:
        plan.forms[node] = Form.MASK if x.held_as(FOLLOWS_R) else Form.HELPER
    return _logical(x, literal(0), x.missing)


def short_circuit(node: Call, x: Facts, y: Facts, use: Use, plan: Plan) -> Facts:
    """`&&` and `||`. Python's `and` and `or` raise if the first is NA, and return an operand as it is."""
    x, y = x.in_general(), y.in_general()
    x, y = (z._replace(missing=z.missing or z.length.span.low == 0) for z in (x, y))  # nothing counts as NA
    if use is Use.TESTED:
        plain = is_condition(x) and is_condition(y) and (not x.missing or _are_na_together(node, plan))
    else:
        plain = not x.missing and all(z.only(LOGICAL, SCALAR) for z in (x, y))
    plan.allow(node, plain)
    verdict = logicals(x.missing or y.missing or bool((x.kinds | y.kinds) & TEXT)).scalar()
    return verdict._replace(holders=verdict.holders | PYTHON_INT)


def _are_na_together(node: Call, plan: Plan) -> bool:
    """Whether it is like `p < 0 || p > 1`, where an NA on the left means one on the right."""
    match [unwrapped(operand) for operand in node.operands]:
        case [Call(operands=[Name() as x, bound]) as left, Call(operands=[Name() as y, _]) as right]:
            relations = {left.name, right.name} <= set(COMPARISONS)
            return relations and x.name == y.name and not plan.of(bound).in_general().missing
    return False


def run(x: Facts, y: Facts) -> Facts:
    """`x:y`."""
    x, y = x.in_general(), y.in_general()
    if not x.only(NUMERIC) or x.span.is_empty or y.span.is_empty:
        return doubles(ANY, False)._replace(kinds=NUMBER).vector(SOME)
    gap, span = spans.calculate("-", y.span, x.span), x.span.join(y.span).meet(-1.7e308, 1.7e308)
    slack = 1e-6 if x.fractional or y.fractional else 0  # R forgives an end that falls just short
    steps = spans.absolute(gap).meet(0, ANY_LENGTH.high - 1).join(EMPTY if gap.is_finite else UNIT)
    length = SOME if steps.is_empty else Extent(Span(steps.low // 1 + 1, (steps.high + slack) // 1 + 1))
    larger = None if slack else y if gap.low >= 0 else x if gap.high <= 0 else None
    if larger is y and x.span == ONE:
        length = length._replace(size=asked_for(y).size)
    limit = larger.limit._replace(exact=False) if larger and larger.limit else None
    kinds = NUMBER if x.fractional or span.magnitude >= 2**31 else INTEGER
    span = Span(span.low - slack, span.high + slack)
    return Facts(kinds, span=span, fractional=x.fractional, limit=limit).vector(length)


def rises(x: Facts, y: Facts) -> bool:
    """Whether `x:y` counts up through whole numbers, as Python's `range` and slices do."""
    return x.is_whole and y.is_whole and x.span.high <= y.span.low


def matrix_product(node: Call, x: Facts, y: Facts, plan: Plan) -> Facts:
    plan.allow(node, _follows_r(x, y))
    if not (x.only(ATOMIC | NULL) and y.only(ATOMIC | NULL)):
        return doubles().matrix()
    rows, columns = x.rows if x.held_as(GRID) else UNKNOWN, y.columns if y.held_as(GRID) else UNKNOWN
    if x.held_as(GRID) and y.held_as(FLAT) and x.columns.span.low > 1:
        columns = SINGLE
    if y.held_as(GRID) and x.held_as(FLAT) and y.rows.span.low > 1:
        rows = SINGLE
    return doubles().matrix(rows, columns, x.named or y.named)
