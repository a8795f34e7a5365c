"""Plain Python is chosen on the strength of the analysis, so whatever it claims of a value must be true."""

import itertools
import random
import warnings

import numpy as np
import pytest

from rstyle.translate import translate
from rstyle.translate.analysis import facts as f
from rstyle.translate.analysis.flow import Flow
from rstyle.translate.analysis.plan import Plan
from rstyle.translate.analysis.results import RULES
from rstyle.translate.analysis.state import Summaries
from rstyle.translate.lowering.script import lower
from rstyle.translate.parser import parse
from rstyle.translate.scopes import Scopes
from rstyle.values.atoms import as_value, missing, mode_of
from rstyle.values.categorical import Factor
from rstyle.values.rlist import RList

VALUES = [
    "0", "1", "3", "-2", "0.25", "2.5", "TRUE", "NA", "Inf", "NULL", '"a"', "c(2)", "c(3, 1, 2)",
    "c(0.5, -1)", "c(2, NA)", "c(a = 1, b = 4)", "c(a = 2)", "c(TRUE, FALSE)", "c(1, NA) > 0", "numeric(0)",
    "rpois(1, 3)", "rpois(3, 3)", 'c("b", "a")', "matrix(c(4, 1, 1, 3), 2)", "matrix(1:3, 1)",
    "table(c(1, 1, 2))", "list(1, 2)",
]  # fmt: skip
CALLS = [
    "seq(0, 2, by = X)", "seq(X, Y, length.out = 3)", "seq(1, 2, length = X)", "rep(X, each = Y)", "X:Y",
    "X %*% Y", "rep(X, length.out = Y)", "matrix(X, ncol = Y)", "matrix(X, Y, 2)", "sample(X, Y, TRUE)",
    "ifelse(X, Y, 2)", "ifelse(X > 1, Y, NA)", "sum(X, na.rm = TRUE)", "max(X, Y, na.rm = TRUE)",
    "any(X, na.rm = TRUE)", "X[Y]", "X[[Y]]", "X[Y, ]", "X[1, Y]", "X[-1, -1]", "{ v <- X; v[Y] <- 2; v }",
    "{ v <- X; v[2] <- Y; v }", "X %in% Y", "{ v <- X; v[1, ] <- Y; v }", "{ v <- X; names(v) <- Y; v }",
    "{ v <- X; v$a <- Y; v }", "list(a = X)", "sapply(X, function(v) Y)", "sapply(X, function(v) v)",
    "replicate(X, Y)", "apply(X, 1, function(v) v)", "apply(X, 2, sum)", "outer(X, Y, function(a, b) a > b)",
    'outer(X, Y, "+")', 'outer(X, Y, "<")', "-(X)", "!(X)", "Vectorize(function(a) Y)(X)", "dnorm(X, sd = Y)",
    "dpois(X, Y, log = TRUE)", "pbeta(X, Y, 2)", "qgamma(X, Y)", "qbinom(X, 4, Y)", "qunif(X, 0, Y)",
    "rnorm(X, Y)", "rbinom(X, Y, 0.5)", "runif(1, X, Y)", "rgamma(2, X, Y)", "rbeta(X, 2, Y)", "rgeom(X, Y)",
    "rt(X, Y)", "rhyper(X, 3, 4, Y)", "integrate(dnorm, X, Y)", "density(X, n = Y)",
    "optimize(function(v) (v - 1)^2, X)", "uniroot(function(v) v, X)",
    "nlm(function(v) sum(v^2), X, hessian = TRUE)",
    "optim(X, function(v) sum(v^2), method = 'BFGS', hessian = TRUE)", "hist(X, plot = FALSE)", "(X) && (Y)",
    *(f"(X) {operator} (Y)" for operator in ["+", "-", "*", "/", "^", "%%", "%/%", "<", "==", "&"]),
]  # fmt: skip
DRAWN = ("curve", "plot", "hist")
CALLS += [f"`{name}`({arguments})" for name in RULES if name not in DRAWN for arguments in ("X", "X, Y")]


def predicted(code):
    script = lower(*parse(code))
    return Flow(Scopes(script), Summaries(), Plan(), 10**6, is_open=False).evaluate(script)


def kind_of(value):
    if value is None or isinstance(value, RList | Factor) or callable(value):
        return f.NULL if value is None else {RList: f.LIST}.get(type(value), f.LIST | f.FACTOR | f.FUNCTION)
    if np.asarray(value).dtype.kind in "UO":
        return f.TEXT
    if mode_of(as_value(value)) == "numeric":
        return f.INT if isinstance(value, int) or np.asarray(value).dtype.kind == "i" else f.FLOAT
    return f.BOOL | f.FLOAT if np.asarray(value).dtype.kind == "f" else f.BOOL


def errors(facts, value):
    """The names of the facts that the value contradicts."""
    kind = kind_of(value)
    wrong = {"kinds": not kind & facts.kinds}
    if isinstance(value, RList):
        wrong |= {name: errors(inner, value[name]) for name, inner in facts.fields}
    elif kind & f.ATOMIC and not kind & f.LIST:
        array, shape = as_value(value), np.shape(value)
        numbers = np.asarray(array, float)[~missing(array)] if kind & f.NUMERIC else np.empty(0)

        def outside(span):
            return any(not span.has(x) and not np.isclose(x, span, rtol=1e-14).any() for x in numbers)

        wrong |= {
            "shapes": not facts.shapes & [f.SCALAR, f.VECTOR, f.MATRIX, f.ARRAY][min(len(shape), 3)],
            "length": not facts.length.has(array.size),
            "sides": len(shape) == 2 and not (facts.rows.has(shape[0]) and facts.columns.has(shape[1])),
            "span": outside(facts.span),
            "native": type(value) in (int, float, bool) and outside(facts.native),
            "integer": kind != f.FLOAT and outside(facts.integer),
            "fractional": not facts.fractional and (numbers != np.floor(numbers)).any(),
            "missing": not facts.missing and missing(array).any(),
            "labelled": not facts.labelled and any(getattr(array, "dimnames", ())),
        }
    return [(name, why) for name, why in wrong.items() if why]


def contradictions(call, pairs):
    for x, y in pairs:
        start = f"set.seed(1); X <- {x}; Y <- {y}; "
        code = f"{start}result <- {call}"
        namespace = {}
        try:
            with warnings.catch_warnings(action="ignore"):
                exec(translate(code), namespace)
        except (ValueError, TypeError, IndexError):
            continue  # R stops too, so there is no value to describe
        facts, value = predicted(start + call), namespace["result"]
        wrong = errors(facts, value)
        if isinstance(value, np.ndarray) and not facts.shares:
            inputs = [namespace[name] for name in "XY" if isinstance(namespace[name], np.ndarray)]
            if not value.flags.writeable or any(np.shares_memory(value, given) for given in inputs):
                wrong.append(("shares", True))
        if wrong:
            yield code, wrong


@pytest.mark.parametrize("call", CALLS)
def test_facts_describe_the_value(call, request):
    pairs = list(itertools.product(VALUES, VALUES if "Y" in call else VALUES[:1]))
    if request.config.getoption("--hypothesis-profile") != "long":
        pairs = random.Random(call).sample(pairs, 6)
    assert not list(contradictions(call, pairs))
