"""Each of the machine's operations gives the interpreter's bits and types, on values of every kind.

An instruction learns a result's kind from one value, so each pair of kinds is tried on several.
"""

import re
import zlib

import numpy as np
import pytest

from rstyle import NA, Vector, list_, r_copy, set_seed, ts
from rstyle.values.scalars import Whole
from rstyle.values.vector import new_vector
from tests.jit.comparing import compiled, handing_over, observed

BINARY = "+ - * / ** % // @ < <= > >= == != & |"
OF_ONE = """abs sqrt floor ceiling trunc round sign is_na is_finite exp log log1p expm1 sin cos tan atan
    tanh sum mean var sd prod min max which_min which_max median any all length len nrow ncol cumsum diff
    sort which duplicated unique t rev seq_len r_copy r_operands r_force as_numeric as_integer as_vector
    drop unname r_not r_true r_subtract int float bool is_null numeric integer logical c sample
    cumprod order range_ seq_along head colSums rowSums colMeans rowMeans chol solve sample_int stopifnot
    is_nan log2 log10 cummax cummin diag crossprod rank dim row col lower_tri upper_tri NROW NCOL unlist
    factor as_factor table isTRUE as_logical rle"""
OF_TWO = """r_add r_subtract r_multiply r_divide r_power r_modulo r_floor_divide r_matmul r_and r_or min max
    pmin pmax cor is_element seq rep c r_index sample dnorm rnorm setdiff weighted_mean append tabulate head
    tail cbind rbind solve r_element sample_int crossprod xor match findInterval cov outer set_diag rep_len
    quantile factor split table round setNames set_colnames set_rownames"""
