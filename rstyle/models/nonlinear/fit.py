"""`nls`: from a formula and data to the parameters with the least sum of squares."""

from typing import Any, NamedTuple

import numpy as np

from rstyle.frames.model_frames import as_data, build_model
from rstyle.language.evaluator import evaluate
from rstyle.language.formulas import Formula, joined, read_formula
from rstyle.language.lookup import NotFound, Scope, as_table
from rstyle.models.calls import WrittenCall
from rstyle.models.fits import new_list, numbers_in, weights_in
from rstyle.models.nonlinear.curves import Curve, names_in, self_starting_call
from rstyle.models.nonlinear.iteration import (
    Control,
    FitError,
    Function,
    LeastSquares,
    Outcome,
    PartlyLinear,
    Point,
    gauss_newton,
    within_bounds,
)
from rstyle.models.settings import named_values, settings_from
from rstyle.models.tables import named
from rstyle.values.atoms import as_value
from rstyle.values.attributes import dimnames_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Floats, Numbers, as_choice, as_count, as_flag, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame
from rstyle.values.generics import inherits
from rstyle.values.quoted import Symbol, is_code
from rstyle.values.rlist import RList
from rstyle.values.settings import SETTINGS
from rstyle.values.traits import UNDECLARED, traits
from rstyle.values.vector import Vector, new_vector

_ADVICE = (
    "nls() found no fit. Try starting values nearer the answer, and check that the data can tell the "
    "parameters apart. Data with no noise needs control=nls_control(scaleOffset=1)."
)


class Solution(NamedTuple):
    """A fit's field `m`. Any linear multipliers count as parameters here, after the others."""

    formula: Formula
    curve: Curve
    problem: LeastSquares
    point: Point
    names: list[str]
    control: Control
    bounds: Floats | None

    def slopes(self) -> Floats:
        with np.errstate(all="ignore"):
            return self.problem.slopes(self.point, self.control.nDcentral)

    def __reduce__(self) -> Any:
        """Its functions cannot be pickled, so they are made again from the code and its variables."""
        curve, problem = self.curve, self.problem
        found = {
            name: _variable(name, curve.scope) for name in names_in(curve.code) if name not in curve.sizes
        }
        variables = {name: value for name, value in found.items() if value is not None}
        return _restored, (self.formula, curve.sizes, variables, problem.y, problem.roots, *self[3:])


def _restored(
    formula: Formula, sizes: Any, variables: Any, y: Floats, roots: Any, point: Point, *rest: Any
) -> Solution:
    curve = Curve(formula.right, sizes, formula.scope.within(variables))
    return Solution(formula, curve, _problem(curve, y, roots, point.theta), point, *rest)


def _problem(curve: Curve, y: Floats, roots: Floats | None, theta: Floats) -> LeastSquares:
    """Parameters beyond the curve's own are multipliers of its columns."""
    count = sum(curve.sizes.values())
    function = _one_for_each(curve.function(), y.size, count < theta.size)
    if count < theta.size:
        return LeastSquares(with_multipliers(function, count), y, roots)
    return LeastSquares(function, y, roots, curve.gradient(theta))


def with_multipliers(columns: Function, count: int) -> Function:
    """The curve whose first `count` parameters give columns, and whose others multiply them."""
    return lambda theta: np.reshape(columns(theta[:count]), (-1, theta.size - count)) @ theta[count:]


@traits("list")
def nls_control(
    maxiter: int = 50,
    tol: float = 1e-5,
    minFactor: float = 1 / 1024,
    printEval: bool = False,
    warnOnly: bool = False,
    scaleOffset: float = 0,
    nDcentral: bool = False,
) -> RList:
    """The settings of `nls`. With `warnOnly` a failed fit is returned, and `scaleOffset=1` suits exact data.

    >>> print_(nls_control(maxiter=200).maxiter)
    [1] 200
    """
    numbers = [
        np.float64(as_number(*each)) for each in zip((maxiter, tol, minFactor), Control._fields, strict=False)
    ]
    if not (numbers[0] >= 1 and numbers[1] > 0 and numbers[2] > 0):
        raise ValueError("'maxiter', 'tol' and 'minFactor' must be positive")
    if as_flag(printEval, "printEval"):
        raise ValueError("'printEval' is not supported; trace=True shows the iterations")
    others = [as_flag(warnOnly, "warnOnly"), np.float64(as_number(scaleOffset, "scaleOffset"))]
    return RList([*numbers, False, *others, as_flag(nDcentral, "nDcentral")], Control._fields)


def _variable(name: str, scope: Scope) -> Any:
    """The value of a variable, or None if there is only a function of that name, or nothing."""
    try:
        return None if callable(value := scope.find(name)) else as_value(value, name)
    except NotFound:
        return None


