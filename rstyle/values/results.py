"""The fields of the results that users meet most, declared so that an editor can complete them.

These classes are only for annotations, and nothing is an instance of one: each result is a plain `RList`.
A field that a result has only on request is declared too. `tests/test_results.py` checks them all.
"""

from typing import Any

from rstyle.values.frame import DataFrame
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector


class Htest(RList):
    p_value: float
    method: str
    data_name: str


class WithStatistic(Htest):
    statistic: Vector


class WithParameter(WithStatistic):
    parameter: Vector


class WithEstimate(Htest):
    conf_int: Vector
    estimate: Vector
    null_value: Vector
    alternative: str


class ParameterTest(WithParameter, WithEstimate):
    pass


class StudentsTest(ParameterTest):
    stderr: float


class ChiSquaredTest(WithParameter):
    observed: Vector
    expected: Vector
    residuals: Vector
    stdres: Vector


class KolmogorovTest(WithStatistic):
    alternative: str
    exact: bool


class PairwiseTests(RList):
    p_value: Vector
    p_adjust_method: str
    method: str
    data_name: str


class _Power(RList):
    n: float
    sig_level: float
    power: float
    note: str
    method: str


class PowerOfMeans(_Power):
    delta: float
    sd: float
    alternative: str


class PowerOfProportions(_Power):
    p1: float
    p2: float
    alternative: str


class PowerOfAnova(_Power):
    groups: float
    between_var: float
    within_var: float


class Integral(RList):
    value: float
    abs_error: float
    subdivisions: int
    message: str


class Extremum(RList):
    minimum: float
    maximum: float
    objective: float


class Root(RList):
    root: float
    f_root: float
    iter: int
    init_it: int
    estim_prec: float


class NewtonMinimum(RList):
    minimum: float
    estimate: Vector
    gradient: Vector
    hessian: Vector
    code: int
    iterations: int


class Optimum(RList):
    par: Vector
    value: float
    counts: Vector
    convergence: int
    message: str | None
    hessian: Vector


class Density(RList):
    x: Vector
    y: Vector
    bw: float
    n: int
    old_coords: bool
    call: Any
    data_name: str
    has_na: bool


class Histogram(RList):
    breaks: Vector
    counts: Vector
    density: Vector
    mids: Vector
    xname: str
    equidist: bool


class _OfModel(RList):
    coefficients: Vector
    call: Any
    terms: Any
    na_action: Vector


class _Fit(_OfModel):
    residuals: Vector
    fitted_values: Vector
    effects: Vector
    weights: Vector
    offset: Vector
    rank: int
    df_residual: int
    qr: RList
    contrasts: RList
    xlevels: RList
    model: DataFrame
    x: Vector
    y: Vector


class _Deviances(RList):
    family: RList
    deviance: float
    null_deviance: float
    df_null: int
    aic: float
    iter: int


class LinearFit(_Fit):
    assign: Vector


class GeneralisedFit(_Fit, _Deviances):
    linear_predictors: Vector
    prior_weights: Vector
    converged: bool
    boundary: bool
    formula: Any
    control: RList


class _Summary(_OfModel):
    aliased: Vector
    df: Vector
    cov_unscaled: Vector
    correlation: Vector


class LinearSummary(_Summary):
    residuals: Vector
    weights: Vector
    sigma: float
    r_squared: float
    adj_r_squared: float
    fstatistic: Vector


class GeneralisedSummary(_Summary, _Deviances):
    deviance_resid: Vector
    df_residual: int
    dispersion: float
    cov_scaled: Vector
    contrasts: RList
