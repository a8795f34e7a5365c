"""Rules for element-wise mathematics, and for the functions that give one number."""

from collections.abc import Callable

import numpy as np

from rstyle.translate.analysis import spans
from rstyle.translate.analysis.facts import (
    ANY_NUMBERS,
    ATOMIC,
    BOOL,
    FLAT,
    FLOAT,
    INT,
    LIST,
    MATRIX,
    NULL,
    NUMBER,
    NUMERIC,
    SCALAR,
    TEXT,
    Facts,
    Limit,
    counts,
    doubles,
    flags,
    join_all,
)
from rstyle.translate.analysis.results.given import Given, Rule, may_be_integers, recycled
from rstyle.translate.analysis.spans import ANY, ANY_LENGTH, EMPTY, INF, NON_NEGATIVE, ONE, UNIT, Span

_SIGNED_UNIT = Span(-1.0, 1.0)
_MONOTONE = {
    "sqrt": (np.sqrt, NON_NEGATIVE), "exp": (np.exp, ANY), "expm1": (np.expm1, ANY),
    "log": (np.log, NON_NEGATIVE), "log2": (np.log2, NON_NEGATIVE), "log10": (np.log10, NON_NEGATIVE),
    "log1p": (np.log1p, Span(-1.0, INF)), "asin": (np.arcsin, _SIGNED_UNIT),
    "acos": (np.arccos, _SIGNED_UNIT), "atan": (np.arctan, ANY), "sinh": (np.sinh, ANY),
    "tanh": (np.tanh, ANY), "asinh": (np.arcsinh, ANY), "acosh": (np.arccosh, Span(1.0, INF)),
    "atanh": (np.arctanh, _SIGNED_UNIT), "floor": (np.floor, ANY), "ceiling": (np.ceil, ANY),
    "trunc": (np.trunc, ANY), "sign": (np.sign, ANY),
}  # fmt: skip


def _monotone(given: Given) -> Facts | None:
    function, domain = _MONOTONE[given.name]
    x = given.first
    if len(given.values) > 1 or not x.only(NUMERIC):
        return _elementwise(given)
    span = x.span.meet(*domain).through(function)
    whole = given.name in ("floor", "ceiling", "trunc", "sign")
    return doubles(span, x.missing or not x.span.within(*domain), not whole).shaped_like(x)


def _elementwise(given: Given, span: Span = ANY, missing: bool = True) -> Facts:
    return doubles(span, missing).shaped_like(recycled(given.values))


def _periodic(given: Given) -> Facts:
    return _elementwise(
        given, Span(-1e20, 1e20) if given.name == "tan" else _SIGNED_UNIT, not given.first.is_clean
    )


def _gamma_kin(given: Given) -> Facts:
    shift = 1 if "factorial" in given.name or "choose" in given.name else 0
    defined = all(x.is_clean and x.span.low + shift > 0 for x in given.values)
    return _elementwise(given, ANY, not defined)


def _abs(given: Given) -> Facts | None:
    x = given.first
    absolute = x.elements()._replace(native=x.native).bounded(spans.absolute)
    return absolute.shaped_like(x) if x.only(NUMBER) else None


def _round(given: Given) -> Facts:
    x, shape = given.first, recycled(given.values)
    if not x.only(NUMERIC):
        return ANY_NUMBERS
    whole = given.name == "round" and len(given.values) == 1
    span = x.span.through(np.rint) if whole else spans.multiply(x.span, Span(0.0, 2.0))
    result = Facts(NUMBER, span=span, missing=any(y.missing for y in given.values), fractional=not whole)
    if whole or x.kinds & (INT | BOOL):
        result = result._replace(integer=span, native=span if x.shapes & SCALAR else EMPTY)
    return result.shaped_like(shape)


def _data(given: Given) -> list[Facts] | None:
    """The values that a reduction pools, if they are numbers."""
    values = [facts for _, facts in given.extra]
    return values if values and all(facts.only(NUMERIC | NULL) for facts in values) else None


def _number(values: list[Facts], span: Span, missing: bool, fractional: bool) -> Facts:
    """A reduction's result, which is an integer if all its values are."""
    integral = may_be_integers(values)
    is_float = (
        not integral or any(x.kinds & (FLOAT | NULL) or x.missing for x in values) or not span.is_finite
    )
    integer = span.meet(-(2.0**63), 2.0**63) if integral else EMPTY
    native = integer if any(not x.native.is_empty for x in values) else EMPTY
    kinds = (INT if integral else 0) | (FLOAT if is_float else 0)
    return Facts(
        kinds, span=span, native=native, integer=integer, missing=missing, fractional=fractional
    ).scalar()


def _sum(given: Given) -> Facts | None:
    if not (values := _data(given)):
        is_list = any(x.kinds == LIST for x in given.values)
        return None if is_list else ANY_NUMBERS._replace(rows=EMPTY, columns=EMPTY, labelled=False).scalar()
    pool, span = join_all(values), spans.exactly(0)
    for x in values:
        terms = x.length if given.is_off("na_rm") else x.length.join(spans.exactly(0))
        span = spans.add(span, spans.multiply(x.span, terms)) if not x.span.is_empty else span
    span = spans.multiply(span, Span(1 - 1e-9, 1 + 1e-9)) if pool.fractional else span
    missing = (pool.missing and not given.is_on("na_rm")) or pool.span == ANY
    return _number(values, span, missing, pool.fractional)


