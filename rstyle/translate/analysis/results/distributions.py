"""The rule for d, p, q and r functions: with valid parameters they give no NaN, and stay in their support."""

from rstyle.translate import library
from rstyle.translate.analysis import spans
from rstyle.translate.analysis.facts import FLOAT, INT, NUMERIC, SCALAR, Facts, doubles, literal
from rstyle.translate.analysis.operators import counted_extent
from rstyle.translate.analysis.results.given import Given, count, recycled
from rstyle.translate.analysis.spans import ANY, ANY_LENGTH, INF, NON_NEGATIVE, ONE, UNIT, Span

_FLAGS = ("log", "log_p", "lower_tail")
_LOCATIONS = ("mean", "meanlog", "location", "min", "max")
_DISCRETE = ("binom", "pois", "geom", "hyper", "nbinom", "signrank", "wilcox")
_POSITIVE = ("gamma", "chisq", "exp", "f", "lnorm", "weibull")
_WELL_BEHAVED = (*_POSITIVE, "norm", "unif", "beta", "binom", "pois", "geom", "t", "cauchy", "logis")
_MODERATE = Span(1e-30, 1e30)


def rule(given: Given) -> Facts | None:
    kind, family = given.name[0], str(library.family(given.name))
    if not given.named or given.extra:
        return None
    first, *rest = given.named
    parameters = {name: given[name] for name in rest if name not in _FLAGS}
    if not all(facts.only(NUMERIC) for facts in (given[first], *parameters.values())):
        return doubles()._replace(kinds=INT | FLOAT, integer=ANY_LENGTH).any_shape()
    valid = _are_valid(family, parameters)
    if kind == "r":
        return _draws(
            given[first], _range_of_draws(family, parameters) if valid else ANY, family, parameters, valid
        )
    x, shape = given[first], recycled([given[first], *parameters.values()])
    logarithmic = not (given.is_off("log") and given.is_off("log_p"))
    if kind == "q":
        valid = valid and not logarithmic and x.span.within(0, 1)
        inner = valid and x.span.within(1e-10, 1 - 1e-10)
        return doubles(
            _range_of_draws(family, parameters) if inner else _support(family),
            x.missing or not valid,
            family not in _DISCRETE,
        ).shaped_like(shape)
    span = UNIT if kind == "p" or family in _DISCRETE else NON_NEGATIVE
    if kind == "d" and family == "norm" and valid:
        span = Span(0.0, 1 / parameters.get("sd", literal(1)).span.low)
    if logarithmic:
        span = Span(-INF, span.high)
    return doubles(span, x.missing or not valid).shaped_like(shape)


def _are_valid(family: str, parameters: dict[str, Facts]) -> bool:
    if family not in _WELL_BEHAVED or "ncp" in parameters:
        return False
    for name, facts in parameters.items():
        if not facts.is_clean or facts.length.low == 0:
            return False
        if name == "prob":
            allowed = facts.span.within(0 if family == "binom" else 1e-9, 1)
        elif name in ("size", "lambda_"):
            allowed = facts.span.within(0, 1e9) and not (name == "size" and facts.fractional)
        else:
            allowed = name in _LOCATIONS or facts.span.low > 0
        if not allowed:
            return False
    return (
        family != "unif"
        or parameters.get("min", literal(0)).span.high < parameters.get("max", literal(1)).span.low
    )


def _support(family: str) -> Span:
    return UNIT if family == "beta" else NON_NEGATIVE if family in (*_DISCRETE, *_POSITIVE) else ANY


def _range_of_draws(family: str, parameters: dict[str, Facts]) -> Span:
    """Uniforms have 32 bits and are never 0 or 1. That bounds the draws, and quantiles no further out."""

    def span(name: str, default: float) -> Span:
        return parameters.get(name, literal(default)).span

    shapes = [facts.span for name, facts in parameters.items() if name.startswith(("shape", "df"))]
    tame = all(shape.within(0.5, 1e9) for shape in shapes)
    scaled = all(
        facts.span.within(*_MODERATE) for name, facts in parameters.items() if name in ("rate", "scale")
    )
    if family == "unif":
        inner = span("min", 0) == (0, 0) and span("max", 1) == ONE
        return Span(1e-10, 1 - 1e-10) if inner else Span(span("min", 0).low, span("max", 1).high)
    if family == "norm":
        return spans.add(span("mean", 0), spans.multiply(span("sd", 1), Span(-10.0, 10.0)))
    if family == "binom":
        return Span(0.0, span("size", 0).high)
    if family == "pois":
        return Span(0.0, 2 * span("lambda_", 0).high + 100)
    if family == "beta" and tame:
        return Span(
            1e-60, 1 - 2.0**-53 if span("shape2", 1).low >= 2 and span("shape1", 1).high < 1e4 else 1.0
        )
    if family in ("gamma", "chisq", "exp") and tame and scaled:
        return Span(1e-80, 1e50)
    if family in ("t", "cauchy", "logis") and tame and scaled:
        return spans.add(span("location", 0), Span(-1e60, 1e60))
    return _support(family)


def _draws(n: Facts, span: Span, family: str, parameters: dict[str, Facts], valid: bool) -> Facts:
    draws = doubles(span, not valid, family not in _DISCRETE)
    if family in _DISCRETE:
        draws = draws._replace(
            kinds=INT if valid and span.is_finite else INT | FLOAT, integer=span.meet(0, 2.0**53)
        )
    if n.span == ONE and all(facts.shapes == SCALAR for facts in (n, *parameters.values())):
        return draws.scalar()
    return draws.flat(count(n), extent=counted_extent(n))
