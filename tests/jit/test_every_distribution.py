"""Each distribution function, with each way to give its parameters, is the same under `@jit`."""

import inspect

import numpy as np
import pytest

import rstyle
from rstyle import distributions, jit, runif, set_seed

NOT_COMPILED = ("multinom", "Wishart", "jitter", "sample")
VALUES = {"p": 0.3, "prob": 0.4, "m": 7.0, "k": 4.0, "max": 5.0, "min": 1.0}


def calls():
    for name in distributions.__all__:
        if any(word in name for word in NOT_COMPILED):
            continue
        parameters = inspect.signature(getattr(rstyle, name)).parameters
        needed = [p.name for p in parameters.values() if p.default is p.empty]
        options = [p.name for p in parameters.values() if p.default is None]
        for option in options if "mu" in options else ["", *options]:
            yield pytest.param(name, [*needed, option] if option else needed, id=f"{name} {option}".strip())


@pytest.mark.compiles
@pytest.mark.parametrize(("name", "keywords"), list(calls()))
def test_same_under_jit(request, name, keywords):
    if not request.config.getoption("--every-kernel"):
        pytest.skip("needs --every-kernel")
    arguments = ", ".join(f"{keyword}={VALUES.get(keyword, 3.0)}" for keyword in keywords)
    function = eval(f"lambda: rstyle.{name}({arguments})")  # numba takes no ** in a call
    outcomes = []
    for form in (function, jit(function)):
        set_seed(1)
        outcomes.append((form(), runif(1)))
    np.testing.assert_equal(*outcomes)
