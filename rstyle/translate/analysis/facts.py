"""What is known about a value. Every field errs towards "may": a wider fact is never wrong.

A Vector has R's operators, so little needs to be known of one. Most facts are for scalars, which have
Python's or NumPy's operators, and for subscripts, which in R may be zero, negative or past the end.
"""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from rstyle.language.syntax import Function
from rstyle.translate.analysis.spans import ANY, ANY_LENGTH, EMPTY, ONE, UNIT, Span, exactly

# Kinds: R's type. OBJECT is a factor or anything else with a class. UNBOUND is a variable that has not been
# assigned yet, or a missing argument.
LOGICAL, INTEGER, DOUBLE, TEXT, NULL, LIST, FUNCTION, OBJECT, UNBOUND = (1 << bit for bit in range(9))
NUMBER = INTEGER | DOUBLE
NUMERIC = LOGICAL | NUMBER
ATOMIC = NUMERIC | TEXT

# Holders: the Python type. Bools count among the ints, and NA among NumPy's floats. A GRID is a Vector with
# two axes or more. CLASSED is what holds an OBJECT, and OTHER is None, a list or a function.
PYTHON_INT, PYTHON_FLOAT, NUMPY_INT, NUMPY_FLOAT, STRING, VECTOR, GRID, CLASSED, OTHER = (
    1 << bit for bit in range(9)
)
INTS = PYTHON_INT | NUMPY_INT
PYTHONS = PYTHON_INT | PYTHON_FLOAT
SCALAR = INTS | PYTHON_FLOAT | NUMPY_FLOAT | STRING
FLAT = SCALAR | VECTOR
ARRAY = VECTOR | GRID
FOLLOWS_R = ARRAY | CLASSED
ANY_HOLDER = SCALAR | FOLLOWS_R | OTHER

# Whose memory a value may share: nobody's, that of the running function's own variables, or anybody's.
FRESH, LOCAL, FOREIGN = range(3)


class Callee(NamedTuple):
    """A function that a value may be: the script's, the library's by its R name, or (None) any at all."""

    target: Function | str | None
    vectorized: bool = False


class Size:
    """A length that is not known as a number. Values that have the same Size object are equally long.

    After `x <- numeric(n)`, x has the Size that n stands for, so `x[n]` is known not to pass the end.
    """


class Limit(NamedTuple):
    """Says that a number is at most, or exactly, a size plus an offset."""

    size: Size
    offset: float = 0
    exact: bool = False


class Extent(NamedTuple):
    """The length of a vector, or of one axis of a matrix."""

    span: Span = ANY_LENGTH
    size: Size | None = None

    def join(self, other: "Extent") -> "Extent":
        return Extent(self.span.join(other.span), self.size if self.size is other.size else None)

    def equals(self, other: "Extent") -> bool:
        return bool(self.size and self.size is other.size) or (self.span.is_exact and self.span == other.span)


SINGLE, SOME, UNKNOWN = Extent(ONE), Extent(Span(1.0, ANY_LENGTH.high)), Extent()


