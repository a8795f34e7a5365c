"""What is known about a value. Every field errs towards "may": a wider fact is never wrong."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple

from rstyle.translate.analysis.spans import ANY, ANY_INTEGER, ANY_LENGTH, EMPTY, ONE, UNIT, Span, exactly
from rstyle.translate.syntax import Function

# Kinds, by how Python holds the value. UNBOUND is a variable not yet assigned, or a missing argument.
BOOL, INT, FLOAT, TEXT, NULL, LIST, FACTOR, FUNCTION, UNBOUND = (1 << bit for bit in range(9))
NUMBER = INT | FLOAT
NUMERIC = BOOL | NUMBER
ATOMIC = NUMERIC | TEXT

# Shapes. R has no scalars, but NumPy does: a VECTOR may have length 1 too. NULL is SHAPELESS.
SCALAR, VECTOR, MATRIX, ARRAY, SHAPELESS = (1 << bit for bit in range(5))
FLAT = SCALAR | VECTOR | SHAPELESS
ANY_SHAPE = FLAT | MATRIX | ARRAY

# Whose memory a value may share: nobody's, that of the running function's own variables, or anybody's.
FRESH, LOCAL, FOREIGN = range(3)


class Callee(NamedTuple):
    """A function that a value may be: the script's, the library's by name, or (None) one lost sight of."""

    target: Function | str | None
    detached: bool = False
    """Whether the call that made it may have ended."""
    vectorized: bool = False


class Limit(NamedTuple):
    """Says that a number is at most, or exactly, the length of the vectors of one extent plus an offset."""

    extent: object
    offset: float
    exact: bool


class Facts(NamedTuple):
    """The default of each field allows nothing."""

    kinds: int = 0
    shapes: int = 0
    length: Span = EMPTY
    rows: Span = EMPTY
    columns: Span = EMPTY
    extent: object = None
    """A token shared by values that are sure to have the same length and shape."""
    sides: tuple[object, object] = (None, None)
    """Such tokens for a matrix's columns and rows, taken as vectors."""
    span: Span = EMPTY
    """Bounds on the elements that are not NaN."""
    native: Span = EMPTY
    """Bounds while it is Python's own int, float or bool, whose arithmetic raises."""
    integer: Span = EMPTY
    """Bounds while it is an integer or a bool, whose arithmetic overflows or is too exact."""
    limit: Limit | None = None
    fractional: bool = False
    missing: bool = False
    labelled: bool = False
    ascending: bool = False
    """Sure to count up by ones as Python's `range` does, being `a:b` with whole a ≤ b or the like."""
    shares: int = FRESH
    volatile: int = FRESH
    """As `shares`, counting only variables that are changed in place."""
    functions: frozenset[Callee] = frozenset()
    fields: tuple[tuple[str, "Facts"], ...] = ()
    """Elements that a list is sure to have."""

    def only(self, kinds: int, shapes: int = ANY_SHAPE) -> bool:
        return not (self.kinds & ~kinds or self.shapes & ~shapes)

    @property
    def is_single(self) -> bool:
        """Whether it is sure to have one element, and no dimensions."""
        return self.length == ONE and not self.shapes & ~FLAT

    @property
    def is_clean(self) -> bool:
        """Whether it is sure to hold finite numbers only."""
        return self.only(NUMERIC) and not self.missing and self.span.is_finite

    @property
    def is_bare_na(self) -> bool:
        """Whether it is nothing but NA, or else one logical, with the NA held as a number."""
        is_flag = self.kinds == BOOL | FLOAT and self.shapes == SCALAR and self.span.within(0, 1)
        is_blank = self.kinds == FLOAT and self.span.is_empty and self.length.low > 0
        return self.missing and (is_flag or is_blank)

    def shaped_like(self, other: "Facts") -> "Facts":
        return self._replace(
            shapes=other.shapes | (VECTOR if other.shapes & SHAPELESS else 0),
            length=other.length,
            rows=other.rows,
            columns=other.columns,
            extent=other.extent,
            sides=other.sides,
            labelled=other.labelled,
        )

    def elements(self) -> "Facts":
        """What is known of the elements once they are in a new array, with no shape yet."""
        if not self.only(ATOMIC | NULL):
            return ANY_DATA
        return Facts(
            self.kinds & ATOMIC,
            span=self.span,
            integer=self.integer,
            fractional=self.fractional,
            missing=self.missing,
        )

    def bounded(self, change: Callable[[Span], Span]) -> "Facts":
        return self._replace(span=change(self.span), native=change(self.native), integer=change(self.integer))

    def viewing(self, other: "Facts") -> "Facts":
        """These facts, of a value that may share the other's memory."""
        return self._replace(shares=other.shares, volatile=other.volatile)

    def scalar(self) -> "Facts":
        return self._replace(shapes=SCALAR, length=ONE)

    def vector(self, length: Span, labelled: bool = False, extent: object = None) -> "Facts":
        return self._replace(shapes=VECTOR, length=length, labelled=labelled, extent=extent)

    def flat(self, length: Span, labelled: bool = False, extent: object = None) -> "Facts":
        """A vector, or a scalar if it has one element."""
        return self._replace(
            shapes=FLAT if length.has(1) else VECTOR, length=length, labelled=labelled, extent=extent
        )

    def matrix(self, rows: Span = ANY_LENGTH, columns: Span = ANY_LENGTH, labelled: bool = False) -> "Facts":
        length = Span(rows.low * columns.low, min(rows.high * columns.high, ANY_LENGTH.high))
        return self._replace(
            sides=(None, None),
            shapes=MATRIX,
            length=length,
            rows=rows,
            columns=columns,
            labelled=labelled,
            extent=None,
        )

    def any_shape(self, labelled: bool = True) -> "Facts":
        return self._replace(
            shapes=ANY_SHAPE,
            length=ANY_LENGTH,
            rows=ANY_LENGTH,
            columns=ANY_LENGTH,
            labelled=labelled,
            extent=None,
        )

    def field(self, name: str) -> "Facts | None":
        return next((facts for known, facts in self.fields if known == name), None)


