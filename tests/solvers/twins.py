"""Run one line of code in R and in Python, where the two spell it nearly alike."""

import linecache
import re
import warnings

import numpy as np

import rstyle


def in_r(code):
    """The R spelling of Python code that uses only calls, arithmetic and one-argument lambdas."""
    code = re.sub(r"lambda (\w+):", r"function(\1)", code)
    code = re.sub(r"\[(\d)\]", lambda index: f"[{int(index[1]) + 1}]", code)
    code = re.sub(r"_(?=[(=])", "", code)
    return code.replace("_", ".").replace("**", "^").replace("True", "TRUE").replace("False", "FALSE")


def in_python(code):
    """The value of the last statement. As with the R oracle, R's warnings are silenced."""
    *setup, last = code.split("; ")
    program, file = "\n".join([*setup, f"answer = {last}\n"]), f"<{code}>"
    linecache.cache[file] = (len(program), None, program.splitlines(keepends=True), file)
    names = {name: getattr(rstyle, name) for name in rstyle.__all__}
    with warnings.catch_warnings(action="ignore", category=rstyle.RWarning):
        exec(compile(program, file, "exec"), names)
    return names["answer"]


def numbers_in(result):
    """The numeric fields of a result, end to end."""
    fields = [field for field in result if not isinstance(field, str | bool | None)]
    return np.concatenate([np.ravel(np.asarray(field, float), order="F") for field in fields])


def numbers_in_r(r, code):
    *setup, last = in_r(code).split("; ")
    return r.value(
        "; ".join(
            [*setup, f"Filter(function(x) is.numeric(x) || is.logical(x) && anyNA(x), unclass({last}))"]
        )
    )


def assert_same_numbers(r, code, rtol=1e-9, atol=0.0):
    np.testing.assert_allclose(numbers_in(in_python(code)), numbers_in_r(r, code), rtol, atol, err_msg=code)


def assert_same_print_out(r, code):
    assert f"{in_python(code)}\n" == r.text(in_r(code))
