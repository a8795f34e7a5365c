"""Snippets that read almost the same in Python and R, run in both."""

import ast
import contextlib
import io
import linecache
import math
import re
import warnings

import numpy as np
import pytest
from hypothesis import strategies as st

import rstyle
from tests.oracle import RError

_STRING_OR_CODE = re.compile(r'"(?:\\.|[^"\\])*"|[^"]+')
_SPELLINGS = [
    (r"(?<=[\w)])\.(?=[a-zA-Z])", "$"),
    (r"\b(list|print|format|from|range|complex|str)_\b", r"\1"),
    (r"(?<=[a-zA-Z])_(?!result|along)", "."),
    (r"\*\*", "^"),
    (r"\bNone\b", "NULL"),
    (r"\bint\(", "as.integer("),
]


def in_r(snippet):
    def respell(found):
        text = found[0]
        for pattern, spelling in [] if text.startswith('"') else _SPELLINGS:
            text = re.sub(pattern, spelling, text)
        return text

    return _STRING_OR_CODE.sub(respell, snippet)


def run(snippet):
    """The snippet's last value, with what it printed and whether it warned."""
    start = ast.parse(snippet).body[-1].col_offset
    program, file = f"{snippet[:start]}last = {snippet[start:]}\n", f"<snippet {hash(snippet)}>"
    linecache.cache[file] = len(program), None, [program], file  # so that calls see their own text
    names, former = {name: getattr(rstyle, name) for name in rstyle.__all__}, rstyle.options()
    with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", rstyle.RWarning)
        try:
            exec(compile(program, file, "exec"), names)
            if names["last"] is not None:
                rstyle.print_(names["last"])
        finally:
            rstyle.options(former)
    return names["last"], printed.getvalue(), bool(caught)


def assert_same_text(r, snippet):
    """Both print the same characters, or both stop."""
    try:
        expected = r.text(in_r(snippet))
    except RError:
        with pytest.raises((ValueError, TypeError)):
            run(snippet)
    else:
        assert run(snippet)[1] == expected, snippet


def assert_same_numbers(r, snippet, rtol=1e-14, atol=0.0):
    """Both give the same numbers, or both stop."""
    try:
        expected = r.value(in_r(snippet))
    except RError:
        with pytest.raises((ValueError, TypeError)):
            run(snippet)
    else:
        ours = np.asarray(rstyle.unlist(run(snippet)[0]), float).ravel(order="F")
        np.testing.assert_allclose(ours, expected, rtol, atol, strict=True, err_msg=snippet)


def literal(values):
    """Numbers as a vector that both languages read to the same bits; None is NA."""

    def spell(x):
        if x is None or not math.isfinite(x):
            return "NA" if x is None else "NaN" if x != x else "Inf" if x > 0 else "-Inf"
        numerator, denominator = x.as_integer_ratio()
        if denominator == 1 and abs(x) < 2**53:
            return f"{numerator}.0"
        mantissa, exponent = math.frexp(x)
        return f"{int(mantissa * 2**53)} / 2**53 * 2.0**{exponent - 1} * 2"

    return f"c(numeric(0), {', '.join(map(spell, values))})" if values else "numeric(0)"


def samples(unusual=(None, math.nan, math.inf, -math.inf), exponents=(-100, 100), max_size=12):
    """Short vectors with ties, on one scale from tiny to huge, and maybe missing or infinite values."""
    numbers = st.integers(-3, 3) | st.integers(-999, 999).map(lambda n: n / 100) | st.floats(0.001, 1000)
    scale = st.sampled_from([0, 0, 1, -1, 4, -4]) | st.integers(*exponents)
    scaled = st.builds(lambda xs, e: [x * 10.0**e for x in xs], st.lists(numbers, max_size=max_size), scale)
    extras = st.just([]) | st.lists(st.sampled_from(unusual), max_size=2) if unusual else st.just([])
    return st.builds(list.__add__, scaled, extras).flatmap(st.permutations).map(literal)
