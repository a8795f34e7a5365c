"""Plain Python is chosen on the strength of the analysis, so whatever it claims of a value must be true.

The claims about library functions come from their traits, so this also checks every declaration.
"""

import inspect
import itertools
import random
import re
import warnings

import numpy as np
import pytest

import rstyle
from rstyle.language.parser import parse
from rstyle.translate import library, translate
from rstyle.translate.analysis import facts as f
from rstyle.translate.analysis.flow import analyse
from rstyle.translate.lowering.script import lower
from rstyle.translate.scopes import Scopes
from rstyle.values.atoms import as_value, missing, type_of
from rstyle.values.attributes import dimnames_of
from rstyle.values.categorical import Factor
from rstyle.values.rlist import RList
from rstyle.values.storage import PYTHON_INT
from rstyle.values.times import holds_times
from rstyle.values.traits import UNDECLARED, traits_of
from rstyle.values.vector import Vector
from tests.oracle import RError

NUMBERS = [
    "0", "1", "3", "-2", "0.25", "2.5", "2L", "TRUE", "c(2)", "c(3, 1, 2)", "c(0.5, -1)", "1:3",
    "rpois(1, 3)", "rpois(3, 3)", "c(a = 1, b = 4)", "c(a = 2)",
]  # fmt: skip
ODD = ["NULL", '"a"', 'c("b", "a")', "list(1, 2)", "factor(1:2)"]
VALUES = [
    *NUMBERS, "NA", "Inf", "c(2, NA)", "c(TRUE, FALSE)", "c(1, NA) > 0", "numeric(0)", "matrix(1:3, 1)",
    "matrix(c(4, 1, 1, 3), 2)", "table(c(1, 1, 2))", *ODD,
]  # fmt: skip
CALLS = [
    "seq(0, 2, by = X)", "seq(X, Y, length.out = 3)", "seq(1, 2, length = X)", "rep(X, each = Y)", "X:Y",
    "X %*% Y", "rep(X, length.out = Y)", "matrix(X, ncol = Y)", "matrix(X, Y, 2)", "sample(X, Y, TRUE)",
    "ifelse(X, Y, 2)", "ifelse(X > 1, Y, NA)", "sum(X, na.rm = TRUE)", "max(X, Y, na.rm = TRUE)",
    "any(X > 1, na.rm = TRUE)", "X[Y]", "X[[Y]]", "X[-1]", "X[X > 1]", "X[-length(X)]", "diag(3)[X, ]",
    "diag(3)[X, Y]", "cbind(a = 1:3, b = 0)[X, 1]", "matrix(X)[-1, -1]", "{ v <- X; v[Y] <- 2; v }",
    "{ v <- X; v[2] <- Y; v }", "X %in% Y", "{ v <- diag(2); v[1, ] <- X; v }",
    "{ v <- X; names(v) <- Y; v }", "{ v <- list(b = X); v$a <- Y; v }", "list(a = X)",
    "sapply(X, function(v) Y)", "sapply(X, function(v) v)", "lapply(X, function(v) v)", "replicate(X, Y)",
    "apply(matrix(X), 1, function(v) v)", "apply(matrix(X), 2, length)", "outer(X, Y, function(a, b) a > b)",
    'outer(X, Y, "+")', 'outer(X, Y, "<")', "sweep(diag(2), 1, X)", "-(X)", "!(X)",
    "Vectorize(function(a) Y)(X)", "dnorm(X, sd = Y)", "dpois(X, Y, log = TRUE)", "runif(1, X, Y)",
    "integrate(dnorm, X, 4)", "density(c(X, 1, 2), n = 16)", "optimize(function(v) (v - 1)^2, c(X, 9))",
    "uniroot(function(v) v, c(-1, X))", "nlm(function(v) sum(v^2), X)",
    "optim(X, function(v) sum(v^2), method = 'BFGS')", "optimHess(X, function(v) sum(v^2))",
    "hist(X, plot = FALSE)", "(X) && (Y)", "{ for (v in X) 0; v }", "(function(a) a)(X)",
    "(function(a, b) a / b + 1)(X, Y)", "(function(a) -a)(X)", "(function(a) a > 1)(X)",
    "(function(a) sqrt(a * a))(X)", "(function(a, b) sum(a) - max(b - 1))(X, Y)",
    *(f"(X) {operator} (Y)" for operator in ["+", "-", "*", "/", "^", "%%", "%/%", "<", "==", "&"]),
]  # fmt: skip
EXAMPLES = {
    "ksmooth": "ksmooth(seq_along(c(X, 1)), c(X, 1))",
    "loess_control": "loess.control(iterations = 1 + length(X))",
    "loess_smooth": "loess.smooth(1:20, sin(1:20), evaluation = 2 + length(X))",
    "nls_control": "nls.control(1 + length(X))",
    "inherits": 'inherits(X, "numeric")',
    **{f"{kind}nbinom": f"{kind}nbinom(X, Y, 0.5)" for kind in "dpqr"},
    "dmultinom": "dmultinom(c(X, 1), prob = seq_along(c(X, 1)))",
    "axisTicks": "axisTicks(c(-1, X), FALSE)",
    "cor_test": "cor.test(c(X, 1, 5, 2), c(X, 2, 0, 9))",
    "set_dim": "{ v <- X; dim(v) <- c(1, length(v)); v }",
    "hcl_pals": "hcl.pals(c('sequential', 'diverging')[1 + is.logical(X)])",
    "kruskal_test": "kruskal.test(list(X, 4:5))",
    "set_dimnames": "{ v <- matrix(X); dimnames(v) <- list(NULL, 'a'); v }",
    "ISOdatetime": "ISOdatetime(2020, X, 1, 0, 0, 0)",
    "as_difftime": "as.difftime(X, units = 'mins')",
    "exists": "exists(class(X)[1])",
    "make_unique": "make.unique(as.character(X))",
    "strsplit": "strsplit(as.character(X), '')",
    "sprintf": "sprintf('%s', X)",
    **{
        name: f"{name.replace('_', '.')}({arguments})"
        for names, arguments in {
            "determinant friedman_test prcomp princomp cov_wt qr": "diag(2) + length(X)",
            "qr_Q qr_R qr_X": "qr(1:2 + length(X))",
            "qr_coef qr_fitted qr_resid qr_qy qr_qty": "qr(1:2), c(length(X), 1)",
            "hclust": "dist(c(length(X), 9))",
            "cutree": "hclust(dist(c(length(X), 9))), 2",
            "kmeans": "c(length(X), 9, 10), 2",
            "mahalanobis": "c(length(X), 1), 0, diag(2)",
            "bartlett_test fligner_test pairwise_t_test pairwise_wilcox_test": "1:4 + length(X), gl(2, 2)",
            "oneway_test": "c(length(X), 9, 1, 7) ~ gl(2, 2)",
            "mantelhaen_test": "array(1:8 + length(X), c(2, 2, 2))",
            "pairwise_prop_test prop_trend_test": "c(length(X), 9), c(30, 30)",
            "power_t_test power_prop_test": "9 + length(X), 0.2, 0.5",
            "power_anova_test": "3, 9 + length(X), 1, 2",
        }.items()
        for name in names.split()
    },
    "rect_hclust": "{ h <- hclust(dist(c(length(X), 9, 20))); plot(h); rect.hclust(h, 2) }",
    "knots": "knots(ecdf(X))",
    "rWishart": "rWishart(X, 3, diag(2))",
    "rgb": "rgb(X, 0, 0)",
    "set_colnames": "{ v <- matrix(X); colnames(v) <- 'a'; v }",
    "set_rownames": "{ v <- t(X); rownames(v) <- 'a'; v }",
    "trans3d": "trans3d(X, 1, 1, diag(4))",
}
"""For the functions that none of the values suits."""
STRICTER = re.compile(
    "must be a single number, not|holds at most|'par' must be numeric|'side' should|'size' must"
)
"""Where rstyle raises on purpose, and R takes the first of several numbers, rounds one, or passes over it."""