class Facts(NamedTuple):
    kinds: int = 0
    holders: int = 0
    length: Extent = UNKNOWN
    rows: Extent = UNKNOWN
    columns: Extent = UNKNOWN
    span: Span = ANY
    """Bounds on the elements that are not NaN."""
    native: Span = EMPTY
    """Bounds for when it is an int or Python's float, whose arithmetic may raise, wrap or be too exact."""
    limit: Limit | None = None
    fractional: bool = False
    missing: bool = False
    named: bool = False
    narrow: bool = False
    """Whether it may be stored as int64 or bool, which cannot take a fraction or NA."""
    only_if_scalar: bool = False
    """Whether the kinds, span, `fractional` and `missing` hold for a scalar only. See `in_general`."""
    is_argument: bool = False
    """Whether a parameter may still hold what the caller passed."""
    shares: int = FRESH
    volatile: int = FRESH
    """As `shares`, counting only variables that are changed in place."""
    functions: frozenset[Callee] = frozenset()
    fields: tuple[tuple[str, "Facts"], ...] = ()
    """Elements that a list or data frame is sure to have."""

    def only(self, kinds: int, holders: int = ANY_HOLDER) -> bool:
        return not (self.kinds & ~kinds or self.holders & ~holders)

    def held_as(self, holders: int) -> bool:
        return not self.holders & ~holders

    @property
    def is_single(self) -> bool:
        """Whether it is sure to have one element, and no dimensions."""
        return self.length.span == ONE and self.held_as(FLAT)

    @property
    def is_whole(self) -> bool:
        """Whether it is sure to be one whole number, held as a scalar."""
        return self.only(NUMBER, SCALAR) and not (self.fractional or self.missing) and self.span.is_finite

    def in_general(self) -> "Facts":
        """The facts that hold whether or not it is a scalar.

        A function's argument may be any Vector, and yet is sure to be a finite double if it is a scalar.
        """
        if not self.only_if_scalar:
            return self
        kinds = self.kinds | (NUMERIC | OBJECT if self.kinds & NUMBER else 0)
        return self._replace(kinds=kinds, span=ANY, fractional=True, missing=True, only_if_scalar=False)

    def elements(self) -> "Facts":
        """What is known of the elements once they are in a new Vector, with no shape yet."""
        x = self.in_general()
        narrow = x.narrow or bool(x.holders & INTS)
        return Facts(x.kinds & ~NULL, span=x.span, fractional=x.fractional, missing=x.missing, narrow=narrow)

    def scalar(self) -> "Facts":
        """One of these elements, as NumPy holds it."""
        holders = STRING if self.kinds & TEXT else 0
        if self.kinds & LOGICAL or (self.narrow and self.kinds & NUMBER):
            holders |= NUMPY_INT
        if self.kinds & NUMBER or self.missing:
            holders |= NUMPY_FLOAT
        return self._replace(holders=holders, length=SINGLE, native=self.span if holders & INTS else EMPTY)

    def vector(self, length: Extent = UNKNOWN, named: bool = False) -> "Facts":
        return self._replace(holders=VECTOR, length=length, named=named, native=EMPTY)

    def flat(self, length: Extent = UNKNOWN, named: bool = False) -> "Facts":
        """A vector, or perhaps a scalar if it has one element."""
        if not length.span.has(1):
            return self.vector(length, named)
        return (one := self.scalar())._replace(holders=one.holders | VECTOR, length=length, named=named)

    def matrix(self, rows: Extent = UNKNOWN, columns: Extent = UNKNOWN, named: bool = True) -> "Facts":
        cells = Span(rows.span.low * columns.span.low, rows.span.high * columns.span.high).meet(*ANY_LENGTH)
        return self.vector(Extent(cells), named)._replace(holders=GRID, rows=rows, columns=columns)

    def array(self, named: bool = True) -> "Facts":
        return self.vector(UNKNOWN, named)._replace(holders=ARRAY)

    def shaped_like(self, other: "Facts") -> "Facts":
        x = self.scalar() if other.holders & SCALAR else self.vector()
        holders = (
            (x.holders & SCALAR) | (other.holders & FOLLOWS_R) | (VECTOR if other.holders & OTHER else 0)
        )
        return x._replace(
            holders=holders, length=other.length, rows=other.rows, columns=other.columns, named=other.named
        )

    def viewing(self, other: "Facts") -> "Facts":
        """These facts, of a value that may share the other's memory."""
        return self._replace(shares=other.shares, volatile=other.volatile)

    def field(self, name: str) -> "Facts | None":
        return next((facts for known, facts in self.fields if known == name), None)


def doubles(span: Span = ANY, missing: bool = True, fractional: bool = True) -> Facts:
    return Facts(DOUBLE, span=span, missing=missing, fractional=fractional)


def logicals(missing: bool) -> Facts:
    return Facts(LOGICAL, span=UNIT, missing=missing, narrow=True)


def count(span: Span, kinds: int = INTEGER) -> Facts:
    """A Python int."""
    return Facts(kinds, PYTHON_INT, SINGLE, span=span, native=span)


def literal(value: bool | int | float) -> Facts:
    """A number in Python's source."""
    number = count(exactly(value), LOGICAL if isinstance(value, bool) else DOUBLE)
    return (
        number if isinstance(value, int) else number._replace(holders=PYTHON_FLOAT, fractional=value % 1 > 0)
    )


