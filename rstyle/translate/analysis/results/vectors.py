"""Rules for the functions that build, reorder and reshape vectors and lists."""

from rstyle.translate.analysis import spans
from rstyle.translate.analysis.facts import (
    ANY_DATA,
    ANY_LIST,
    ATOMIC,
    BOOL,
    FLAT,
    FLOAT,
    FOREIGN,
    FRESH,
    INT,
    NONE,
    NULL,
    NUMBER,
    NUMERIC,
    SCALAR,
    TEXT,
    VECTOR,
    Facts,
    Limit,
    counts,
    doubles,
    flags,
    join_all,
    literal,
)
from rstyle.translate.analysis.operators import counted_extent, run
from rstyle.translate.analysis.results.given import Given, Rule, count
from rstyle.translate.analysis.spans import ANY, ANY_LENGTH, EMPTY, ONE, UNIT, Span, exactly
from rstyle.translate.analysis.subscripts import with_fields

_ZERO = exactly(0)


def pooled(values: list[Facts]) -> Facts:
    """The elements of `c(values)`: integers become doubles, and strings prevail."""
    pool = join_all(x.elements() for x in values)
    if pool.kinds & ~ATOMIC:
        return ANY_DATA
    if any(x.kinds == TEXT for x in values):
        return Facts(TEXT, missing=pool.missing)
    logical = pool.kinds & BOOL and all(
        x.kinds & (BOOL | NULL) or x.missing or x.length.low == 0 for x in values
    )
    kinds = pool.kinds & TEXT | (FLOAT if pool.kinds & NUMBER else 0) | (BOOL if logical else 0)
    return pool._replace(kinds=kinds or FLOAT, integer=UNIT if logical else EMPTY)


def either_number(elements: Facts) -> Facts:
    """Elements that may stay integers or become doubles."""
    return elements._replace(kinds=elements.kinds | (FLOAT if elements.kinds & INT else 0))


def _c(given: Given) -> Facts | None:
    values = [facts for _, facts in given.extra]
    if not values:
        return None if given.named else NONE
    if not all(x.only(ATOMIC | NULL) for x in values):
        return ANY_DATA._replace(shapes=FLAT, volatile=given.volatile)
    length = Span(sum(x.length.low for x in values), min(sum(x.length.high for x in values), ANY_LENGTH.high))
    labelled = any(keyword or x.labelled for keyword, x in given.extra)
    result = pooled(values).vector(length, labelled)
    return result._replace(kinds=result.kinds | NULL) if all(x.kinds & NULL for x in values) else result


def _list(given: Given) -> Facts:
    fields = with_fields([(keyword, facts) for keyword, facts in given.extra if keyword])
    shares = FOREIGN if any(facts.shares for facts in given.values) else FRESH
    return fields._replace(length=exactly(len(given.extra)), shares=shares, volatile=given.volatile)


def _blank(given: Given) -> Facts:
    n = given.first if given.values else literal(0)
    blanks = {
        "numeric": doubles(_ZERO, False, False),
        "integer": doubles(_ZERO, False, False),
        "logical": flags(),
    }
    return blanks.get(given.name, Facts(TEXT)).vector(count(n), extent=counted_extent(n))


def _seq(given: Given) -> Facts:
    start, end, step = given["from_"], given["to"], given["by"]
    if any(x.kinds & NULL for x in given.values):
        return doubles(ANY, False).vector(ANY_LENGTH)
    if given.named.keys() == {"from_", "to"}:
        return run(start, end)._replace(ascending=False)
    wanted = given.named.get("length_out") or given.named.get("length")
    length, span = ANY_LENGTH, start.span.join(end.span)
    if wanted and not wanted.fractional:
        length = count(wanted)
    elif given.named.keys() == {"from_", "to", "by"} and all(x.is_clean for x in given.values):
        steps = spans.calculate("/", spans.calculate("-", end.span, start.span), step.span)
        length = count(doubles(spans.add(steps, exactly(1 + 1e-10))).scalar()).meet(1, ANY_LENGTH.high)
    whole = "by" in given.named and not (start.fractional or step.fractional)
    elements = doubles(span if span.is_finite else Span(-1.7e308, 1.7e308), False, not whole)
    return elements.vector(
        ANY_LENGTH if length.is_empty else length, extent=wanted and counted_extent(wanted)
    )


