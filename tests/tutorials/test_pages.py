"""The examples and tables of the README and the manual are right."""

import doctest
import re
from pathlib import Path

import numpy as np
import pytest
import scipy.stats

import rstyle

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PUBLIC = {name: getattr(rstyle, name) for name in rstyle.__all__}

# A fragment that cannot run alone has the line `<!-- not run -->` before its fence.
EXAMPLE = re.compile(r"(?<!<!-- not run -->\n)^```(?:python|pycon)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def examples(page):
    return EXAMPLE.findall(page.read_text("utf-8"))


def code_pairs(name):
    """The first two neighbouring cells of code, in each row of the page's tables."""
    return re.findall(r"^.*?\| `([^`]+)` \| `([^`]+)` \|", (ROOT / "docs" / name).read_text("utf-8"), re.M)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_examples_run_and_print_what_is_shown(page, run):
    names = dict(PUBLIC)
    for example in examples(page):
        if example.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(example, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
            assert runner.run(session, clear_globs=False).failed == 0
            names = session.globs
        else:
            run(example, names)


@pytest.mark.parametrize(("in_r", "in_python"), code_pairs("porting.md") + code_pairs("ja.md"))
def test_ported_lines_give_r_values(r, in_r, in_python):
    names = dict(PUBLIC)
    *statements, last = f"x = c(10, 20, 30, 40); m = matrix(seq(1, 6), 2, 3); {in_python}".split("; ")
    exec("\n".join(statements), names)
    expected = r.value(f"x <- c(10, 20, 30, 40); m <- matrix(1:6, 2, 3); {in_r}")
    np.testing.assert_allclose(np.ravel(eval(last, names), order="F"), expected, rtol=1e-12)


PARAMETERS = {
    "shape": 2.5, "shape1": 2.5, "shape2": 4.5, "rate": 3.0, "scale": 1.7, "location": -0.6, "mean": 1.2,
    "sd": 0.8, "meanlog": 0.4, "sdlog": 0.7, "df": 7, "df1": 5, "df2": 9, "ncp": 1.9, "min": 2, "max": 5,
    "nmeans": 3, "size": 12, "prob": 0.3, "mu": 4.2, "lambda_": 3.3, "m": 11, "n": 8, "k": 6,
}  # fmt: skip


@pytest.mark.parametrize(("ours", "theirs"), code_pairs("distributions.md"))
def test_scipy_equivalents(ours, theirs):
    def call(namespace, code, **more):
        name, arguments = code.split("(", 1)
        return eval(f"function({arguments}", {"function": getattr(namespace, name), **PARAMETERS, **more})

    family = call(scipy.stats, theirs, exp=np.exp)
    x = family.ppf([0.1, 0.7])
    np.testing.assert_allclose(call(rstyle, f"p{ours[1:]}", x=x), family.cdf(x), rtol=1e-8)
    if ours.startswith("d"):
        density = family.pmf if hasattr(family, "pmf") else family.pdf
        np.testing.assert_allclose(call(rstyle, ours, x=x), density(x), rtol=1e-8)


def test_multinomial_equivalent():
    expected = scipy.stats.multinomial(7, [0.2, 0.3, 0.5]).pmf([1, 4, 2])
    assert rstyle.dmultinom([1, 4, 2], prob=[2, 3, 5]) == pytest.approx(expected)
