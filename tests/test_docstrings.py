"""Every public function has an example, which is right and gives one of R's values."""

import contextlib
import copy
import doctest
import inspect
import pickle
import sys

import numpy as np
import pytest

import rstyle
from rstyle.printing.layouts import console_text
from rstyle.session.packages import PACKAGES, attached_by, functions_of
from rstyle.values.attributes import Attributed
from rstyle.values.rlist import RList

FUNCTIONS = [name for name in rstyle.__all__ if callable(getattr(rstyle, name))]
FUNCTIONS += [f"{package}::{name}" for package in PACKAGES for name in functions_of(package)]


def assert_follows_r(result):
    """It holds no plain array, and a copy of it, by any route, prints the same."""
    assert type(result) is not np.ndarray
    for element in result if isinstance(result, RList) else []:
        assert_follows_r(element)
    if isinstance(result, Attributed | np.generic):
        twins = pickle.loads(pickle.dumps(result)), copy.deepcopy(result), copy.copy(result)
        assert [(type(twin), console_text(twin)) for twin in twins] == [
            (type(result), console_text(result))
        ] * 3


@contextlib.contextmanager
def results_of(function):
    """Collects what the function returns. A wrapper would come between it and its caller's source."""
    code, results = getattr(inspect.unwrap(function), "__code__", None), []
    sys.setprofile(
        lambda frame, event, value: event == "return" and frame.f_code is code and results.append(value)
    )
    try:
        yield results
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_example(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {public: getattr(rstyle, public) for public in rstyle.__all__}
    package, _, name = name.rpartition("::")
    for attached in reversed(attached_by(package or "base")):
        names |= functions_of(attached)
    example = doctest.DocTestParser().get_doctest(names[name].__doc__ or "", names, name, None, 0)
    assert example.examples, "the docstring has no example"
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    with results_of(names[name]) as results:
        assert runner.run(example).failed == 0
    for result in results:
        assert_follows_r(result)