def _parameter_names(formula: Formula, start: dict[str, Any] | None, scope: Scope) -> list[str]:
    used = list(dict.fromkeys(names_in(formula.right)))
    if start is None:
        found = self_starting_call(formula.right)
        names = found[2] if found else [name for name in used if _variable(name, scope) is None]
    else:
        names = list(start)
    if unused := [name for name in names if name not in used]:
        raise ValueError(f"parameters {unused} in 'start' do not occur on the right of the formula")
    if not names:
        raise ValueError("no parameters to fit: name them in 'start'")
    for name in dict.fromkeys(names_in(formula)):
        if name not in names:
            try:
                scope.find(name)
            except NotFound:
                raise ValueError(
                    f"{name!r} is neither a variable in 'data' nor a parameter in 'start'"
                ) from None
    return names


def _frame(formula: Formula, parameters: list[str], scope: Scope, data: Any, *options: Any) -> DataFrame:
    """The response, if there is one, and the variables that have a value for each observation."""
    found = {name: _variable(name, scope) for name in names_in(formula.right) if name not in parameters}
    lengths = {name: len(x) for name, x in found.items() if isinstance(x, Vector | Factor)}
    left = [formula.left] if is_code(formula.left) else []
    count = np.size(evaluate(left[0], scope)) if left else max(lengths.values(), default=0)
    right = joined([1.0, *(Symbol(name) for name, length in lengths.items() if length == count)])
    return build_model(Formula([*left, right], formula.scope), data, *options).frame


def _starting_values(
    formula: Formula, names: list[str], scope: Scope, y: Floats, trace: bool
) -> dict[str, Any]:
    if found := self_starting_call(formula.right):
        x = as_vector(evaluate(found[1], scope), "input")
        return dict(zip(names, found[0].start(x, y, trace), strict=True))
    warn(
        "No starting values specified for some parameters.\n"
        f"Initializing {', '.join(f'‘{name}’' for name in names)} to '1.'.\n"
        "Consider specifying 'start' or using a selfStart model"
    )
    return dict.fromkeys(names, 1.0)


@UNDECLARED
def getInitial(object: Any, data: Any) -> Vector:
    """The starting values that a formula with a self-starting curve finds for itself.

    >>> from rstyle.datasets import Puromycin
    >>> print_(getInitial("rate ~ SSmicmen(conc, Vm, K)", Puromycin), digits=3)
          Vm        K
    192.1632   0.0616
    """
    formula, data = read_formula(object), as_data(data)
    if not (found := self_starting_call(formula.right)) or not is_code(formula.left):
        raise ValueError("the formula must have a self-starting curve, as in 'y ~ SSlogis(x, a, b, c)'")
    scope = Scope((as_table(data, "data"), *formula.scope.tables))
    frame = _frame(formula, found[2], scope, data)
    scope = scope.within(as_table(frame, "data"))
    with np.errstate(all="ignore"):
        start = _starting_values(formula, found[2], scope, numbers_in(frame, 0), False)
    return named(np.array(list(start.values())), found[2])


def _labels(name: str, labels: list[str] | None, count: int) -> list[str]:
    """The names of a vector's elements, as `unlist` gives them."""
    return [
        f"{name}.{label}" if label else f"{name}{at if count > 1 else ''}"
        for at, label in enumerate(labels or [""] * count, 1)
    ]


def _one_for_each(function: Function, count: int, is_matrix: bool) -> Function:
    def checked(theta: Floats) -> Any:
        if (values := function(theta)).shape != (count,) or is_matrix:
            if values.size == 1:
                values = np.full(count, values.item())
            if len(values) != count or not (is_matrix or values.size == count):
                raise ValueError(
                    f"the formula's right side has {values.size} values for {count} observations"
                )
            return values.reshape((count, -1) if is_matrix else count)
        return values

    return checked


def _bounds(lower: Numbers | None, upper: Numbers | None, count: int) -> Floats:
    ends = (
        as_vector(-np.inf if lower is None else lower, "lower"),
        as_vector(np.inf if upper is None else upper, "upper"),
    )
    bounds = np.array([np.resize(end, count) for end in ends])
    if not (bounds[0] < bounds[1]).all():
        raise ValueError("each bound in 'lower' must be less than that in 'upper'")
    return bounds


def _convergence(outcome: Outcome) -> RList:
    numbers = [np.int64(outcome.iterations), np.float64(outcome.offset), np.int64(outcome.code)]
    return RList(
        [not outcome.code, *numbers, outcome.message],
        ["isConv", "finIter", "finTol", "stopCode", "stopMessage"],
    )


