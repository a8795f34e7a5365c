"""Rules for the functions that call a function, and for results with fields."""

from rstyle.translate.analysis import spans
from rstyle.translate.analysis.facts import (
    ANY_DATA,
    ANY_LIST,
    ANYTHING,
    ATOMIC,
    BOOL,
    FLAT,
    FLOAT,
    FOREIGN,
    FUNCTION,
    MATRIX,
    NONE,
    NUMERIC,
    TEXT,
    Facts,
    counts,
    doubles,
    join_all,
    literal,
    record,
)
from rstyle.translate.analysis.operators import counted_extent
from rstyle.translate.analysis.results.given import Given, Rule, count
from rstyle.translate.analysis.results.vectors import pooled
from rstyle.translate.analysis.spans import ANY, ANY_LENGTH, NON_NEGATIVE, ONE, UNIT, Span, exactly

_FINITE = Span(-1.7e308, 1.7e308)
_NUMBER = doubles()._replace(native=ANY).scalar()
_TESTS = ("t", "binom", "var", "prop", "chisq", "fisher", "poisson", "cor", "wilcox", "ks", "shapiro")
_SOME = Span(2.0, ANY_LENGTH.high)


def element_of(x: Facts) -> Facts:
    """What a loop over x, or `sapply`, takes at a time."""
    if not x.only(ATOMIC):
        return ANYTHING._replace(volatile=x.volatile)
    kinds = x.kinds | (FLOAT if x.missing and x.kinds & BOOL else 0)
    element = x.elements()._replace(
        kinds=kinds, native=x.native, limit=x.limit and x.limit._replace(exact=False)
    )
    return ANY_DATA if x.missing and x.kinds & TEXT else element.scalar()


def simplified(each: Facts, times: Span, labelled: bool, extent: object = None) -> Facts:
    """What `sapply` makes of results like `each`."""
    if not each.only(ATOMIC) or times.low == 0 or not each.length.is_exact or each.length.low == 0:
        return ANY_DATA._replace(volatile=each.volatile)
    elements = join_all([each.elements(), pooled([each])])
    if each.length == ONE:
        return elements.vector(times, labelled or each.labelled, extent)
    if each.shapes & ~FLAT:
        return elements.any_shape()
    return elements.matrix(each.length, times, labelled or each.labelled)


def _apply_to_each(given: Given) -> Facts:
    x = given["X"]
    each = given.invoke(given["FUN"], [(None, element_of(x)), *given.extra])
    if given.name == "lapply" or "simplify" in given.named:
        return (ANY_LIST if given.name == "lapply" else ANY_DATA)._replace(volatile=each.volatile)
    labelled = x.labelled or not x.only(NUMERIC)
    return simplified(each, x.length, labelled, None if x.shapes & ~FLAT else x.extent)


def _replicate(given: Given) -> Facts:
    each = given.invoke(given["expr"], [])
    if "simplify" in given.named:
        return ANY_DATA._replace(volatile=each.volatile)
    return simplified(each, count(given["n"]), False, counted_extent(given["n"]))


def _apply(given: Given) -> Facts | None:
    x, margin = given["X"], given["MARGIN"]
    if (
        not x.only(ATOMIC, MATRIX)
        or not margin.is_single
        or margin.span not in (ONE, exactly(2))
        or "simplify" in given.named
    ):
        return None
    times, length = (x.rows, x.columns) if margin.span == ONE else (x.columns, x.rows)
    line = x.elements().vector(length, x.labelled)._replace(shares=FOREIGN, volatile=x.volatile)
    return simplified(given.invoke(given["FUN"], [(None, line), *given.extra]), times, x.labelled)


def _outer(given: Given) -> Facts | None:
    x, y = given["X"], given["Y"]
    if not (x.only(NUMERIC, FLAT) and y.only(NUMERIC, FLAT)):
        return None
    cells = doubles()
    if given["FUN"].functions:
        extent, length = object(), spans.multiply(x.length, y.length)
        grids = [join_all([z.elements(), pooled([z])]).vector(length, z.labelled, extent) for z in (x, y)]
        cells = given.invoke(given["FUN"], [(None, grids[0]), (None, grids[1]), *given.extra])
    elif "FUN" in given.named or (x.kinds != FLOAT and y.kinds != FLOAT):
        cells = cells._replace(kinds=NUMERIC, integer=ANY)
    if not cells.only(ATOMIC):
        return ANY_DATA
    return join_all([cells.elements(), pooled([cells])]).matrix(x.length, y.length, x.labelled or y.labelled)


