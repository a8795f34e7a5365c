"""What a package's function declares of its result is true of the results in its docstring's example."""

import doctest

import pytest

import rstyle
from rstyle.session.packages import PACKAGES, attached_by, functions_of
from rstyle.translate import library
from rstyle.values.traits import traits_of
from tests.test_docstrings import results_of
from tests.translate.test_facts import errors, predicted

DECLARED = [
    (package, name)
    for package in PACKAGES
    for name, function in functions_of(package).items()
    if traits_of(function).shape not in ("anything", "nothing", "object") and not traits_of(function).calls
]


@pytest.mark.parametrize(("package", "name"), DECLARED)
def test_facts_describe_the_example(package, name):
    names = {public: getattr(rstyle, public) for public in rstyle.__all__}
    for attached in reversed(attached_by(package)):
        names |= functions_of(attached)
    with results_of(names[name]) as results:
        doctest.run_docstring_examples(names[name].__doc__, names)
    unknowns = ["get('x')"] * len(library.signature(f"{package}::{name}").required)
    facts = predicted(f"result <- {package}::{name}({', '.join(unknowns)})")
    assert results and [errors(facts, result) for result in results] == [[]] * len(results)
