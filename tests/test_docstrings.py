"""Every public function has a docstring with an example, and the example is right."""

import doctest

import pytest

import rstyle

FUNCTIONS = [name for name in rstyle.__all__ if callable(getattr(rstyle, name))]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_example(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {public: getattr(rstyle, public) for public in rstyle.__all__}
    example = doctest.DocTestParser().get_doctest(getattr(rstyle, name).__doc__ or "", names, name, None, 0)
    assert example.examples, "the docstring has no example"
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    assert runner.run(example).failed == 0