def declared_calls():
    """A call of each function that declares its result, with no more arguments than it needs."""
    for name in rstyle.__all__:
        traits, spelled = traits_of(getattr(rstyle, name)), name.rstrip("_").replace("_", ".")
        function = library.signature(spelled) or library.signature(spelled := name)
        if traits.shape in ("anything", "nothing", "vectorised") or traits.calls or traits.graphical:
            continue
        if name in EXAMPLES:
            yield EXAMPLES[name]
        elif function and not function.parameters:
            yield f"{spelled}()"
        elif function:
            yield f"{spelled}({', '.join(['X', 'Y', '2', '2'][: max(len(function.required), 1)])})"
            if function.parameters[0] == library.DOTS:
                yield f"{spelled}(X, Y)"


def predicted(code):
    script = lower(*parse(code))
    return analyse(script, Scopes(script), is_open=False).facts[script.statements[-1].value].in_general()


def is_object(value):
    return isinstance(value, Factor) or holds_times(value)


def kind_of(value):
    if is_object(value):
        return f.OBJECT
    if value is None or isinstance(value, RList) or callable(value):
        return f.NULL if value is None else f.LIST | f.FUNCTION
    kinds = {
        "logical": f.LOGICAL,
        "integer": f.INTEGER,
        "double": f.DOUBLE,
        "character": f.TEXT,
        "list": f.LIST,
    }
    is_int = type(value) is not bool and isinstance(value, int | np.integer)  # which may stand for a double
    is_int = is_int or getattr(value, "_type", None) == PYTHON_INT
    return f.NUMBER if is_int else kinds[type_of(as_value(value))]


