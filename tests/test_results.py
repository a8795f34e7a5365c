"""The fields that `values/results.py` declares for editors are those that results really have."""

import inspect
import typing
from numbers import Integral, Real

import jedi
import numpy as np
import pytest

import rstyle
from rstyle import *
from rstyle.values.attributes import attribute_name
from rstyle.values.rlist import RList

x, y, g = c(1.2, 3.4, 2.2, 5.9, 4.1, 7.3), c(2.5, 1.1, 4.7, 3.6, 8.2, 9.9), gl(2, 3)
counts = matrix(c(12, 5, 7, 16), 2)
d = data_frame(x=x, k=c(2, 1, NA, 6, 4, 9), g=g)


def linear():
    return lm("k ~ x + g", d, weights=y, offset=x, x=True, y=True)


def generalised():
    return glm("k ~ x + g", poisson, d, offset=x / 10, x=True)


# The calls of each function between them ask for every field.
CALLS = {
    "Box_test": lambda: [Box_test(x)],
    "bartlett_test": lambda: [bartlett_test(x, g)],
    "binom_test": lambda: [binom_test(3, 10)],
    "chisq_test": lambda: [chisq_test(counts), chisq_test(c(20, 30))],
    "cor_test": lambda: [cor_test(x, y), cor_test(x, y, method="kendall")],
    "fisher_test": lambda: [fisher_test(counts), fisher_test(cbind(counts, 3))],
    "fligner_test": lambda: [fligner_test(x, g)],
    "friedman_test": lambda: [friedman_test(cbind(x, y))],
    "kruskal_test": lambda: [kruskal_test("x ~ g", d)],
    "ks_test": lambda: [ks_test(x, y), ks_test(x, pnorm)],
    "mantelhaen_test": lambda: [mantelhaen_test(array(c(counts, counts), c(2, 2, 2)))],
    "mcnemar_test": lambda: [mcnemar_test(counts)],
    "oneway_test": lambda: [oneway_test("x ~ g", d)],
    "pairwise_prop_test": lambda: [pairwise_prop_test(counts)],
    "pairwise_t_test": lambda: [pairwise_t_test(x, g)],
    "pairwise_wilcox_test": lambda: [pairwise_wilcox_test(x, g)],
    "poisson_test": lambda: [poisson_test(3), poisson_test(c(3, 8), c(1, 2))],
    "power_anova_test": lambda: [power_anova_test(3, 10, 1, 3)],
    "power_prop_test": lambda: [power_prop_test(50, 0.5, 0.75)],
    "power_t_test": lambda: [power_t_test(20, 1)],
    "prop_test": lambda: [prop_test(13, 40), prop_test(counts)],
    "prop_trend_test": lambda: [prop_trend_test(c(15, 10, 5), c(30, 30, 30))],
    "shapiro_test": lambda: [shapiro_test(x)],
    "t_test": lambda: [t_test(x), t_test("x ~ g", d)],
    "var_test": lambda: [var_test(x, y)],
    "wilcox_test": lambda: [wilcox_test(x, y, conf_int=True)],
    "integrate": lambda: [integrate(dnorm, 0, 1)],
    "optimize": lambda: [optimize(sin, c(0, 3)), optimize(sin, c(0, 3), maximum=True)],
    "uniroot": lambda: [uniroot(lambda x: x - 5, c(0, 1), extendInt="yes")],
    "nlm": lambda: [nlm(lambda p: sum(p**2), c(1, 2), hessian=True)],
    "optim": lambda: [optim(c(1, 2), lambda p: sum(p**2), method="L-BFGS-B", hessian=True)],
    "density": lambda: [density(x)],
    "hist": lambda: [hist(x, plot=False)],
    "lm": lambda: [linear()],
    "glm": lambda: [generalised()],
}
AT_RUN_TIME = {float: Real, int: Integral, bool: bool | np.bool_, typing.Any: object}


def assert_declares(declared, results):
    types = {name: kind for name, kind in typing.get_type_hints(declared).items() if name[0] != "_"}
    assert {attribute_name(name) for result in results for name in result.names} == types.keys()
    for result in results:
        assert type(result) is RList
        for name in map(attribute_name, result.names):
            value = getattr(result, name)
            assert value is None or isinstance(value, AT_RUN_TIME.get(types[name], types[name])), name
            assert name in dir(result)


@pytest.mark.parametrize("name", CALLS)
def test_the_declared_fields_are_the_real_ones(name):
    assert_declares(getattr(rstyle, name).__annotations__["return"], CALLS[name]())


@pytest.mark.parametrize(("position", "fit"), [(0, linear), (1, generalised)])
def test_so_are_those_of_a_fits_summary(position, fit):
    declared = typing.get_overloads(inspect.unwrap(summary))[position].__annotations__["return"]
    assert_declares(declared, [summary(fit(), correlation=True)])


def test_no_classical_test_is_left_out():
    assert {name for name in rstyle.__all__ if name.endswith("_test") and "file" not in name} <= CALLS.keys()


def test_dir_has_columns_and_attributes_as_they_are_typed():
    assert {"x", "k", "to_pandas"} <= {*dir(d)}
    assert "conf_level" in dir(t_test(x).conf_int)
    assert "lambda_" in dir(list_(**{"lambda": 1}))
    for value in (d, t_test(x), g):
        assert all(hasattr(value, name) for name in dir(value))


@pytest.mark.parametrize(
    ("code", "field"),
    [("t_test(x)", "p_value"), ("hist(x)", "mids"), ("summary(lm('y ~ x'))", "r_squared"),
     ("summary(glm('y ~ x'))", "dispersion")],
)  # fmt: skip
def test_an_editor_completes_them(code, field, tmp_path, monkeypatch):
    monkeypatch.setattr(jedi.settings, "cache_directory", str(tmp_path))
    script = jedi.Script(f"from rstyle import *\n{code}.", environment=jedi.InterpreterEnvironment())
    assert field in [completion.name for completion in script.complete()]