def _between(given: Given, *bounds: str) -> Facts:
    """A point within the bounds that were given."""
    span = join_all(given[name] for name in bounds if name in given.named).span.meet(*_FINITE)
    return doubles(_FINITE if span.is_empty else span, False)


def _integrate(given: Given) -> Facts:
    given.invoke(given["f"], [(None, _between(given, "lower", "upper").vector(_SOME)), *given.extra])
    return record(value=doubles(_FINITE, False).scalar(), abs_error=_NUMBER)


def _search(given: Given) -> Facts:
    """`optimize` and `uniroot`."""
    x = _between(given, *([] if "extendInt" in given.named else ["interval", "lower", "upper"])).scalar()
    value = given.invoke(given["f"], [(None, x), *given.extra])
    if given.name == "uniroot":
        return record(root=x, f_root=value)
    if given.is_off("maximum") or given.is_on("maximum"):
        return record(**{"maximum" if given.is_on("maximum") else "minimum": x}, objective=value)
    return record(objective=value)


def _descend(given: Given) -> Facts:
    """`nlm` and `optim`."""
    start = given["p" if given.name == "nlm" else "par"]
    point = doubles(_FINITE, False).flat(start.length, start.labelled)._replace(shares=FOREIGN)
    if start.shapes & ~FLAT:
        point = point.any_shape()
    for name in ("f", "fn", "gr"):
        if name in given.named and given[name].functions:
            given.invoke(given[name], [(None, point), *given.extra])
    fields = (
        {"hessian": doubles().matrix(start.length, start.length, start.labelled)}
        if given.is_on("hessian")
        else {}
    )
    if given.name == "nlm":
        return record(minimum=_NUMBER, estimate=point, **fields)
    return record(par=point, value=_NUMBER, **fields)


def _curve(given: Given) -> Facts | None:
    """`curve` and `plot` of a function. With `add`, the range is the plot's."""
    if given.first.kinds != FUNCTION:
        return NONE if given.name == "plot" else None
    given.invoke(given.first, [(None, doubles(_FINITE, False).vector(Span(1.0, ANY_LENGTH.high)))])
    return ANY_LIST


def _vectorize(given: Given) -> Facts | None:
    function = given.first
    if len(given.values) > 1 or function.kinds != FUNCTION:
        return None
    return function._replace(
        functions=frozenset(callee._replace(vectorized=True) for callee in function.functions)
    )


def _density(given: Given) -> Facts:
    n, extent = count(given.named.get("n", literal(512))), object()
    if "give_Rkern" in given.named:
        return ANY_DATA
    grid, heights = doubles(_FINITE, False), doubles(NON_NEGATIVE, False)
    return record(x=grid.flat(n, False, extent), y=heights.flat(n, False, extent), bw=_NUMBER)


def _hist(given: Given) -> Facts:
    some = Span(1.0, ANY_LENGTH.high)
    numbers = doubles(_FINITE, False).vector(some)
    return record(
        breaks=numbers, mids=numbers, density=doubles().vector(some), counts=counts(ANY_LENGTH).vector(some)
    )


def _test(given: Given) -> Facts:
    fields = (
        {"conf_int": doubles().vector(exactly(2))}
        if given.name in ("t.test", "binom.test", "var.test")
        else {}
    )
    return record(p_value=doubles(UNIT)._replace(native=UNIT).flat(ONE, True), **fields)


RULES: dict[str, Rule] = {
    **dict.fromkeys(["sapply", "lapply"], _apply_to_each),
    **dict.fromkeys(["optimize", "optimise", "uniroot"], _search),
    **dict.fromkeys(["nlm", "optim"], _descend), **dict.fromkeys(["curve", "plot"], _curve),
    **dict.fromkeys([f"{name}.test" for name in _TESTS], _test), "replicate": _replicate, "apply": _apply,
    "outer": _outer, "integrate": _integrate, "Vectorize": _vectorize, "density": _density, "hist": _hist,
}  # fmt: skip