def holder_of(value):
    if is_object(value):
        return f.CLASSED
    if isinstance(value, Vector):
        return f.VECTOR if value.ndim == 1 else f.GRID
    holders = {
        np.floating: f.NUMPY_FLOAT, np.integer | np.bool_: f.NUMPY_INT, int: f.PYTHON_INT,
        float: f.PYTHON_FLOAT, str: f.STRING, np.ndarray: 0,
    }  # fmt: skip
    return next((holder for kind, holder in holders.items() if isinstance(value, kind)), f.OTHER)


def errors(facts, value):
    """The names of the facts that the value contradicts."""
    kind, holder = kind_of(value), holder_of(value)
    wrong = {"kinds": not kind & facts.kinds, "holders": not holder & facts.holders}
    if isinstance(value, RList):
        wrong |= {name: errors(inner.in_general(), value[name]) for name, inner in facts.fields}
    elif kind & f.ATOMIC:
        array = as_value(value)
        numbers = np.asarray(array, float)[~missing(array)] if kind & f.NUMERIC else np.empty(0)

        def outside(span):
            return any(not span.has(x) and not np.isclose(x, span, rtol=1e-14).any() for x in numbers)

        wrong |= {
            "length": not facts.length.span.has(array.size),
            "sides": holder == f.GRID
            and not (facts.rows.span.has(array.shape[0]) and facts.columns.span.has(array.shape[1])),
            "span": outside(facts.span),
            "native": holder & (f.INTS | f.PYTHONS) and kind != f.LOGICAL and outside(facts.native),
            "fractional": not facts.fractional and (numbers != np.floor(numbers)).any(),
            "missing": not facts.missing and missing(array).any(),
            "named": not facts.named and any(dimnames_of(array)),
            "narrow": not facts.narrow and holder & f.ARRAY and array.dtype.kind in "bi",
        }
    return [(name, why) for name, why in wrong.items() if why]


def examined(call, x, y):
    """The code, and what its value contradicts. That is an exception if there is no value."""
    code, namespace = f"set.seed(1); X <- {x}; Y <- {y}; result <- {call}", {}
    python = translate(code)
    try:
        with warnings.catch_warnings(action="ignore"):
            exec(python, namespace)
    except (ValueError, TypeError, IndexError, KeyError) as error:
        return code, error
    facts, value = predicted(code), namespace["result"]
    wrong = errors(facts, value)
    if isinstance(value, np.ndarray) and not facts.shares:
        inputs = [namespace[name] for name in "XY" if isinstance(namespace[name], np.ndarray)]
        if not value.flags.writeable or any(np.shares_memory(value, given) for given in inputs):
            wrong.append(("shares", True))
    return code, wrong


@pytest.mark.parametrize("call", list(dict.fromkeys([*CALLS, *declared_calls()])))
def test_facts_describe_the_value(call, r, request):
    """Whatever raises, or contradicts the facts, is put to R, which must stop or warn at it."""
    is_long = request.config.getoption("--hypothesis-profile") == "long"
    values = VALUES if call in CALLS else [value for value in VALUES if value not in ODD]
    pairs = list(itertools.product(values, values if "Y" in call else values[:1]))
    random.Random(call).shuffle(pairs)
    count = 0
    for tried, (x, y) in enumerate(pairs):
        if tried >= 5 and count and not is_long:
            break
        code, wrong = examined(call, x, y)
        count += not wrong
        if wrong and not (
            isinstance(wrong, Exception) and (STRICTER.search(str(wrong)) or (is_long and tried >= 5))
        ):
            with pytest.raises(RError):
                r.text(f"withCallingHandlers({{{code}}}, warning = function(w) stop())")
                pytest.fail(f"{wrong}: {code}")
    assert count


def test_a_function_that_declares_nothing_may_do_anything(monkeypatch):
    monkeypatch.delattr(inspect.unwrap(rstyle.sqrt), "traits")
    monkeypatch.setattr(library, "_declared", library._declared.__wrapped__)
    monkeypatch.delattr(rstyle.sqrt, "traits", raising=False)
    assert traits_of(rstyle.sqrt) is UNDECLARED
    assert "r_ifelse(True, lambda: 1, lambda: sqrt(2))" in translate("ifelse(TRUE, 1, sqrt(2))")
    assert "r_add(sqrt(2), 1)" in translate("sqrt(2) + 1")