def _positions(length: Span, extent: object, kinds: int) -> Facts:
    """Numbers from 1 to a length."""
    span = Span(1.0, max(length.high, 1.0))
    limit = Limit(extent, 0, False) if extent is not None else None
    return (counts(span) if kinds == INT else doubles(span, False, False))._replace(limit=limit)


def _seq_len(given: Given) -> Facts:
    x = given.first
    length, extent = (count(x), counted_extent(x)) if given.name == "seq_len" else (x.length, _flat_extent(x))
    is_range = given.name == "seq_along" or (x.only(NUMBER, SCALAR) and x.span.low >= 0)
    positions = _positions(length, extent, FLOAT).vector(length, extent=extent)._replace(ascending=is_range)
    return (
        positions._replace(limit=x.limit._replace(exact=False))
        if given.name == "seq_len" and x.limit
        else positions
    )


def _flat_extent(x: Facts) -> object:
    return None if x.shapes & ~FLAT else x.extent


def _rep(given: Given) -> Facts | None:
    x, times = given["x"], given.named.get("times", literal(1))
    if not x.only(ATOMIC):
        return None
    length = spans.multiply(
        spans.multiply(x.length, count(times)), count(given.named.get("each", literal(1)))
    )
    if "length_out" in given.named:
        length = ANY_LENGTH if given["length_out"].missing else count(given["length_out"])
    elif not times.is_single or given.named.get("each", times).missing:
        length = ANY_LENGTH
    extent = counted_extent(times) if x.is_single and given.has_only("x", "times") else None
    return pooled([x]).vector(length.meet(*ANY_LENGTH), x.labelled, extent)


def viewing(x: Facts, result: Facts) -> Facts:
    return result._replace(shares=FOREIGN, volatile=x.volatile)


def _rearranged(given: Given) -> Facts | None:
    """`sort`, `rev`, `unique`, `head` and `tail` of a vector."""
    x = given.first
    if not x.only(ATOMIC, FLAT) or not given.has_only("x", "decreasing", "n"):
        return None
    elements = x.elements()._replace(native=x.native, missing=x.missing and given.name != "sort")
    if given.name == "rev" or (given.name == "sort" and not x.missing):
        result = elements.flat(x.length, x.labelled, x.extent)._replace(
            shapes=x.shapes | (FLAT if x.shapes & SCALAR else 0)
        )
    else:
        result = elements.flat(Span(0, x.length.high), x.labelled)
    return result if given.name in ("sort", "unique") else viewing(x, result)


def _cumulative(given: Given) -> Facts | None:
    x = given.first
    if not x.only(NUMERIC, FLAT):
        return None
    span = x.span if given.name in ("cummin", "cummax") else ANY
    if given.name == "cumsum" and not x.span.is_empty:
        span = spans.multiply(x.span, Span(1.0, x.length.high * (1 + 1e-9 * x.fractional)))
    result = doubles(span, x.missing or span == ANY, x.fractional).flat(x.length, x.labelled, x.extent)
    return result._replace(kinds=NUMBER, integer=span) if x.kinds & (INT | BOOL) else result


def _diff(given: Given) -> Facts | None:
    x = given.first
    if not x.only(NUMERIC, FLAT) or len(given.values) > 1:
        return None
    span = spans.calculate("-", x.span, x.span)
    result = doubles(span, not x.is_clean, x.fractional).vector(
        Span(*(max(n - 1, 0) for n in x.length)), x.labelled
    )
    return result._replace(kinds=NUMBER, integer=span) if x.kinds & (INT | BOOL) else result


def _order(given: Given) -> Facts | None:
    x = given.first if not given.extra else given.extra[0][1]
    if not given.named.keys() <= {"decreasing"} or not x.only(ATOMIC):
        return None
    return _positions(x.length, _flat_extent(x), INT).vector(x.length, extent=_flat_extent(x))


def _which(given: Given) -> Facts | None:
    x = given.first
    if len(given.values) > 1:
        return None
    return _positions(x.length, _flat_extent(x), INT).vector(Span(0, x.length.high), x.labelled)


