"""Strategies for expressions that are written twice: in R, and by hand in Python."""

from typing import NamedTuple

from hypothesis import strategies as st


class Code(NamedTuple):
    r: str
    python: str


def both(template, *parts, python=None):
    """The same template, or Python's own, filled with each language's parts."""
    return Code(
        template.format(*(p.r for p in parts)), (python or template).format(*(p.python for p in parts))
    )


def same(text):
    return Code(str(text), str(text))


def listed(items):
    return Code(", ".join(item.r for item in items), ", ".join(item.python for item in items))


ELEMENTS = {
    "logical": [Code("TRUE", "True"), Code("FALSE", "False"), same("NA")],
    "integer": [*(Code(f"({n}L)", f"as_integer({n})") for n in (-3, 0, 1, 2, 7)), same("NA_integer_")],
    "double": [
        same(f"({x})") for x in (0, 1, -2, 3, 0.5, -1.25, "-0.0", 1e5, "Inf", "-Inf", "NaN", "NA_real_")
    ],
    "character": [*map(same, ['"a"', '"B"', '"1"', '"TRUE"', '""', '"a longer one"']), same("NA_character_")],
}
NUMERIC, ALL = ["logical", "integer", "double"], list(ELEMENTS)
ARITHMETIC = {"+": "+", "-": "-", "*": "*", "/": "/", "^": "**", "%%": "%", "%/%": "//"}
LOGIC = {symbol: symbol for symbol in ("==", "!=", "<", "<=", ">", ">=", "&", "|")}
LETTERS = "uvwxyz"


def scalars(types):
    return st.sampled_from([element for type in types for element in ELEMENTS[type]])


@st.composite
def vectors(draw, types=ALL, size=None, labelled=None):
    """A vector of one type, stored in either of the ways that the type can be."""
    type, size = (
        draw(st.sampled_from(types)),
        draw(st.sampled_from([0, 1, 2, 3, 4, 6])) if size is None else size,
    )
    if not size:
        return same(f"{type.replace('double', 'numeric')}(0)")
    vector = both("c({})", listed(draw(st.lists(scalars([type]), min_size=size, max_size=size))))
    if type == "integer" and draw(st.booleans()):
        vector = both("as.integer({})", vector, python="as_integer({})")
    if draw(st.booleans()) if labelled is None else labelled:
        vector = both("setNames({}, {})", vector, names(size))
    return vector


def names(count):
    return same(f"c({', '.join(map(repr, LETTERS[:count]))})")


@st.composite
def matrices(draw, types=ALL, shape=None, labelled=None):
    rows, columns = shape or draw(st.sampled_from([(2, 2), (2, 3), (3, 2)]))
    matrix = both(f"matrix({{}}, {rows})", draw(vectors(types, rows * columns, labelled=False)))
    if draw(st.booleans()) if labelled is None else labelled:
        labels = names(rows), names(columns)
        matrix = both("`dimnames<-`({}, list({}, {}))", matrix, *labels, python="set_dimnames({}, [{}, {}])")
    return matrix


@st.composite
def operations(draw, operands, operators):
    """An operator with a Vector on at least one side."""
    symbol = draw(st.sampled_from(list(operators)))
    pair = [draw(operands), draw(operands | scalars(ALL if operators is LOGIC else NUMERIC))]
    left, right = pair if draw(st.booleans()) else pair[::-1]
    return both(f"({{}} {symbol} {{}})", left, right, python=f"({{}} {operators[symbol]} {{}})")


def _unary(operands):
    return operands.map(lambda x: both("(-{})", x)) | operands.map(lambda x: both("(!{})", x, python="(~{})"))


numbers = vectors(NUMERIC) | matrices(NUMERIC)
_once = operations(numbers, ARITHMETIC) | operations(vectors() | matrices(), LOGIC) | _unary(numbers)
operator_expressions = st.one_of(
    _once,
    operations(_once, ARITHMETIC),
    operations(_once, LOGIC),
    st.tuples(numbers, numbers).map(lambda pair: both("({} %*% {})", *pair, python="({} @ {})")),
)


@st.composite
def subscripts(draw, extent, labelled, several=True):
    """What picks several elements along an axis. R's positions are one more than Python's."""
    positions = draw(st.lists(st.integers(0, extent - 1), min_size=2, max_size=4))
    first, last = min(positions[0], extent - 2), extent
    choices = [
        Code(f"{first + 1}:{last}", f"{first}:{last}"),
        Code(f"{first + 1}:{last}", f"{first}:{last}.0"),
    ]
    if several:
        numbers = [*map(str, positions), *["NA"] * draw(st.booleans())]
        picks = f"c({', '.join(numbers)})"
        choices += [Code(f"{picks} + 1", picks), Code(f"{picks} + 1", f"as_integer({picks})")]
        choices += [draw(vectors(["logical"], draw(st.integers(1, extent)), labelled=False))]
        choices += [same(f"c({', '.join(repr(LETTERS[p]) for p in positions)})")] * labelled
    return draw(st.sampled_from(choices))


@st.composite
def parts(draw):
    """A vector or matrix, and a subscript of it that gives no bare scalar."""
    labelled, form = draw(st.booleans()), draw(st.sampled_from(["vector", "mask", "row", "column", "block"]))
    if form == "vector":
        size = draw(st.integers(2, 6))
        return draw(vectors(size=size, labelled=labelled)), draw(subscripts(size, labelled))
    shape = draw(st.sampled_from([(2, 2), (2, 3), (3, 2)]))
    whole = draw(matrices(shape=shape, labelled=labelled))
    if form == "mask":
        return whole, draw(matrices(["logical"], shape))
    position = draw(st.integers(0, 1))
    one = Code(str(position + 1), draw(st.sampled_from([str(position), f"{position}.0"])))
    rows = one if form == "row" else draw(subscripts(shape[0], labelled))
    columns = one if form == "column" else draw(subscripts(shape[1], labelled, several=form == "row"))
    return whole, both("{}, {}" + ", drop = FALSE" * (form == "block"), rows, columns, python="{}, {}")