def doubles(span: Span = ANY, missing: bool = True, fractional: bool = True) -> Facts:
    return Facts(FLOAT, span=span, missing=missing, fractional=fractional)


def counts(span: Span, kinds: int = INT) -> Facts:
    return Facts(kinds, span=span, integer=span)


def flags(missing: bool = False) -> Facts:
    return Facts(BOOL, span=UNIT, integer=UNIT, missing=missing)


def literal(value: bool | int | float) -> Facts:
    """A number in Python's source."""
    span, kinds = exactly(value), {bool: BOOL, int: INT, float: FLOAT}[type(value)]
    integer = EMPTY if kinds == FLOAT else span
    return Facts(kinds, SCALAR, ONE, span=span, native=span, integer=integer, fractional=value % 1 != 0)


def record(**fields: Facts) -> Facts:
    return ANY_LIST._replace(fields=tuple((name.replace("_", "."), facts) for name, facts in fields.items()))


def function(callee: Callee) -> Facts:
    return Facts(FUNCTION, SCALAR, ONE, functions=frozenset([callee]))


NOTHING = Facts()
NOT_ASSIGNED = Facts(UNBOUND)
NONE = Facts(NULL, SHAPELESS, exactly(0))
ANY_DATA = Facts(
    ATOMIC | NULL | LIST | FACTOR, span=ANY, native=ANY, integer=ANY_INTEGER, fractional=True, missing=True
)
ANY_DATA = ANY_DATA.any_shape()._replace(shares=FOREIGN)
ANYTHING = ANY_DATA._replace(
    kinds=ANY_DATA.kinds | FUNCTION, shares=FOREIGN, functions=frozenset([Callee(None)])
)
ANY_LIST = Facts(LIST, shares=FOREIGN).vector(ANY_LENGTH, labelled=True)
ANY_NUMBERS = ANY_DATA._replace(kinds=NUMBER, shares=FRESH)


def _shared(token: object, other: object) -> object:
    return token if token is other else None


def join(x: Facts, y: Facts) -> Facts:
    """What holds of a value that is one or the other."""
    if x is y:
        return x
    if not x.kinds & ~UNBOUND:
        return y._replace(kinds=x.kinds | y.kinds)
    if not y.kinds & ~UNBOUND:
        return x._replace(kinds=x.kinds | y.kinds)
    limit = None
    if x.limit and y.limit and x.limit.extent is y.limit.extent:
        limit = Limit(
            x.limit.extent, max(x.limit.offset, y.limit.offset), x.limit.exact and x.limit == y.limit
        )
    others = dict(y.fields) if x.fields else {}
    return Facts(
        x.kinds | y.kinds,
        x.shapes | y.shapes,
        x.length.join(y.length),
        x.rows.join(y.rows),
        x.columns.join(y.columns),
        _shared(x.extent, y.extent),
        (_shared(x.sides[0], y.sides[0]), _shared(x.sides[1], y.sides[1])),
        x.span.join(y.span),
        x.native.join(y.native),
        x.integer.join(y.integer),
        limit,
        x.fractional or y.fractional,
        x.missing or y.missing,
        x.labelled or y.labelled,
        x.ascending and y.ascending,
        max(x.shares, y.shares),
        max(x.volatile, y.volatile),
        x.functions | y.functions,
        tuple((name, join(facts, others[name])) for name, facts in x.fields if name in others),
    )


def join_all(alternatives: Iterable[Facts]) -> Facts:
    return reduce(join, alternatives, NOTHING)


def widen(earlier: Facts, later: Facts) -> Facts:
    """A join that, when repeated, soon stops changing."""
    both = join(earlier, later)
    if both == earlier or not earlier.kinds & ~UNBOUND:
        return both
    spans = ("length", "rows", "columns", "span", "native", "integer")
    return both._replace(
        limit=both.limit
        if both.limit and earlier.limit and both.limit.offset == earlier.limit.offset
        else None,
        fields=tuple((name, widen(earlier.field(name) or facts, facts)) for name, facts in both.fields),
        **{name: getattr(both, name).widened(getattr(earlier, name)) for name in spans},
    )


def detached(facts: Facts) -> Facts:
    """The facts that still hold outside the call in which they were found."""
    functions = frozenset(callee._replace(detached=True) for callee in facts.functions)
    return facts._replace(extent=None, sides=(None, None), limit=None, functions=functions)
