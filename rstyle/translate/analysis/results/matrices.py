"""Rules for the functions that build matrices and work on them."""

from rstyle.translate.analysis import spans
from rstyle.translate.analysis.facts import (
    ATOMIC,
    BOOL,
    FLAT,
    INT,
    MATRIX,
    NULL,
    NUMBER,
    NUMERIC,
    Facts,
    doubles,
)
from rstyle.translate.analysis.operators import counted_extent
from rstyle.translate.analysis.results.given import Given, Rule, count, may_be_integers
from rstyle.translate.analysis.results.vectors import either_number, pooled, viewing
from rstyle.translate.analysis.spans import ANY_LENGTH, EMPTY, ONE, UNIT, Span, exactly


def _matrix(given: Given) -> Facts | None:
    data = given.named.get("data", doubles(EMPTY).scalar())
    if not data.only(ATOMIC):
        return None
    sides = [count(given[side]) if side in given.named else None for side in ("nrow", "ncol")]
    known = sides[0] or sides[1] or ONE
    other = ANY_LENGTH
    if known.low > 0:
        other = Span(-(-data.length.low // known.high), -(-data.length.high // known.low))
    rows, columns = sides[0] or other, sides[1] or (other if sides[0] else ONE)
    elements = pooled([data])._replace(missing=data.missing or data.length.low == 0)
    extents = counted_extent(given["nrow"]), counted_extent(given["ncol"])
    return elements.matrix(rows, columns, "dimnames" in given.named)._replace(sides=extents)


def _array(given: Given) -> Facts | None:
    data = given.named.get("data", doubles(EMPTY).scalar())
    elements = pooled([data])._replace(missing=data.missing or data.length.low == 0)
    return elements.any_shape("dimnames" in given.named) if data.only(ATOMIC) else None


def _transpose(given: Given) -> Facts | None:
    x = given.first
    if not x.only(ATOMIC):
        return None
    rows, columns = (x.columns, x.rows) if x.shapes == MATRIX else (ANY_LENGTH, ANY_LENGTH)
    if not x.shapes & ~FLAT:
        rows, columns = ONE, x.length
    return viewing(x, either_number(x.elements()).matrix(rows, columns, x.labelled))


def _bind(given: Given) -> Facts | None:
    values = [facts for _, facts in given.extra]
    if not all(x.only(ATOMIC | NULL) for x in values) or all(x.kinds & NULL for x in values):
        return None
    sides = [ANY_LENGTH, ANY_LENGTH]
    if all(x.only(ATOMIC, FLAT) and x.length.low > 0 for x in values):
        sides = [
            Span(max(x.length.low for x in values), max(x.length.high for x in values)),
            exactly(len(values)),
        ]
    elements = pooled(values)
    elements = (
        elements._replace(kinds=elements.kinds | INT | BOOL, integer=elements.span)
        if may_be_integers(values)
        else elements
    )
    labelled = any(keyword or x.labelled for keyword, x in given.extra)
    rows, columns = sides if given.name == "cbind" else reversed(sides)
    return elements.matrix(rows, columns, labelled)


def _margins(given: Given) -> Facts | None:
    x = given.first
    if x.shapes != MATRIX or not x.only(NUMERIC):
        return doubles().any_shape()
    length, terms = (x.rows, x.columns) if given.name.startswith("row") else (x.columns, x.rows)
    span = spans.calculate("*", x.span, terms.join(UNIT))
    return doubles(span, not (x.is_clean and terms.low > 0)).vector(length, x.labelled)


def _factored(given: Given) -> Facts:
    """`solve` and `chol`."""
    x = given.first
    if len(given.values) == 1 and x.shapes == MATRIX:
        return doubles().matrix(x.rows, x.columns, x.labelled)
    return doubles().any_shape(any(facts.labelled for facts in given.values))


def _diag(given: Given) -> Facts | None:
    x = given.first
    if len(given.values) > 1 or not x.only(NUMBER):
        return None
    if x.shapes == MATRIX:
        return viewing(x, either_number(x.elements()).flat(Span(*map(min, x.rows, x.columns)), x.labelled))
    if x.is_single or (x.length.low > 1 and not x.shapes & ~FLAT):
        side = count(x) if x.is_single else x.length
        return doubles(UNIT if x.is_single else x.span.join(exactly(0)), x.missing).matrix(
            side, side, x.labelled
        )
    return None


RULES: dict[str, Rule] = {
    **dict.fromkeys(["cbind", "rbind"], _bind),
    **dict.fromkeys(["rowSums", "colSums", "rowMeans", "colMeans"], _margins),
    **dict.fromkeys(["solve", "chol"], _factored),
    **dict.fromkeys(["crossprod", "tcrossprod"], lambda given: doubles().matrix(labelled=True)),
    "matrix": _matrix,
    "array": _array,
    "t": _transpose,
    "diag": _diag,
}
