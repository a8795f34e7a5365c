"""Leverages, scaled residuals, and the measures of a row's influence."""

from typing import Any

import numpy as np

from rstyle.models.fits import new_list
from rstyle.models.influence.deletion import Deletions, leverages
from rstyle.models.least_squares import solve_least_squares
from rstyle.values.coerce import Numbers, as_choice, as_flag, as_number, as_numbers
from rstyle.values.rlist import RList
from rstyle.values.traits import pure
from rstyle.values.vector import Vector, new_vector


@pure
def hatvalues(model: Any) -> Vector:
    """Each row's leverage: the weight of its response in its own fitted value.

    >>> hatvalues(lm("y ~ x", data_frame(x=c(1, 2, 3, 4), y=c(1, 3, 8, 9))))
      1   2   3   4
    0.7 0.3 0.3 0.7
    """
    rows = Deletions(model, "hatvalues")
    return rows.labelled(rows.hat, 0)


@pure
def hat(x: Numbers, intercept: bool = True) -> Vector:
    """The leverages for the columns of a matrix, with a column of ones if `intercept`.

    >>> hat(c(1, 2, 3, 4))
    [1] 0.7 0.3 0.3 0.7
    """
    columns = np.atleast_1d(as_numbers(x, "x"))
    if not columns.size or columns.ndim > 2:
        raise ValueError("'x' must be a vector or a matrix with some rows")
    intercept = as_flag(intercept, "intercept")
    columns = np.column_stack([np.ones((len(columns), int(intercept))), columns])
    solution = solve_least_squares(columns, np.zeros(len(columns)), None, intercept, refines=False)
    return new_vector(leverages(columns[:, solution.kept], solution.inverse))


@pure
def rstandard(model: Any, *, sd: float | None = None, type: str | None = None) -> Vector:
    """The residuals over their standard errors, for a residual standard deviation `sd` if that is given.

    For a `glm`, `type` is "pearson" or "deviance". For an `lm`, "predictive" gives instead each row's error
    when it is predicted from the others.

    >>> rstandard(lm("y ~ 1", data_frame(y=c(1, 3, 8))), type="predictive")
       1    2    3
    -4.5 -1.5  6.0
    """
    rows = Deletions(model, "rstandard")
    types = ("pearson", "deviance") if rows.is_glm else ("sd.1", "predictive")
    type = types[0] if type is None else as_choice(type, "type", types)
    if type == "predictive":
        return rows.labelled(rows.residuals / rows.slack)
    scale = rows.scale if sd is None else as_number(sd, "sd")
    return rows.labelled(rows.standardised(rows.residuals_of(type), scale))


@pure
def rstudent(model: Any) -> Vector:
    """As `rstandard`, with each row left out of the estimate of its own standard error.

    >>> round(rstudent(lm("y ~ 1", data_frame(y=c(1, 3, 8)))), 2)
        1     2     3
    -1.04 -0.25  3.46
    """
    rows = Deletions(model, "rstudent")
    return rows.labelled(rows.standardised(rows.residuals_of("pearson"), rows.scales))


@pure
def cooks_distance(model: Any) -> Vector:
    """How far the coefficients move when each row is left out, on the scale of an F statistic.

    >>> round(cooks_distance(lm("y ~ 1", data_frame(y=c(1, 3, 8)))), 2)
       1    2    3
    0.52 0.06 0.92
    """
    rows = Deletions(model, "cooks_distance")
    return rows.labelled(rows.cooks_distances())


@pure
def dffits(model: Any) -> Vector:
    """How far each row moves its own fitted value, in standard errors.

    >>> round(dffits(lm("y ~ 1", data_frame(y=c(1, 3, 8)))), 2)
        1     2     3
    -0.73 -0.17  2.45
    """
    rows = Deletions(model, "dffits")
    return rows.labelled(rows.changes_of_fit(rows.scales))


@pure
def dfbeta(model: Any) -> Vector:
    """How far each row moves each coefficient.

    >>> dfbeta(lm("y ~ 1", data_frame(y=c(1, 3, 8))))
      (Intercept)
    1        -1.5
    2        -0.5
    3         2.0
    """
    rows = Deletions(model, "dfbeta")
    return rows.labelled(rows.changes, 0, rows.coefficient_names)


@pure
def dfbetas(model: Any) -> Vector:
    """As `dfbeta`, in standard errors.

    >>> round(dfbetas(lm("y ~ 1", data_frame(y=c(1, 3, 8))))[:, 0], 2)
        1     2     3
    -0.73 -0.17  2.45
    """
    rows = Deletions(model, "dfbetas")
    return rows.labelled(rows.scaled_changes(rows.scales), 0, rows.coefficient_names)


@pure
def covratio(model: Any) -> Vector:
    """The determinant of the coefficients' covariance without each row, over that with it.

    >>> round(covratio(lm("y ~ 1", data_frame(y=c(1, 3, 8)))), 2)
       1    2    3
    1.44 2.83 0.23
    """
    rows = Deletions(model, "covratio")
    return rows.labelled(rows.covariance_ratios(rows.scales))


def _basic_fields(rows: Deletions, do_coef: bool) -> dict[str, Any]:
    wanted = as_flag(do_coef, "do_coef")
    return {
        "hat": rows.labelled(rows.hat, 0),
        "coefficients": rows.labelled(rows.changes, 0, rows.coefficient_names) if wanted else None,
        "sigma": rows.labelled(rows.sds, rows.sd),
        "wt.res": rows.labelled(rows.residuals),
    }


@pure
def lm_influence(model: Any, do_coef: bool = True) -> RList:
    """A list of `hat`, changes in the `coefficients` if `do_coef`, `sigma` without each row, and `wt_res`.

    >>> round(lm_influence(lm("y ~ 1", data_frame(y=c(1, 3, 8)))).sigma, 2)
       1    2    3
    3.54 4.95 1.41
    """
    return new_list(_basic_fields(Deletions(model, "lm_influence"), do_coef))


@pure
def influence(model: Any, do_coef: bool = True) -> RList:
    """As `lm_influence`. For a `glm` it adds the residuals `pear_res` and `dev_res`.

    >>> influence(glm("y ~ 1", poisson, data_frame(y=c(2, 6)))).pear_res
     1  2
    -1  1
    """
    rows = Deletions(model, "influence")
    types = {"pear.res": "pearson", "dev.res": "deviance"} if rows.is_glm else {}
    residuals = {name: rows.labelled(rows.residuals_of(type)) for name, type in types.items()}
    return new_list(_basic_fields(rows, do_coef) | residuals)