def _sample(given: Given) -> Facts | None:
    x = given.first
    if not x.only(ATOMIC):
        return None
    elements, size, extent = x.elements(), x.length, _flat_extent(x)
    if x.length.has(1) and x.kinds & NUMERIC:  # one number n stands for 1:n
        numbers = _positions(Span(1.0, max(x.span.high + 1 * x.fractional, 1.0)), counted_extent(x), INT)
        is_count = x.is_single and x.span.low >= 1 and x.is_clean and x.only(NUMBER)
        elements = numbers if is_count else join_all([numbers, elements])
        size, extent = (count(x), counted_extent(x)) if is_count and not x.fractional else (ANY_LENGTH, None)
    elif x.limit:
        elements = elements._replace(limit=x.limit._replace(exact=False))
    if "size" in given.named:
        size, extent = count(given["size"]), counted_extent(given["size"])
    is_scalar = (
        "size" in given.named and size == ONE and not x.labelled and not (x.missing and x.kinds != FLOAT)
    )
    return elements.scalar() if is_scalar else elements.flat(size, x.labelled, extent)


def _quantile(given: Given) -> Facts:
    x, probs = given.first, given.named.get("probs", doubles(UNIT, False).vector(exactly(5)))
    sure = x.is_clean and x.length.low > 0 and not probs.missing
    return (
        doubles(x.span if sure else ANY, not sure).flat(probs.length, True) if x.only(NUMERIC) else ANY_DATA
    )


def _range(given: Given) -> Facts | None:
    values = [facts for _, facts in given.extra]
    if not values or not all(x.only(NUMERIC) for x in values):
        return None
    pool = pooled(values)
    sure = not pool.missing and values[0].length.low > 0 and not given.named
    return doubles(pool.span if sure else ANY, pool.missing).vector(exactly(2))


def _converted(given: Given) -> Facts | None:
    x = given.first
    if given.name == "as.vector":
        result = x.elements() if x.only(ATOMIC) and len(given.values) == 1 else None
    else:
        result = doubles(x.span, x.missing, x.fractional) if x.only(NUMERIC) else doubles()
    if result is None:
        return None
    result = result.flat(x.length, False, _flat_extent(x))
    return viewing(
        x, result._replace(shapes=SCALAR, native=x.span) if x.shapes == SCALAR and x.only(NUMERIC) else result
    )


def _ifelse(given: Given) -> Facts | None:
    test, yes, no = given["test"], given["yes"], given["no"]
    if not (test.only(NUMERIC) and yes.only(ATOMIC) and no.only(ATOMIC)):
        return None
    elements = join_all([yes.elements(), no.elements(), pooled([yes, no])])
    if test.missing or yes.length.low == 0 or no.length.low == 0:
        elements = elements._replace(missing=True, kinds=elements.kinds | FLOAT)
    if test.length.low == 0:
        elements = join_all([elements, flags()])
    result = elements.shaped_like(test)
    if not test.shapes & SCALAR:
        return result
    return result._replace(
        native=elements.span,
        shapes=test.shapes | (FLAT if elements.missing and elements.kinds != FLOAT else 0),
    )


def _relabelled(given: Given) -> Facts | None:
    """`names(x) <- value` and its kin."""
    x = given.first
    if not x.only(ATOMIC, ~SCALAR):
        return None
    return viewing(x, either_number(x.elements()).shaped_like(x)._replace(labelled=True))


def _membership(given: Given) -> Facts:
    x = given.first
    return flags()._replace(native=UNIT).flat(x.length, False, _flat_extent(x))


def _vector(given: Given) -> Facts:
    return ANY_DATA._replace(shapes=VECTOR, shares=FRESH)


def _table(given: Given) -> Facts:
    return counts(ANY_LENGTH).any_shape()


RULES: dict[str, Rule] = {
    **dict.fromkeys(["numeric", "integer", "logical", "character"], _blank),
    **dict.fromkeys(["seq_len", "seq_along"], _seq_len),
    **dict.fromkeys(["sort", "rev", "unique", "head", "tail"], _rearranged),
    **dict.fromkeys(["cumsum", "cumprod", "cummin", "cummax"], _cumulative),
    **dict.fromkeys(["as.numeric", "as.double", "as.vector"], _converted),
    **dict.fromkeys(["names<-", "setNames", "rownames<-", "colnames<-", "dimnames<-"], _relabelled),
    **dict.fromkeys(["prop.table", "proportions", "scale"], lambda given: doubles().any_shape()),
    **dict.fromkeys(["sample", "sample.int"], _sample),
    "c": _c, "list": _list, "seq": _seq, "rep": _rep, "diff": _diff,
    "order": _order, "which": _which, "quantile": _quantile, "range": _range, "ifelse": _ifelse,
    "is.element": _membership, "table": _table, "vector": _vector, "split": lambda given: ANY_LIST,
}  # fmt: skip
