"""The two columns of a tutorial: each Python cell, and the R block that ends the text before it."""

import re
from pathlib import Path
from typing import NamedTuple

import jupytext

FOLDER = Path(__file__).parents[2] / "tutorials"
TUTORIALS = sorted(FOLDER.glob("[0-9]*.py"), key=lambda path: int(path.name.partition("_")[0]))
R_BLOCK = re.compile(r"^```r\n(.*)\n```\Z", re.DOTALL | re.MULTILINE)


class Step(NamedTuple):
    text: str
    r: str  # empty where Python has no twin in R
    python: str  # empty after the last text


def solutions_to(tutorial):
    """The file of its solutions, which has the same two columns."""
    return FOLDER / "solutions" / tutorial.name


def steps(path):
    text = r = ""
    for cell in jupytext.read(path, fmt="py:percent").cells:
        if cell.cell_type == "code":
            yield Step(text, r, cell.source)
            text = r = ""
        else:
            assert not text, f"{path} has two text cells in a row"
            text, r, *_ = [*R_BLOCK.split(cell.source), ""]
    yield Step(text, r, "")


def r_column(path):
    """The whole R column, as a script."""
    return "".join(f"{step.r}\n" for step in steps(path) if step.r)


def needs_packages(path):
    return "library(" in r_column(path)
