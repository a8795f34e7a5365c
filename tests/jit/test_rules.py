"""Vectors follow R under `@jit`, and plain arrays NumPy, just as they do undecorated.

Each table's expressions are compiled together, as one function, since compiling is what takes the time.
"""

import numpy as np
import pytest

import rstyle
from rstyle import *
from rstyle.engine.fallback import has_failed
from rstyle.values.atoms import type_of

pytestmark = pytest.mark.compiles


def data():
    return {
        "x": c(1.5, -2, 4), "gap": c(1, NA, -1), "k": as_integer(c(2, 0, 70)), "s": seq(0, 2),
        "b": c(True, False, True), "named": c(a=1, b=2, c=4), "unset": rep(NA, 3),
        "huge": as_integer(c(2e9, 1)),
        "m": matrix(c(2, -1, 3, 0.5, 7, 1, -4, 6, 9), 3), "wide": matrix(seq(1, 6) / 2, 2),
        "p": np.array([0.5, np.nan, 3]), "grid": np.arange(9.0).reshape(3, 3), "counts": table(c(1, 1, 2)),
    }  # fmt: skip


def function_of(lines, tmp_path):
    file = tmp_path / "work.py"
    file.write_text(f"def work({', '.join(data())}, which=0):\n" + "".join(f"    {x}\n" for x in lines))
    names = {name: getattr(rstyle, name) for name in rstyle.__all__} | {"np": np}
    exec(compile(file.read_text(), str(file), "exec"), names)
    return names["work"]


def described(value):
    if not isinstance(value, np.ndarray):
        return repr(float(value))
    about = (type_of(value), dict(value._attributes)) if isinstance(value, Vector) else "plain"
    return about, value.dtype, repr(np.asarray(value).tolist())


def assert_same(statements, expressions, tmp_path):
    work, outcomes = function_of([*statements, f"return ({', '.join(expressions)},)"], tmp_path), []
    for form in (work, jit(work)):
        set_seed(1)
        given = data()
        results = dict(zip(expressions, form(**given), strict=True)) | given
        outcomes.append({name: described(value) for name, value in results.items()})
    assert not has_failed("@jit")
    assert outcomes[1] == outcomes[0]


EXPRESSIONS = {
    "logicals": ["b + b", "(x > 0) - b", "-b", "b * x", "x & b", "~k", "b | ~b", "sum(b + (k > 0))"],
    "integers": ["2**k", "k**-1", "k + k", "k - 1", "k / 4", "k % 3", "s + s", "s * 2", "abs(k)", "x // 2"],
    "recycling": ["m / x", "x - m", "wide * x", "m > x", "m + m", "m - m.sum(0)", "m / x[:, None]"],
    "products": ["m @ x", "x @ m", "x - m @ x", "m @ m", "m @ p", "dnorm(x, m @ x)", "m + m @ x", "c(m @ k)"],
    "subscripts": ["x[1.0]", "x[s]", "m[s[1], 2.0]", "x[: 4 / 2]", "m[m > 1]", "s[1:]", "k[b]", "m[1]"],
    "numpy": ["p > 1", "(p > 0) + (p > 1)", "grid / p", "grid * x", "grid @ p", "np.abs(x)", "x.ravel()"],
    "attributes": [
        "named * 2", "x + named", "named > 1", "sqrt(named)", "counts / 3", "counts > 1", "m.T.copy()",
    ],
    "functions": [
        "c(s, k)", "rep(s, 2)", "rep(NA, 2)", "rpois(2, x[0])", "sample(s)", "seq(1, 3)", "cumsum(named)",
        "quantile(x, c(0.1, 0.9))", "median(named[1:])", "ifelse(b, s, k)", "round(k)", "solve(m, m @ x)",
    ],
}  # fmt: skip


@pytest.mark.parametrize("table", EXPRESSIONS)
def test_expressions(table, tmp_path):
    assert_same([], EXPRESSIONS[table], tmp_path)


def test_assignments_leave_rs_types(tmp_path):
    statements = [
        "s[0] = 2.0", "unset[1] = k[0]", "k[1] = 3.0", "x[1.0] = 5", "x[b] = c(7, 8)", "m[0, :] = named",
        "flags = rep(NA, 3)", "flags[0] = x[0] > 1", "flags[1] = NA",
        "draws = matrix(NA, 2, 2)", "draws[0, 1] = 1.0",
    ]  # fmt: skip
    assert_same(statements, ["flags", "draws"], tmp_path)


def test_operators_in_place(tmp_path):
    statements = ["m /= x", "s += 1.0", "named *= x", "k /= 2", "b += b", "grid -= x", "huge += huge"]
    assert_same(statements, ["m", "s", "named", "k", "b"], tmp_path)


def test_a_variable_may_start_plain_and_a_list_may_hold_vectors(tmp_path):
    statements = [
        "here, kept = np.zeros(3), []", "for _ in range(3):", "    here = here + rnorm(3)",
        "    named = named + x", "    kept.append(x * 2)",
    ]  # fmt: skip
    assert_same(statements, ["here", "named", "m / kept[1]"], tmp_path)


STOPPED = {
    "gap > 0": ValueError, "gap & b": ValueError, "x[0.5]": IndexError, "x[gap]": IndexError,
    "x[s + 1]": IndexError, "huge * huge": OverflowError, "k // k": ZeroDivisionError,
    "x + x[:2]": ValueError, "x[b[:2]]": IndexError, "k[0] = 0.5": ValueError, "k[:] = x": ValueError,
    "x[b] = x": ValueError, "x[:1] += x": ValueError, "print_(named[1:])": ValueError,
    "print(1, named[1:])": ValueError,
}  # fmt: skip


def test_what_needs_more_than_compiled_code_has_stops_at_its_line(tmp_path):
    lines = [
        f"if which == {which}: " + (code if "= " in code or "print" in code else f"return float(sum({code}))")
        for which, code in enumerate(STOPPED)
    ]
    work = jit(function_of(lines, tmp_path))
    for which, (code, error) in enumerate(STOPPED.items()):
        with pytest.raises(error) as caught:
            work(**data(), which=which)
        assert f"line {which + 2} of" in caught.value.__notes__[0]
        assert code in caught.value.__notes__[0]


def test_names_are_never_dropped_in_silence(tmp_path):
    work = jit(function_of(["return 1, [named[1:]]"], tmp_path))
    with pytest.raises(ValueError, match="lose its names"):
        work(**data())


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("k ^ 2", "not a power"), ("b[0] = 2", "cannot take a number"), ("x[unset]", "room for NA"),
        ("m[:, :] = x", "several rows and columns"), ("p - m @ x", "one column"), ("(x @ m)[0]", "one row"),
        ("np.exp(m @ x)", "one column"), ("named.sort()", "lose the names"),
        ("m[m > 6] = 0", "write m = ifelse"), ("m[b, b]", "one axis at a time"),
        ("m[b, b] = 0", "one axis at a time"),
    ],
)  # fmt: skip
def test_what_is_refused(code, reason, tmp_path):
    with pytest.raises(JitError, match=f"(?s)line 2 of .*{reason}"):
        jit(function_of([code], tmp_path))(**data())
