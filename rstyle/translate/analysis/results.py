"""What a call of a library function gives, worked out from the function's traits."""

from collections.abc import Callable

from rstyle.translate.analysis import spans
from rstyle.translate.analysis.facts import (
    ANY_LIST,
    ANYTHING,
    ARRAY,
    ATOMIC,
    CLASSED,
    DOUBLE,
    FLAT,
    FOREIGN,
    FRESH,
    FUNCTION,
    GRID,
    INTEGER,
    INTS,
    LIST,
    LOGICAL,
    NA,
    NONE,
    NULL,
    NUMBER,
    NUMERIC,
    OBJECT,
    OTHER,
    PYTHON_INT,
    PYTHONS,
    SCALAR,
    SINGLE,
    UNKNOWN,
    VECTOR,
    Extent,
    Facts,
    Limit,
    Size,
    asked_for,
    count,
    doubles,
    function,
    join,
    join_all,
    literal,
    pool,
    up_to,
)
from rstyle.translate.analysis.given import Given, elements_of
from rstyle.translate.analysis.operators import paired, run
from rstyle.translate.analysis.spans import ANY, ANY_LENGTH, ONE, UNIT, Span, exactly
from rstyle.translate.analysis.subscripts import with_fields
from rstyle.translate.analysis.tables import of_frame
from rstyle.values.traits import FINITE


def result(given: Given) -> Facts:
    """In R's terms: positions count from 1."""
    traits, found = given.traits, None
    if not given.named.keys().isdisjoint(traits.unless.split()):
        found = ANY_LIST if traits.shape == "list" and traits.calls else None
    elif rule := _WHOLE_RULES.get(traits.shape):
        found = rule(given)
    else:
        found = _with_python_scalars(given, _SHAPE_RULES[traits.shape](given, elements_of(given)))
        found = _with_other_kinds(given, found) if traits.of in ("same", "pooled") else found
    found = found or ANYTHING
    if traits.is_new:
        return found._replace(shares=FRESH, volatile=FRESH)
    # Some results have one vector under two names, and those with effects may be the library's own state.
    if not (traits.fields or traits.effects or any(x.shares or not x.only(ATOMIC) for x in given.values)):
        return found._replace(shares=FRESH)
    if found.shares or traits.of == "same" or traits.shape in ("values", "converted"):  # it may be a view
        volatile = max(x.volatile for x in [found, *given.values])
        return found._replace(shares=found.shares or FOREIGN, volatile=volatile)
    return found


def _with_other_kinds(given: Given, found: Facts) -> Facts | None:
    """What is taken from a list is a list, and likewise for NULL and for an object."""
    shape, kinds = given.traits.shape, join_all(x.in_general() for x in given.data).kinds
    if kinds & (LIST | FUNCTION) and shape != "number":
        if shape not in ("matrix", "array"):
            return None
        found = found._replace(kinds=found.kinds | LIST, shares=FOREIGN)
    if kinds & OBJECT:
        found = found._replace(kinds=found.kinds | OBJECT, holders=found.holders | CLASSED)
    takes_null = given.traits.labels or shape not in ("number", "matrix", "array")
    return join(found, NONE) if takes_null and all(x.kinds & NULL for x in given.data) else found


def _with_python_scalars(given: Given, found: Facts) -> Facts:
    """Most functions give NumPy's scalars, but `abs` and its kin leave Python's as they are."""
    traits, holders = given.traits, 0
    if not found.holders & SCALAR or traits.measures or traits.shape in ("draws", "sample"):
        return found
    if traits.of in ("same", "number", "pooled") or traits.shape in ("values", "converted"):
        holders = PYTHONS if any(x.holders & PYTHONS for x in given.data) else 0
    if traits.of in ("logical", "position", "integer") or (traits.rounds and traits.of == "number"):
        holders |= PYTHON_INT
    found = found._replace(native=found.span) if holders else found
    return found._replace(holders=found.holders | holders | (CLASSED if found.kinds & OBJECT else 0))