@traits(effects=True, in_data="subset weights", shows={"formula": "", "data": "", "start": ""})
def nls(
    formula: Any,
    data: Any = None,
    start: Any = None,
    control: Any = None,
    algorithm: str | None = None,
    trace: bool | None = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
    model: bool | None = None,
    lower: Numbers | None = None,
    upper: Numbers | None = None,
) -> RList:
    """Fit a curve by least squares. The formula's right side is arithmetic on variables and parameters.

    `start` is a list or dict of first guesses; a curve such as `SSlogis` needs none. The `algorithm` is
    Gauss-Newton, or "port" to keep within `lower` and `upper`, or "plinear" to fit a multiplier to each
    column of the right side.

    >>> growth = data_frame(day=c(1, 2, 3, 4), cells=c(6, 9, 17, 26))
    >>> print_(coef(nls("cells ~ a * exp(b * day)", growth, {"a": 3, "b": 0.5})), digits=4)
         a      b
    3.6511 0.4935
    """
    call = WrittenCall(
        "nls", formula=formula, data=data, start=start, control=control, algorithm=algorithm, trace=trace,
        subset=subset, weights=weights, na_action=na_action, model=model, lower=lower, upper=upper,
    )  # fmt: skip
    formula, trace = read_formula(formula), as_flag(trace or False, "trace")
    algorithm = as_choice(algorithm or "default", "algorithm", ("default", "plinear", "port"))
    control = nls_control(**settings_from(control, "control", Control()._asdict()))
    settings = Control(as_count(control[0], "maxiter"), *list(control)[1:])
    if algorithm != "port" and not (lower is None and upper is None):
        warn('upper and lower bounds ignored unless algorithm = "port"')
    if algorithm == "port" and trace:
        raise ValueError("'trace' is not supported with algorithm \"port\"")
    if formula.left is None:
        formula = Formula([np.float64(0), formula.right], formula.scope)

    data = data if inherits(data, "environment") else as_data(data)
    scope = Scope((as_table(data, "data"), *formula.scope.tables))
    start = None if start is None else named_values(start, "start")
    parameters = _parameter_names(formula, start, scope)
    action = SETTINGS["na_action"] if na_action is None else na_action
    frame = _frame(formula, parameters, scope, data, subset, action, {"weights": weights})
    if not (count := frame._rows.count):
        raise ValueError("0 (non-NA) cases: there is nothing to fit")
    scope = Scope((as_table(frame, "data"), *scope.tables))
    y = numbers_in(frame, 0) if is_code(formula.left) else np.full(count, as_number(formula.left, "formula"))
    if y.ndim > 1 or not np.isfinite(y).all():
        raise ValueError("the response must be one vector of finite numbers")
    roots = None if (weights := weights_in(frame)) is None else np.sqrt(weights)

    try:
        with np.errstate(all="ignore"):
            start = start or _starting_values(formula, parameters, scope, y, trace)
            guesses = {name: as_vector(value, f"start${name}") for name, value in start.items()}
            theta = np.concatenate(list(guesses.values()))
            names = [label for name, x in guesses.items() for label in _labels(name, None, x.size)]
            curve = Curve(formula.right, {name: x.size for name, x in guesses.items()}, scope)
            bounds = _bounds(lower, upper, theta.size) if algorithm == "port" else None
            if algorithm == "plinear":
                function = _one_for_each(curve.function(), count, is_matrix=True)
                outcome = gauss_newton(PartlyLinear(function, y, roots), theta, settings, trace)
                columns, linear = as_value(curve.evaluated(curve.code, theta)), outcome.point.linear
                names += _labels(".lin", dimnames_of(columns)[1] if columns.ndim > 1 else None, linear.size)
                problem = _problem(curve, y, roots, theta := np.append(outcome.point.theta, linear))
                outcome = outcome._replace(point=problem.at(theta))
            else:
                problem = _problem(curve, y, roots, theta)
                if bounds is None:
                    outcome = gauss_newton(problem, theta, settings, trace)
                else:
                    outcome = within_bounds(problem, theta, settings, bounds)
    except FitError as error:
        failure = ValueError(str(error))
        failure.add_note(_ADVICE)
        raise failure from None
    fields: dict[str, Any] = {"m": Solution(formula, curve, problem, outcome.point, names, settings, bounds)}
    fields |= {"convInfo": _convergence(outcome), "call": call, "control": control}
    fields |= {
        "na.action": frame._attributes.get("na.action"),
        "model": frame if as_flag(model or False, "model") else None,
    }
    return new_list(fields | {"weights": None if weights is None else new_vector(weights)}, "nls")
