"""The tests, with a formula: `t_test("len ~ supp", data=ToothGrowth)`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.frames.missing import na_omit
from rstyle.frames.model_frames import Model, build_model
from rstyle.htest.correlation import cor_test
from rstyle.htest.kolmogorov import ks_test
from rstyle.htest.normal import t_test, var_test
from rstyle.htest.ranks import kruskal_test, wilcox_test
from rstyle.htest.several_groups import bartlett_test, fligner_test, friedman_test
from rstyle.language.formulas import Formula, joined, read_formula
from rstyle.values.atoms import mode_of
from rstyle.values.attributes import classed, set_attributes
from rstyle.values.coerce import Numbers, as_vector
from rstyle.values.generics import inherits
from rstyle.values.keywords import formula_form
from rstyle.values.quoted import is_call_of
from rstyle.values.rlist import RList
from rstyle.values.traits import pure
from rstyle.values.vector import Vector
from rstyle.vectors.factors import factor


@pure
def Pair(x: Numbers, y: Numbers) -> Vector:
    """Paired values, for the left of a formula in `t_test` and `wilcox_test`.

    >>> d = data_frame(before=c(1, 2, 4), after=c(2, 4, 7))
    >>> print_(t_test("Pair(after, before) ~ 1", d).statistic)
           t
    3.464102
    """
    first, second = as_vector(x, "x"), as_vector(y, "y")
    if first.size != second.size:
        raise ValueError(f"'x' and 'y' must have the same length, not {first.size} and {second.size}")
    return classed(Vector(np.column_stack([first, second]), dimnames=[None, ["x", "y"]]), "Pair")


def _numbers(model: Model, position: int = 0) -> Any:
    column = model.columns[position]
    if column.ndim > 1 or mode_of(column) in ("character", "factor"):
        raise TypeError(f"{model.names[position]!r} in the formula must be one vector of numbers")
    return column


def _named(result: RList, model: Model, link: str = " by ") -> RList:
    result["data.name"] = link.join(model.names)
    return result


def _two_samples(
    test: Callable[..., RList], model: Model, options: dict[str, Any]
) -> tuple[RList, list[str]]:
    """The test of the response in the first group against that in the second, and the groups' names."""
    model.require("'response ~ group'", response=True, variables=1)
    if options.get("paired"):
        raise ValueError("a formula does not say which values are paired; write 'Pair(x, y) ~ 1'")
    values, groups = _numbers(model), factor(model.columns[1])
    if len(groups.levels) != 2:
        raise ValueError(
            f"the grouping factor {model.names[1]!r} must have exactly 2 levels, not {len(groups.levels)}"
        )
    first, second = (np.asarray(values)[groups.codes == code] for code in (0, 1))
    return _named(test(first, second, **options), model), groups.levels


def _one_or_two(test: Callable[..., RList], model: Model, options: dict[str, Any]) -> tuple[RList, list[str]]:
    if len(model.names) != 1 or model.formula.left is None:
        return _two_samples(test, model, options)
    if inherits(model.columns[0], "Pair"):
        return _named(test(*np.asarray(model.columns[0]).T, **options | {"paired": True}), model), []
    return _named(test(_numbers(model), **options), model), []


@formula_form(t_test, "x y")
def _t_test(
    formula: Any, data: Any = None, subset: Any = None, na_action: Any = None, **options: Any
) -> RList:
    result, levels = _one_or_two(t_test, build_model(formula, data, subset, na_action), options)
    if levels:
        set_attributes(result["estimate"], {"names": [f"mean in group {level}" for level in levels]})
        subject = f"difference in means between group {levels[0]} and group {levels[1]}"
        set_attributes(result["null.value"], {"names": [subject]})
    return result


@formula_form(wilcox_test, "x y")
def _wilcox_test(
    formula: Any, data: Any = None, subset: Any = None, na_action: Any = None, **options: Any
) -> RList:
    return _one_or_two(wilcox_test, build_model(formula, data, subset, na_action), options)[0]


@formula_form(ks_test, "x y")
def _ks_test(
    formula: Any, data: Any = None, subset: Any = None, na_action: Any = na_omit, **options: Any
) -> RList:
    return _one_or_two(ks_test, build_model(formula, data, subset, na_action), options)[0]


@formula_form(var_test, "x y")
def _var_test(
    formula: Any, data: Any = None, subset: Any = None, na_action: Any = na_omit, **options: Any
) -> RList:
    return _two_samples(var_test, build_model(formula, data, subset, na_action), options)[0]


@formula_form(cor_test, "x y")
def _cor_test(
    formula: Any, data: Any = None, subset: Any = None, na_action: Any = na_omit, **options: Any
) -> RList:
    model = build_model(formula, data, subset, na_action)
    model.require("'~ x + y'", response=False, variables=2)
    return _named(cor_test(_numbers(model), _numbers(model, 1), **options), model, " and ")


def _by_group(test: Callable[..., RList]) -> None:
    @formula_form(test, "x g")
    def form(formula: Any, data: Any = None, subset: Any = None, na_action: Any = na_omit) -> RList:
        model = build_model(formula, data, subset, na_action)
        model.require("'response ~ group'", response=True, variables=1)
        return _named(test(_numbers(model), model.columns[1]), model)


_by_group(kruskal_test)
_by_group(bartlett_test)
_by_group(fligner_test)


@formula_form(friedman_test, "y groups")
def _friedman_test(formula: Any, data: Any = None, subset: Any = None, na_action: Any = None) -> RList:
    formula = read_formula(formula)
    if formula.left is None or not is_call_of(formula.right, "|"):
        raise ValueError("the formula must have the form 'response ~ group | block'")
    crossed = Formula([formula.left, joined(list(formula.right.arguments))], formula.scope)
    model = build_model(crossed, data, subset, na_action)
    model.require("'response ~ group | block'", response=True, variables=2)
    return _named(friedman_test(_numbers(model), *model.columns[1:]), model, " and ")