def _extreme(given: Given) -> Facts | None:
    if not (values := _data(given)):
        return None
    pool, pick = join_all(values), min if given.name == "min" else max
    present = [x for x in values if x.length.low > 0 and not (x.missing and not given.is_off("na_rm"))]
    if given.name == "min":
        span = Span(pool.span.low, pick((x.span.high for x in present), default=INF))
    else:
        span = Span(pick((x.span.low for x in present), default=-INF), pool.span.high)
    result = _number(values, span, pool.missing and not given.is_on("na_rm"), pool.fractional)
    limits = [x.limit._replace(exact=False) for x in present if x.limit and given.name == "min"]
    return result._replace(limit=limits[0] if limits else None)


def _average(given: Given) -> Facts | None:
    x = given.first
    if not x.only(NUMERIC):
        return ANY_NUMBERS._replace(kinds=NUMERIC).flat(ONE, True) if given.name != "median" else None
    missing = x.missing or x.length.low == 0 or not x.span.is_finite or given.name == "weighted.mean"
    span = ANY if given.name == "weighted.mean" else x.span
    return doubles(span, missing).scalar()


def _spread(given: Given) -> Facts | None:
    """`sd`, `var` and kin. Only vectors are sure to give one number."""
    x = given.first
    if given.name in ("var", "cov", "cor") and any(facts.shapes & ~FLAT for facts in given.values):
        return doubles().any_shape()
    sure = x.is_clean and x.length.low > 1 and len(given.values) == 1 and x.span.magnitude < 1e150
    return doubles(Span(0.0, 4 * max(x.span.magnitude, 1.0) ** 2) if sure else ANY, not sure).scalar()


def _length(given: Given) -> Facts:
    x = given.first
    limit = Limit(x.extent, 0, True) if x.extent is not None and not x.shapes & ~FLAT else None
    return _size(x.length)._replace(limit=limit)


def _size(span: Span) -> Facts:
    span = ANY_LENGTH if span.is_empty else span
    return counts(span)._replace(native=span).scalar()


def _side(given: Given) -> Facts:
    x = given.first
    if x.shapes == MATRIX:
        span, extent = (x.rows, x.sides[0]) if given.name.lower() == "nrow" else (x.columns, x.sides[1])
        return _size(span)._replace(limit=None if extent is None else Limit(extent, 0, True))
    unknown = _size(ANY_LENGTH)
    return (
        unknown
        if given.name.isupper()
        else unknown._replace(kinds=NUMBER | NULL, length=UNIT, shapes=FLAT, missing=True)
    )


def _verdict(given: Given) -> Facts:
    missing = (
        given.name in ("any", "all") and any(x.missing for x in given.values) and not given.is_on("na_rm")
    )
    verdict = flags(missing)._replace(native=UNIT)
    return verdict.flat(ONE) if missing else verdict.scalar()


def _test_each(given: Given) -> Facts | None:
    x = given.first
    return (
        flags()._replace(native=UNIT).shaped_like(x)
        if x.only(ATOMIC)
        else flags()._replace(native=UNIT).any_shape()
    )


def _where_extreme(given: Given) -> Facts | None:
    x = given.first
    if not x.only(NUMERIC):
        return None
    span = Span(1.0, max(x.length.high, 1.0))
    limit = Limit(x.extent, 0, False) if x.extent is not None else None
    position = counts(span)._replace(native=span, limit=limit)
    if x.missing or x.length.low == 0:
        return position.flat(UNIT, x.labelled)
    return position.flat(ONE, True) if x.labelled else position.scalar()


def _parallel_extreme(given: Given) -> Facts | None:
    if not (values := _data(given)):
        return None
    pool = join_all(x.elements() for x in values)
    return pool._replace(kinds=pool.kinds | NUMBER, native=pool.span).shaped_like(recycled(values))


def _text(given: Given) -> Facts:
    text = Facts(TEXT)
    return text.flat(ONE) if all(x.is_single for x in given.values) else text.any_shape()


def _constant(facts: Facts) -> Callable[[Given], Facts]:
    return lambda given: facts


RULES: dict[str, Rule] = {
    **dict.fromkeys(_MONOTONE, _monotone),
    **dict.fromkeys(["sin", "cos", "tan"], _periodic),
    **dict.fromkeys(["cosh", "atan2", "digamma", "trigamma", "hyperg_2F1"], _elementwise),
    **dict.fromkeys(
        ["gamma", "lgamma", "beta", "lbeta", "choose", "lchoose", "factorial", "lfactorial"], _gamma_kin
    ),
    **dict.fromkeys(["round", "signif"], _round),
    **dict.fromkeys(["min", "max"], _extreme),
    **dict.fromkeys(["pmin", "pmax"], _parallel_extreme),
    **dict.fromkeys(["mean", "median", "weighted.mean"], _average),
    **dict.fromkeys(["sd", "var", "cov", "cor", "IQR", "mad"], _spread),
    **dict.fromkeys(["prod", "det"], _constant(doubles().scalar())),
    **dict.fromkeys(["nrow", "ncol", "NROW", "NCOL"], _side),
    **dict.fromkeys(["any", "all", "identical", "isTRUE", "isFALSE", "anyNA"], _verdict),
    **dict.fromkeys(
        [f"is.{kind}" for kind in ("numeric", "character", "logical", "list", "matrix", "function")], _verdict
    ),
    **dict.fromkeys(["is.na", "is.nan", "is.finite", "is.infinite"], _test_each),
    **dict.fromkeys(["which.max", "which.min"], _where_extreme),
    **dict.fromkeys(["paste", "paste0", "sprintf"], _text),
    "abs": _abs,
    "sum": _sum,
    "length": _length,
}
