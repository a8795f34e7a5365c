"""Both columns of every tutorial print the same, digit for digit."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.tutorials.columns import TUTORIALS, r_column, steps

each_tutorial = pytest.mark.parametrize("path", TUTORIALS, ids=lambda path: path.stem)


@pytest.mark.compiles
@each_tutorial
def test_python_prints_what_r_prints(path, r, capsys):
    names, printed = {}, ""
    for number, step in enumerate(steps(path)):
        cell = Path(f"cell_{number}.py").absolute()  # labels and `@jit` read the source
        cell.write_text(step.python, "utf-8")
        exec(compile(step.python, cell, "exec"), names)
        output = capsys.readouterr().out
        printed += output if step.r else ""
    assert printed == r.text(r_column(path))
    if "coin" in path.name:
        assert ElementTree.parse("coin.svg").getroot().tag.endswith("svg")


@each_tutorial
def test_it_ends_with_two_exercises(path):
    *_, last = steps(path)
    exercises = last.text.partition("## Exercises")[2].splitlines()
    assert [line[:2] for line in exercises if line[:1].isdigit()] == ["1.", "2."]
