"""Generated operators, subscripts and assignments, typed by hand, give what live R gives."""

import warnings

import numpy as np
import pytest
from hypothesis import given, settings

import rstyle
from rstyle.values.atoms import as_value, strings_of, type_of
from rstyle.values.attributes import dimnames_of
from tests.oracle import RError
from tests.values.expressions import ALL, both, operator_expressions, parts, scalars, vectors

MANY = settings(max_examples=10 * settings.default.max_examples)
DESCRIBE = """
x <- {}
shape <- if (is.matrix(x)) dim(x) else length(x)
labels <- unlist(if (is.matrix(x)) dimnames(x) else names(x))
signs <- if (is.double(x)) ifelse(x %in% 0 & 1 / x < 0, "-", "") else ""
cat(c(typeof(x), shape, ifelse(is.na(labels), "<NA>", labels), paste0(signs, x)[seq_along(x)]), sep = "|")
"""


def described(value):
    """Its type, shape, labels and elements, as DESCRIBE has R write them."""
    value = as_value(value)
    labels = [name for names in dimnames_of(value) for name in names or []]
    elements = ["NA" if text is None else text for text in strings_of(value)]
    if type_of(value) == "double":
        elements = [
            "-" * bool(x == 0 and np.signbit(x)) + text
            for x, text in zip(value.ravel("F"), elements, strict=True)
        ]
    return "|".join([type_of(value), *map(str, value.shape), *labels, *elements])


def by_hand(code, mode="eval", **variables):
    with warnings.catch_warnings(action="ignore", category=rstyle.RWarning):
        return eval(compile(code, "<by hand>", mode), vars(rstyle) | variables)


def in_r(r, code):
    try:
        return r.text(DESCRIBE.format(code))
    except RError:
        return None


@MANY
@given(operator_expressions)
def test_operators(live_r, code):
    if (expected := in_r(live_r, code.r)) is None:
        with pytest.raises((TypeError, ValueError)):
            by_hand(code.python)
        return
    found = described(by_hand(code.python))
    if "NA" in code.r:  # where NA meets NaN, R's manual leaves it open which comes out
        found, expected = found.replace("NaN", "NA"), expected.replace("NaN", "NA")
    assert found == expected


@MANY
@given(parts())
def test_subscripts(live_r, part):
    code = both("{}[{}]", *part)
    found, expected = described(by_hand(code.python)), in_r(live_r, code.r)
    if found.split("|")[1] == "1" and "," in part[1].r and "drop" not in code.r:
        found = described(rstyle.unname(by_hand(code.python)))  # R drops the labels of a single cell
        expected = in_r(live_r, f"unname({code.r})")
    assert found == expected


@MANY
@given(parts(), scalars(ALL) | vectors())
def test_an_assignment_is_rs_or_raises_and_changes_nothing(live_r, part, value):
    whole, key = part
    expected = in_r(
        live_r, f"{{ x <- {whole.r}; x[{key.r.removesuffix(', drop = FALSE')}] <- {value.r}; x }}"
    )
    x = by_hand(whole.python)
    before, new = described(x), by_hand(value.python)
    try:
        by_hand(f"x[{key.python}] = new", "exec", x=x, new=new)
    except (TypeError, ValueError, IndexError) as error:
        assert described(x) == before
        is_cut = np.size(new) > np.size(by_hand(f"{whole.python}[{key.python}]"))
        assert expected is None or is_cut or "write x =" in str(error)
    else:
        assert described(x) == expected
