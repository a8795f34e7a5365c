"""Both columns of every tutorial print the same, digit for digit."""

import re
from xml.etree import ElementTree

import pytest

from rstyle.translate import translate
from tests.tutorials.columns import TUTORIALS, r_column, steps

each_tutorial = pytest.mark.parametrize("path", TUTORIALS, ids=lambda path: path.stem)


@pytest.mark.compiles
@each_tutorial
def test_python_prints_what_r_prints(path, r, run, capsys):
    names, printed = {}, ""
    for step in steps(path):
        run(step.python, names)
        output = capsys.readouterr().out
        printed += output if step.r else ""
    assert printed == r.text(r_column(path))
    if "coin" in path.name:
        assert ElementTree.parse("coin.svg").getroot().tag.endswith("svg")


@pytest.mark.compiles
@each_tutorial
def test_the_translation_prints_what_r_prints(path, r, run, capsys):
    run(translate(r_column(path)), {})
    assert capsys.readouterr().out == r.text(r_column(path))


@each_tutorial
def test_the_translation_needs_a_helper_on_at_most_one_line_in_ten(path, request):
    if path.stem == "9_mcmc":
        reason = "its samplers are functions, which need helpers to be right for any argument"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    script = r_column(path)
    with_helpers = [line for line in translate(script).splitlines() if re.search(r"\br_[a-z_]+\(", line)]
    assert len(with_helpers) <= len([line for line in script.splitlines() if line]) / 10, with_helpers


@each_tutorial
def test_it_ends_with_two_exercises(path):
    *_, last = steps(path)
    exercises = last.text.partition("## Exercises")[2].splitlines()
    assert [line[:2] for line in exercises if line[:1].isdigit()] == ["1.", "2."]
