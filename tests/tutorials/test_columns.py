"""Both columns of every tutorial, and of its solutions, print the same, digit for digit."""

import re
from xml.etree import ElementTree

import pytest

from rstyle.translate import translate
from tests.tutorials.columns import FOLDER, TUTORIALS, needs_packages, r_column, solutions_to, steps

each_tutorial = pytest.mark.parametrize("path", TUTORIALS, ids=lambda path: path.stem)
each_tutorial_and_solution = pytest.mark.parametrize(
    "path",
    [*TUTORIALS, *map(solutions_to, TUTORIALS)],
    ids=lambda path: path.relative_to(FOLDER).with_suffix("").as_posix(),
)

NEED_MORE_HELPERS = {
    "9_mcmc": "its samplers are functions, which need helpers to be right for any argument",
    "10_data_analysis": "the columns of a file are not known until it is read",
    "12_meta_analysis": "its sampler is a function, and the fields of a package's results are not known",
}


@pytest.fixture
def printed_by_r(path, request):
    r = request.getfixturevalue("packages_r" if needs_packages(path) else "r")
    return r.text(r_column(path))


@pytest.mark.compiles
@each_tutorial_and_solution
def test_python_prints_what_r_prints(path, printed_by_r, run, capsys):
    names, printed = {}, ""
    for step in steps(path):
        run(step.python, names)
        output = capsys.readouterr().out
        printed += output if step.r else ""
    assert printed == printed_by_r
    if path == FOLDER / "6_coin.py":
        assert ElementTree.parse("coin.svg").getroot().tag.endswith("svg")


@pytest.mark.compiles
@each_tutorial_and_solution
def test_the_translation_prints_what_r_prints(path, printed_by_r, run, capsys):
    run(translate(r_column(path)), {})
    assert capsys.readouterr().out == printed_by_r


@each_tutorial
def test_the_translation_needs_a_helper_on_at_most_one_line_in_ten(path, request):
    if reason := NEED_MORE_HELPERS.get(path.stem):
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    script = r_column(path)
    with_helpers = [line for line in translate(script).splitlines() if re.search(r"\br_[a-z_]+\(", line)]
    assert len(with_helpers) <= len([line for line in script.splitlines() if line]) / 10, with_helpers


@each_tutorial
def test_it_ends_with_two_exercises(path):
    *_, last = steps(path)
    exercises = last.text.partition("## Exercises")[2].splitlines()
    assert [line[:2] for line in exercises if line[:1].isdigit()] == ["1.", "2."]


@each_tutorial
def test_both_exercises_are_solved(path):
    text = "\n".join(step.text for step in steps(solutions_to(path)))
    assert re.findall(r"^## (.*)", text, re.MULTILINE) == ["Exercise 1", "Exercise 2"]


@each_tutorial
def test_the_solutions_open_with_nothing_but_lines_of_the_tutorial(path):
    """The site leaves that opening out, since its reader has just run the tutorial."""
    opening = next(steps(solutions_to(path)))
    assert set(opening.r.splitlines()) <= set(r_column(path).splitlines())
    assert set(opening.python.splitlines()) <= set(path.read_text("utf-8").splitlines())