def _number(given: Given, elements: Facts) -> Facts:
    x, traits = given.first, given.traits
    if traits.measures == "length" or (traits.measures and x.held_as(GRID)):
        extent: Extent = getattr(x, traits.measures)
        return count(extent.span)._replace(limit=Limit(extent.size, exact=True) if extent.size else None)
    if traits.measures:  # a vector has no rows, and a table of one axis has NA columns
        return join_all([count(ANY_LENGTH), *([] if traits.complete else [NONE, NA._replace(kinds=INTEGER)])])
    if traits.of == "position":  # there may be none, or it may have a name
        is_one = x.only(NUMERIC) and x.length.span.low > 0 and not (x.missing or x.named)
        elements = elements._replace(missing=False)
        return elements.scalar() if is_one else elements.flat(Extent(UNIT), True)
    if traits.of == "same" and (x.length.span.low == 0 or len(given.values) > len(given.data)):
        elements = elements._replace(kinds=elements.kinds | NUMBER, span=ANY)  # max(numeric(0)) is -Inf
    if traits.of == "same" and elements.kinds & LOGICAL:
        elements = elements._replace(kinds=elements.kinds | INTEGER)
    return elements.scalar()


def _spread(given: Given, elements: Facts) -> Facts:
    is_flat = all(x.held_as(FLAT) or x.kinds == NULL for x in given.values)
    return elements.scalar() if is_flat else join(elements.scalar(), elements.matrix())


def _vector(given: Given, elements: Facts) -> Facts:
    is_new = given.traits.length or given.traits.counts_up
    return elements.vector(given.length, given.named_data and not is_new)