STATEMENTS = [
    *(f"z = x {symbol} y" for symbol in BINARY.split()),
    *(f"z = {name}(x)" for name in OF_ONE.split()),
    *(f"z = {name}(x, y)" for name in OF_TWO.split()),
    "z = -x", "z = ~x", "z = not x", "z = x**2", "z = r_power(x, 2)", "z = x**3", "z = x.copy()",
    "z = x and y", "z = x is ...", "z = c(a=x, b=y)", "z = r_compare(x, '>', y)", "z = 1 if x else y",
    "z = list_(a=x).a", "z = r_both(x, lambda: y)", "z = r_either(x, lambda: y)",
    "z = r_ifelse(x > 1, lambda: x, lambda: y)", "z = ifelse(x, y, 0)", "z = ifelse(x > 1, x, y)",
    "z = matrix(x, y)", "z = matrix(x, ncol=2, byrow=True)", "z = x[y]", "z = x[y:]", "z = x[1:y]",
    "z = x[y, :]", "z = x[0, y]", "z = x[y, y]", "z = x[:, y] @ x", "z = r_index(x, y, ...)",
    "z = r_index(x, 1, y)", "z = r_index(x, y, y)", "z = r_index(x, -y)", "x[y] = 2.5", "x[1] = y",
    "x[y] = y", "x[0, :] = y", "x[:2] = y", "x[y, 1] = True", "x[x > 1] = y", "x = r_assign(x, y, value=7)",
    "x = r_assign(x, 2, value=y)", "x = r_assign(x, ..., 1, value=y)",
    "x = r_assign(x, length(x) + 1, value=y)", "z = r_assign(x, y, value=y); x = 0",
    "z = sample(x, y, replace=True)", "z = sample(x, 1, prob=y)", "z = rpois(2, x)", "z = dnorm(1, x, log=y)",
    "for e in x: z = e", "for e in r_each(x): z = c(z, e)", "for e in r_range(x % 9, y % 9): z = c(z, e)",
    "z = list_(a=x, b=y)", "z = r_field(list_(a=x, bb=y), 'bb')", "z = r_element(list_(a=x, b=1), y)",
    "z = r_assign_field(list_(a=1, b=x), 'a', y)", "x = r_assign_element(x, y, value=y)", "z = x['b']",
    "z = r_index(x, 1, 'b')", "x = r_assign(x, 'b', value=y)", "z = r_index(x, cbind(y, y))",
    "z = chol(t(x) @ x + 1)", "z = rbind(x, 2, y + 1)", "z = sapply(x, lambda e, k: c(e, k), k=y)",
    "z = sapply(x, lambda e: e)", "z = replicate(x, lambda: y)", "z = apply(x, 1, lambda e: e)",
    "z = apply(x, 2, max, y)", "z = r_column(x, 'a', lambda: y)", "z = r_labelled(c, ['a', ''], x, y)",
    "z = sort(x, decreasing=True)", "z = order(x, decreasing=True)", "z = rep(x, each=y)",
    "z = mean(x, na_rm=True)", "z = sum(x, na_rm=True)", "z = max(x, na_rm=True)", "z = mean(x - mean(x))",
    "for e in range(min(abs(x), 9), min(abs(y), 9), -2): z = c(z, e)",
    "z = lower_tri(x, diag=True)", "z = upper_tri(x, True)", "z = x[lower_tri(x)]", "z = r_index(x, x > y)",
    "z = seq(x % 9, y % 9, 0.3)", "z = seq(9, x % 9, by=-y)", "z = rep(x, length_out=y)",
    "z = quantile(x, c(0, 0.1, 0.5, 1))", "z = quantile(x, 0.3, names=False)", "z = cor(x, rev(x) * x)",
    "z = outer(x, y, '>')", "z = outer(x, y, '/')", "z = outer(x, y, lambda a, b: a + 2 * b)",
    "z = lapply(x, lambda e: c(e, y))", "z = unlist(lapply(x, lambda e: y if e > 1 else e))",
    "z = do_call(rbind, lapply(x, lambda e: c(e, y)))", "z = do_call(cbind, lapply(x, lambda e: y))",
    "z = do_call(c, lapply(x, lambda e: y))", "z = lapply(x, lambda e: c(e, e))[y]", "z = list_(x, 2)[y]",
    "z = length(replicate(x, lambda: y, simplify=False))", "z = sapply(list_(a=x, b=y), length)",
    "z = vapply(x, lambda e: y, numeric(2))", "z = mapply(lambda a, b: a + b, x, y)",
    "z = sapply(x, lambda e: y if e > 1 else e)", "z = tapply(x, y, sum)", "z = tapply(x, x > 1, range_)",
    "z = sapply(split(x, x > 1), length)", "z = factor(x) == y", "z = factor(x)[y]",
    "z = r_index(x, factor(y))", "z = sample(factor(x))", "z = as_integer(factor(x))", "z = rev(factor(x))",
    "z = table(factor(x), factor(x > 1))", "z = table(factor(x)) * y", "z = r_index(table(x), y)",
    "z = round(x / 7, 2)", "z = seq(x, y, length_out=5)", "z = max(x, y, 1)", "z = min(0.5, x, y)",
    "z = r_index(x, y, ..., drop=False)", "z = r_index(x, 1, y, drop=False)", "z = setNames(x, c('a', 'b'))",
    "z = unlist(sapply(x, lambda e: seq_len(abs(e) % 3)))", "z = sweep(x, 1, y)",
    "z = r_assign_element(list_(x, 1, x), 2, value=y)",
    "z = r_assign_element(list_(a=1, b=2), y if length(y) < 3 else 1, value=y)",
    "z = list_(x, c(1, 2), 'a'); z[0] = y; z[2] = x", "z = rle(x > 1).lengths",
    # In these the labels may be forgotten.
    "z = sum(r_index(x, y))", "z = mean(sample(x))", "z = max(table(x))", "z = sum(r_index(x, y, y) * 2)",
    "z = as_vector(exp(sort(x)[0]))", "z = names(sort(x))", "z = sort(x)['a']", "z = sum(c(x, y, sort(x)))",
    "z = as_vector(diag(r_index(x, y, y)))", "z = list_(a=sample(x))", "z = sum(rank(sample(x)) * x)",
]  # fmt: skip
WORDS = ["a", "b", "1", ""]
ODD = [0.0, -0.0, 1.0, -1.0, 2.0, 0.5, 1e5, 2.0**31, 2.0**53, 1e300, 1e-300, np.inf, -np.inf, np.nan]
ODD += [float(NA)]