def function(*callees: Callee) -> Facts:
    return Facts(FUNCTION, OTHER, SINGLE, functions=frozenset(callees))


NOTHING = Facts()
NOT_ASSIGNED = Facts(UNBOUND)
NONE = Facts(NULL, OTHER, Extent(exactly(0)), span=EMPTY)
NA = Facts(LOGICAL, span=EMPTY, missing=True).scalar()
VERDICT = count(UNIT, LOGICAL)._replace(holders=INTS)
ANY_LIST = Facts(LIST, OTHER, named=True, missing=True, fractional=True, shares=FOREIGN)
ANYTHING = ANY_LIST._replace(
    kinds=UNBOUND - 1, holders=ANY_HOLDER, native=ANY, narrow=True, functions=frozenset([Callee(None)])
)


def join(x: Facts, y: Facts) -> Facts:
    """What holds of a value that is one or the other."""
    if x is y or not y.holders:
        return x._replace(kinds=x.kinds | y.kinds)
    if not x.holders:
        return y._replace(kinds=x.kinds | y.kinds)
    limit = None
    if x.limit and y.limit and x.limit.size is y.limit.size:
        limit = Limit(x.limit.size, max(x.limit.offset, y.limit.offset), x.limit.exact and x.limit == y.limit)
    others = dict(y.fields)
    return Facts(
        x.kinds | y.kinds,
        x.holders | y.holders,
        x.length.join(y.length),
        x.rows.join(y.rows),
        x.columns.join(y.columns),
        x.span.join(y.span),
        x.native.join(y.native),
        limit,
        x.fractional or y.fractional,
        x.missing or y.missing,
        x.named or y.named,
        x.narrow or y.narrow,
        x.only_if_scalar or y.only_if_scalar,
        x.is_argument or y.is_argument,
        max(x.shares, y.shares),
        max(x.volatile, y.volatile),
        x.functions | y.functions,
        tuple((name, join(facts, others[name])) for name, facts in x.fields if name in others),
    )


def join_all(alternatives: Iterable[Facts]) -> Facts:
    return reduce(join, alternatives, NOTHING)


def pool(values: Iterable[Facts]) -> Facts:
    """The elements of all these values together, each still of its own kind."""
    return join_all(x.elements().vector() for x in values if x.kinds != NULL)


def widen(earlier: Facts, later: Facts) -> Facts:
    """A join that, when repeated, soon stops changing."""
    both = join(earlier, later)
    if both == earlier or not earlier.holders:
        return both
    length, rows, columns = (
        new._replace(span=new.span.widened(old.span).meet(*ANY_LENGTH))
        for new, old in [
            (both.length, earlier.length),
            (both.rows, earlier.rows),
            (both.columns, earlier.columns),
        ]
    )
    is_steady = both.limit and earlier.limit and both.limit.offset == earlier.limit.offset
    return both._replace(
        length=length,
        rows=rows,
        columns=columns,
        span=both.span.widened(earlier.span),
        native=both.native.widened(earlier.native),
        limit=both.limit if is_steady else None,
        fields=tuple((name, widen(earlier.field(name) or facts, facts)) for name, facts in both.fields),
    )


def without_sizes(x: Facts) -> Facts:
    """The facts that hold at any time. A Size stands for another number each time that its line runs."""
    length, rows, columns = (Extent(extent.span) for extent in (x.length, x.rows, x.columns))
    fields = tuple((name, without_sizes(facts)) for name, facts in x.fields)
    return x._replace(length=length, rows=rows, columns=columns, limit=None, fields=fields)


def asked_for(number: Facts) -> Extent:
    """The length of `numeric(number)`."""
    x, limit = number.in_general(), number.limit
    span = x.span.meet(*ANY_LENGTH) if x.only(NUMERIC) else EMPTY
    size = limit.size if limit and limit.exact and limit.offset == 0 else None
    return Extent(ANY_LENGTH if span.is_empty else Span(span.low // 1, span.high // 1), size)


def up_to(length: Extent) -> Facts:
    """Integers from 1 to a length."""
    return Facts(
        INTEGER, span=Span(1.0, max(length.span.high, 1.0)), limit=Limit(length.size) if length.size else None
    )