def _matrix(given: Given, elements: Facts) -> Facts:
    if given.traits.like and given.first.held_as(GRID):
        return elements.shaped_like(given.first)
    sides = given.traits.length.split()
    rows, columns = (asked_for(given.named[side]) if side in given.named else None for side in sides or "..")
    if sides and (known := rows or columns or SINGLE).span.low > 0:  # the other side follows from the data
        low, high = given.first.length.span if given.data else ONE
        other = Extent(Span(-(-low // known.span.high), -(-high // known.span.low)))
        rows, columns = rows or other, columns or (other if rows else SINGLE)
    if given.traits.of == "pooled" and any(x.length.span.low == 0 for x in given.data) and sides:
        elements = elements._replace(missing=True)
    named = "dimnames" in given.named if sides else given.named_data or bool(given.traits.labels)
    return elements.matrix(rows or UNKNOWN, columns or UNKNOWN, named)


def _widest(given: Given, elements: Facts) -> Facts:
    operands = [given.named[given.traits.like]] if given.traits.like in given.named else given.values
    shape = (operands or [ANYTHING])[0]
    for operand in operands:
        shape = paired(shape, operand)
    if given.traits.like and given.traits.of == "pooled":  # as in `ifelse`, where NA comes from the test too
        is_known = shape.only(NUMERIC) and not shape.in_general().missing
        gaps = not is_known or any(x.length.span.low == 0 for x in given.data)
        kinds = elements.kinds | pool(given.data).kinds & ATOMIC
        kinds |= LOGICAL if gaps or shape.length.span.low == 0 else 0
        elements = elements._replace(
            kinds=kinds, missing=elements.missing or gaps, narrow=bool(kinds & LOGICAL)
        )
    if shape.holders & CLASSED:
        is_factor = shape.held_as(CLASSED) and elements.kinds == LOGICAL
        shape = shape._replace(holders=VECTOR if is_factor else shape.holders | ARRAY)
    found = elements.shaped_like(shape)._replace(only_if_scalar=any(x.only_if_scalar for x in given.data))
    return found if found.holders & SCALAR else found.in_general()


def _some_elements(given: Given, elements: Facts) -> Facts:
    x = given.first
    if not x.held_as(FLAT):
        return join(elements.array(), elements.scalar()) if x.holders & (SCALAR | OTHER) else elements.array()
    length = given.length if given.traits.like else Extent(Span(0, x.length.span.high))
    return (elements.flat if x.holders & SCALAR else elements.vector)(length, x.named)


def _converted(given: Given, elements: Facts) -> Facts:
    x = given.first
    if x.only(NUMERIC) and elements.kinds & NUMBER and given.traits.of != "same":
        is_double = elements.kinds == DOUBLE
        span = x.span if is_double or not x.fractional else spans.add(x.span, Span(-1.0, 1.0))
        missing = x.missing or not (is_double or span.magnitude < 2**31)
        elements = elements._replace(span=span, missing=missing, fractional=x.fractional and is_double)
    if x.held_as(SCALAR):
        return elements.scalar()
    return elements.vector(x.length) if x.held_as(ARRAY) else elements.flat(x.length)


def _relabelled(given: Given, elements: Facts) -> Facts:
    found = elements.shaped_like(given.first)._replace(named=True)
    return found._replace(holders=found.holders | VECTOR) if found.holders & SCALAR else found


def _tabulated(given: Given) -> Facts | None:
    if given.traits.of == "same" and given.first.kinds & OBJECT:  # a data frame stays one
        return None
    cells = given.returned.in_general()
    cells = cells.elements() if cells.only(ATOMIC) else ANYTHING.elements()._replace(kinds=ATOMIC)
    if not given["FUN"].functions or "FUN" not in given.named:  # an operator, by its symbol
        cells = cells._replace(kinds=NUMERIC)
    return cells._replace(narrow=True).array()


def _diagonal(given: Given, elements: Facts) -> Facts:
    x = given.first
    elements = elements._replace(kinds=elements.kinds | DOUBLE, span=elements.span.join(UNIT), narrow=True)
    if x.held_as(GRID):
        return elements.flat(Extent(Span(*map(min, x.rows.span, x.columns.span))), x.named)
    if len(given.values) == 1 and x.only(NUMBER, FLAT) and (x.is_single or x.length.span.low > 1):
        side = asked_for(x) if x.is_single else x.length
        return elements._replace(narrow=x.narrow and not x.is_single).matrix(side, side, x.named)
    return join(elements.array(), elements.scalar())


def _draws(given: Given, elements: Facts) -> Facts:
    n = given.first
    if len(given.values) == 1:  # with their default parameters, all draws are moderate
        elements = elements._replace(missing=False, span=elements.span.meet(-1e30, 1e30))
    if elements.kinds == INTEGER:  # counts beyond R's integers are doubles
        elements = elements._replace(kinds=NUMBER)
    if n.span == ONE and all(x.held_as(SCALAR) for x in given.values):
        return elements.scalar()
    return elements.flat(asked_for(given.data[0]) if n.is_single else UNKNOWN)


def _joined(given: Given, elements: Facts) -> Facts:
    low, high = (sum(x.length.span[end] for x in given.data) for end in (0, 1))
    return elements.vector(Extent(Span(low, min(high, ANY_LENGTH.high))), given.named_data)


def _repeats(given: Given, elements: Facts) -> Facts:
    x, times, each = given.first, given.named.get("times", literal(1)), given.named.get("each", literal(1))
    length = UNKNOWN
    if "length_out" in given.named:
        wanted = given["length_out"]
        length = asked_for(wanted) if wanted.is_single and not wanted.missing else UNKNOWN
        elements = elements._replace(missing=x.missing or x.length.span.low == 0)
    elif x.is_single and "each" not in given.named:
        length = asked_for(times)
    elif times.is_single and each.is_single and not each.in_general().missing:
        copies = spans.multiply(asked_for(times).span, asked_for(each).span)
        length = Extent(spans.multiply(x.length.span, copies).meet(*ANY_LENGTH))
    return elements.vector(length, x.named)


def _sequence(given: Given, elements: Facts) -> Facts:
    start, end, step = given["from_"], given["to"], given["by"]
    if any(x.kinds & (OBJECT | NULL) for x in given.values):
        found = elements._replace(kinds=NUMBER, fractional=True).vector()
        may_be_dates = any(given.named[end].kinds & OBJECT for end in given.named.keys() & {"from_", "to"})
        return found._replace(kinds=NUMBER | OBJECT, holders=VECTOR | CLASSED) if may_be_dates else found
    if given.named.keys() == {"from_"} and start.is_whole:
        return run(literal(1), start)
    if given.named.keys() == {"from_"} and start.length.span.low > 1:
        return up_to(start.length).vector(start.length)
    if given.named.keys() == {"from_", "to"}:
        return run(start, end)
    wanted = given.named.get("length_out") or given.named.get("length")
    length = asked_for(wanted) if wanted and not wanted.in_general().fractional else UNKNOWN
    if given.named.keys() == {"from_", "to", "by"}:
        steps = spans.calculate("/", spans.calculate("-", end.span, start.span), step.span)
        length = asked_for(doubles(spans.add(steps, exactly(1 + 1e-10)).meet(1, ANY_LENGTH.high)))
    span = start.span.join(end.span).meet(*FINITE)
    return Facts(NUMBER, span=span, fractional=start.fractional or step.fractional).vector(length)


def _sample(given: Given, elements: Facts) -> Facts:
    x, size = given.first, given.first.length
    if x.length.span.has(1) and x.kinds & NUMERIC:  # one number n stands for 1:n
        is_count = x.is_whole and x.span.low >= 1
        numbers = up_to(asked_for(x) if is_count else UNKNOWN)._replace(narrow=True)
        elements, size = (numbers, asked_for(x)) if is_count else (pool([numbers.vector(), x]), UNKNOWN)
    if "size" not in given.named:
        return elements.flat(size, x.named)
    size = asked_for(given.named["size"])
    return elements.scalar() if size.span == ONE and not x.named else elements.flat(size, x.named)


def _simplified(given: Given) -> Facts | None:
    each, times = given.returned.in_general(), given.length
    if not each.only(ATOMIC | OBJECT):
        return ANYTHING._replace(volatile=each.volatile)
    elements = each.elements()
    kinds = ATOMIC if each.kinds & OBJECT else NUMBER if each.holders & INTS and each.kinds & NUMBER else 0
    elements = elements._replace(kinds=each.kinds | kinds, narrow=elements.narrow or each.kinds != DOUBLE)
    if each.kinds & OBJECT or not each.length.span.is_exact or each.length.span.low == 0:
        found = join(elements.array(), ANY_LIST._replace(volatile=each.volatile))
        return found._replace(holders=found.holders | each.holders & CLASSED)
    named = each.named or any(x.named or not x.only(NUMERIC) for x in given.data if not given.traits.length)
    if not (given.traits.like or given.traits.length):
        return elements.array()
    found = elements.array()
    if each.length.span == ONE:
        found = elements.vector(times, named)
    elif each.held_as(FLAT):
        found = elements.matrix(Extent(each.length.span), times, named)
    return found if times.span.low > 0 else join(found, ANY_LIST)  # of no results, it makes a list


def _field(given: Given, shape: str) -> Facts:
    numbers = doubles()._replace(kinds=NUMERIC if shape == "array" else NUMBER, narrow=True)
    start = given.first
    if shape == "point" and start.held_as(FLAT):
        return doubles().flat(start.length, start.named)
    return {
        "number": doubles().flat(SINGLE, True),
        "count": join(count(ANY_LENGTH), numbers.scalar()),
        "vector": numbers.vector(Extent(size=Size())),
        "array": numbers.array(),
    }.get(shape, join(numbers.scalar(), numbers.array()))


def _list(given: Given) -> Facts:
    if given.traits.labels:
        found = with_fields([(keyword, facts) for keyword, facts in given.extra if keyword])
        shares = FOREIGN if any(x.shares for x in given.values) else FRESH
        return found._replace(length=Extent(exactly(len(given.extra))), shares=shares)
    groups = {names: _field(given, shape) for names, shape in given.traits.fields.items()}
    fields = [(name, facts) for names, facts in groups.items() for name in names.split()]
    return with_fields(fields)._replace(length=given.length, volatile=given.returned.volatile)


def _vectorised(given: Given) -> Facts | None:
    if len(given.values) > 1 or given.first.kinds != FUNCTION:
        return None
    return function(*(callee._replace(vectorized=True) for callee in given.first.functions))


_WHOLE_RULES: dict[str, Callable[[Given], Facts | None]] = {
    "anything": lambda given: None,
    "nothing": lambda given: NONE,
    "object": lambda given: ANYTHING._replace(
        kinds=OBJECT, holders=CLASSED, length=given.length, functions=frozenset()
    ),
    "simplified": _simplified,
    "tabulated": _tabulated,
    "vectorised": _vectorised,
    "list": _list,
    "frame": of_frame,
}
_SHAPE_RULES: dict[str, Callable[[Given, Facts], Facts]] = {
    "array": lambda given, elements: elements._replace(missing=True).array(),
    "last": lambda given, elements: elements.array(),
    "values": lambda given, elements: join(elements.array(), elements.scalar()),
    "number": _number,
    "spread": _spread,
    "vector": _vector,
    "matrix": _matrix,
    "widest": _widest,
    "elements": _some_elements,
    "converted": _converted,
    "relabelled": _relabelled,
    "diagonal": _diagonal,
    "draws": _draws,
    "joined": _joined,
    "repeats": _repeats,
    "sequence": _sequence,
    "sample": _sample,
}