def numbers(rng, size, style):
    if style == "fractions":
        return rng.normal(rng.choice([0, 3]), rng.choice([1, 1, 100]), size).round(rng.choice([1, 17]))
    if style == "odd":
        return np.where(rng.random(size) < 0.4, rng.choice(ODD, size), rng.integers(-2, 4, size))
    return rng.integers(*{"positions": (1, 3), "flags": (0, 2), "signed": (-3, 5)}[style], size).astype(float)


def maker(rng, is_light):
    """Something that makes values which are alike. Light ones are safe as lengths."""
    storage, type, scalar = [
        (float, None, float), (float, None, np.float64), (float, None, np.float64),
        (np.int64, None, np.int64), (np.int64, "double", int), (float, "integer", Whole),
        (bool, None, np.bool_), (float, "logical", bool),
    ][rng.integers(8)]  # fmt: skip
    styles = ["flags"] if scalar in (bool, np.bool_) else ["positions", "signed"]
    styles += ["fractions", "fractions", "odd"][: 3 - is_light] if scalar in (float, np.float64) else []
    is_text = rng.random() < 0.12
    style, is_labelled, order = rng.choice(styles), rng.random() < 0.2, rng.choice(["C", "F"])
    has_row_names, is_timed = rng.random() < 0.5, rng.random() < 0.1
    shapes = [[()]] * 6 + [[(2,)], [(2,), (4,)], [(0,), (1,), (2,), (3,)], [(20,), (130,), (1100,)], [(20,)]]
    shapes = [*shapes, [(2, 2)], [(2, 2), (2, 1), (1, 2), (1, 1), (4, 2)], [(20, 20)], []][rng.integers(15)]

    def make():
        if not shapes:
            return [None, NA, ..., "a", list_(a=1)][rng.integers(5)]
        if not (shape := shapes[rng.integers(len(shapes))]):
            return str(rng.choice(WORDS)) if is_text else scalar(numbers(rng, 1, style)[0])
        array = numbers(rng, np.prod(shape), style).astype(storage).reshape(shape, order=order)
        if type and storage is float and array.size and rng.random() < 0.2:
            array.flat[0] = NA
        vector = Vector(rng.choice(WORDS, shape)) if is_text else new_vector(array, type)
        if is_labelled and 0 < shape[-1] < 5:
            vector.dimnames = (*[None] * (len(shape) - 1), list("abcd"[: shape[-1]]))
            if len(shape) == 2 and has_row_names:
                vector.dimnames = (list("dcba"[: shape[0]]), vector.dimnames[1])
        elif is_timed and len(shape) == 1 and shape[0] and not is_text:
            return ts(vector, start=rng.integers(1, 3))
        return vector

    return make


def copies(values):
    return {name: x.copy("K") if isinstance(x, Vector) else r_copy(x) for name, x in values.items()}


@pytest.mark.parametrize("statement", STATEMENTS)
def test_an_operation_is_the_interpreters(statement, request):
    is_thorough = request.config.getoption("--every-kernel")
    python = f"for turn in range(1):\n    {statement}\n"
    plain, code = compiled(python, translated=False), compiled(python)
    rng, taken = np.random.default_rng(zlib.crc32(statement.encode())), 0
    is_light = bool(
        re.search(
            "seq|rep|numeric|integer|logical|sample|rnorm|matrix|r_assign|tabulate|diag|replicate", statement
        )
    )
    for _ in range(600 if is_thorough else 12):
        make_x, make_y = maker(rng, is_light), maker(rng, is_light)
        for _ in range(8 if is_thorough else 4):
            values = {"x": make_x(), "y": make_y(), "z": None}
            set_seed(1)
            expected = observed(plain, copies(values))
            with handing_over("always") as counts:
                set_seed(1)
                assert observed(code, copies(values)) == expected, values
            taken += sum(counts)
    assert taken or not is_thorough
