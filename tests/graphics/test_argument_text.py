"""Labels that are taken from the text of the call."""

import gc
import pickle
import weakref

import numpy as np
import pytest
from matplotlib import pyplot

from rstyle import hist
from tests.graphics.gallery import run


@pytest.mark.parametrize(
    ("call", "text"),
    [
        ("hist(odds, plot=False)", "odds"),
        ("hist(plot=False, x=log(odds))", "log(odds)"),
        ("hist(odds**2/3+1e5*c(1,2), plot=False)", "odds^2/3 + 1e+05 * c(1, 2)"),
        (
            "hist(sort(odds, decreasing=True)==nchar('a / b=c'), plot=False)",
            'sort(odds, decreasing = TRUE) == nchar("a / b=c")',
        ),
        ("hist(odds + len(f'{1}') + len(b''), plot=False)", "odds + len(f'{1}') + len(b'')"),
        ("hist(unlist(list_(odds)), plot=False)", "unlist(list(odds))"),
        ("rstyle.hist(odds, plot=False)", "odds"),
        ("histogram(odds, plot=False)", "odds"),
        ("hist(*[odds], plot=False)", "x"),
        ("hist(**{'x': odds}, plot=False)", "x"),
        ("lapply([odds], hist, plot=False)[0]", "x"),
        ("next(map(hist, [odds]))", "x"),
    ],
)
def test_text_of_an_argument(call, text):
    names = run(f"import rstyle\nfrom rstyle import hist as histogram\nodds = c(1, 5)\nh = {call}\n")
    assert names["h"].xname in {text}
    assert pickle.loads(pickle.dumps(names["h"])).xname == text


def test_without_source_the_label_is_the_name_of_the_parameter():
    assert repr(eval("hist([1, 2], plot=False)").xname) == "'x'"


def test_a_result_keeps_no_data_alive():
    def summarise():
        data = np.arange(9.0)
        return hist(data, plot=False), weakref.ref(data)

    result, data = summarise()
    gc.collect()
    assert data() is None and str(result.xname) == "data"


@pytest.mark.parametrize(
    ("call", "titles"),
    [
        ("hist(a)", ["Histogram of a", "a", "Frequency"]),
        ("hist(a, prob=True, main=None, xlab='t')", ["", "t", "Density"]),
        ("plot(a)", ["", "Index", "a"]),
        ("plot(a, sqrt(a))", ["", "a", "sqrt(a)"]),
        ("plot(m)", ["", "m[,1]", "m[,2]"]),
        ("plot(cbind(p=a, q=a))", ["", "p", "q"]),
        ("plot(d)", ["", "d$x", "d$y"]),
        ("plot(w)", ["", "Re(w)", "Im(w)"]),
        ("plot(ecdf(a))", ["ecdf(a)", "x", "Fn(x)"]),
        ("plot(a, main=c('two', 'lines'), xlab=2.5, ylab=True)", ["two\nlines", "2.5", "TRUE"]),
        ("curve(lambda x: x**2 * (1 - x))", ["", "x", "x^2 * (1 - x)"]),
        ("curve(dnorm, xname='z')", ["", "z", "dnorm(z)"]),
        ("sapply([dnorm], curve)", ["", "x", "dnorm(x)"]),
        ("acf(a)", ["Series  a", "Lag", "ACF"]),
        ("matplot(a, m)", ["", "a", "m"]),
    ],
)
def test_default_titles(call, titles):
    run(f"a = c(1, 2, 4); m = matrix(c(a, a), 3); d = list_(x=a, y=a); w = a * 1j\n{call}\n")
    ax = pyplot.gca()
    assert [ax.get_title(), ax.get_xlabel(), ax.get_ylabel()] == titles
