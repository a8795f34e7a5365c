"""Twins: snippets of Python that differ from R only in spelling, so that one text serves both languages."""

import ast
import contextlib
import io
import linecache
import re
import warnings
from typing import NamedTuple

import numpy as np

import rstyle
from rstyle.values.traits import traits_of
from tests.oracle import RError

_STRING_OR_CODE = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|[^"']+""")
_WORDS = {"True": "TRUE", "False": "FALSE", "None": "NULL", "int": "as.integer", "set_seed": "set.seed"}
_SAME_IN_R = re.compile(r"seq_len|seq_along|rep_len|NA_\w+|\w+_result")


def _r_name(found):
    name = found[0]
    if name in _WORDS or _SAME_IN_R.fullmatch(name):
        return _WORDS.get(name, name)
    dotted = name.rstrip("_").replace("_", ".")
    return f"`{dotted[4:]}<-`" if name.startswith("set_") else dotted


_SPELLINGS = [
    (r"\blambda: ", ""),  # R takes the expression itself
    (r"\blambda ([\w, ]+):", r"function(\1)"),
    (r"(?<=[\w)\]])\.(?=[a-zA-Z])", "$"),
    (r"\b[a-zA-Z]\w*", _r_name),
    (r"(?<=[\w)])\[(\d)\]", lambda index: f"[{int(index[1]) + 1}]"),
    (r"\b([\d.]+)j\b", r"\1i"),
    (r"\*\*", "^"),
    ("@", "%*%"),
    ("~", "!"),
]


def in_r(snippet, formulas=False):
    """The R spelling. With `formulas`, a string that has a tilde loses its quotes."""

    def respell(found):
        text = found[0]
        if found[1]:
            return text[1:-1] if formulas and "~" in text else text
        for pattern, spelling in _SPELLINGS:
            text = re.sub(pattern, spelling, text)
        return text

    return _STRING_OR_CODE.sub(respell, snippet)


def with_variables(variables, snippet):
    """The snippet, after the assignments of those variables that it uses."""
    used = {node.id for node in ast.walk(ast.parse(snippet)) if isinstance(node, ast.Name)}
    return "; ".join([*(f"{name} = {code}" for name, code in variables.items() if name in used), snippet])


def evaluate(snippet):
    """The value of the last statement."""
    start, text = ast.parse(snippet).body[-1].col_offset, snippet.encode()  # the offset counts bytes
    program, file = (text[:start] + b"last = " + text[start:]).decode() + "\n", f"<snippet {hash(snippet)}>"
    linecache.cache[file] = len(program), None, [program], file  # so that calls see their own text
    names = {name: getattr(rstyle, name) for name in rstyle.__all__}
    exec(compile(program, file, "exec"), names)
    return names["last"]


class Outcome(NamedTuple):
    value: object
    printed: str
    """What the snippet printed, and then its value, as at R's console."""
    warned: bool


def _ends_invisibly(snippet):
    last = ast.parse(snippet).body[-1].value
    called = getattr(getattr(last, "func", None), "id", "")
    declared = traits_of(getattr(rstyle, called, None))
    return declared.shape == "nothing" or not declared.visible


def run(snippet):
    """Evaluate it with R's warnings noted, and leave the options as they were."""
    former = rstyle.options()
    with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", rstyle.RWarning)
        try:
            value = evaluate(snippet)
            if not _ends_invisibly(snippet):
                rstyle.print_(value)
        finally:
            rstyle.options(former)
    return Outcome(value, printed.getvalue(), bool(caught))


def _answer_unless_both_stop(ask, snippet, stops_with):
    try:
        return ask(in_r(snippet))
    except RError:
        if not stops_with:
            raise
    with np.testing.assert_raises(stops_with):
        run(snippet)
    return None


def assert_same_text(r, snippet, stops_with=(ValueError, TypeError)):
    """Both print the same characters. Or R stops, and Python raises one of the errors in `stops_with`."""
    if (expected := _answer_unless_both_stop(r.text, snippet, stops_with)) is not None:
        assert run(snippet).printed == expected, snippet


def assert_same_print_out(r, snippet):
    """As `assert_same_text`, for a snippet at which neither may stop."""
    assert_same_text(r, snippet, stops_with=())


def assert_same_numbers(r, snippet, rtol=1e-14, atol=0.0):
    """Both give the same numbers, or both stop."""
    if (expected := _answer_unless_both_stop(r.value, snippet, (ValueError, TypeError))) is not None:
        ours = np.asarray(rstyle.unlist(run(snippet).value), float).ravel(order="F")
        np.testing.assert_allclose(ours, expected, rtol, atol, strict=True, err_msg=snippet)


def numbers_in(result):
    """The numeric fields of a result, end to end."""
    fields = [field for field in result if not isinstance(field, str | bool | None)]
    return np.concatenate([np.ravel(np.asarray(field, float), order="F") for field in fields])


def assert_same_fields(r, snippet, rtol=1e-9, atol=0.0):
    """Both give a list with the same numeric fields."""
    *setup, last = in_r(snippet).split("; ")
    numeric = f"Filter(function(x) is.numeric(x) || is.logical(x) && anyNA(x), unclass({last}))"
    expected = r.value("; ".join([*setup, numeric]))
    np.testing.assert_allclose(numbers_in(run(snippet).value), expected, rtol, atol, err_msg=snippet)
