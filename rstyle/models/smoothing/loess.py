"""`loess`: local polynomial regression on up to four predictors (Cleveland, Grosse and Shyu 1992)."""

import inspect
import math
from typing import Any

import numpy as np

from rstyle.frames.model_frames import build_model
from rstyle.maths.pretty import evenly_spaced
from rstyle.models.calls import WrittenCall
from rstyle.models.fits import (
    ByRow,
    new_list,
    numbers_in,
    weights_in,
)
from rstyle.models.settings import settings_from
from rstyle.models.smoothing.points import points_of, require_finite
from rstyle.models.smoothing.surfaces import Settings, Surface
from rstyle.models.tables import labelled_matrix
from rstyle.printing.words import words_of
from rstyle.values.atoms import as_value, mode_of
from rstyle.values.coerce import (
    Floats,
    Numbers,
    as_choice,
    as_count,
    as_flag,
    as_number,
    as_vector,
)
from rstyle.values.conditions import warn
from rstyle.values.rlist import RList
from rstyle.values.settings import SETTINGS
from rstyle.values.shaping import strings_from
from rstyle.values.traits import traits
from rstyle.values.vector import new_vector


@traits("list")
def loess_control(
    surface: str = "interpolate",
    statistics: str = "approximate",
    trace_hat: str = "exact",
    cell: float = 0.2,
    iterations: int = 4,
) -> RList:
    """The settings of `loess`. A "direct" `surface` is fitted at each point, and so can extrapolate.

    >>> print_(loess_control("dir").surface)
    [1] "direct"
    """
    if not as_number(cell, "cell") > 0 or as_count(iterations, "iterations") < 1:
        raise ValueError("'cell' and 'iterations' must be positive")
    choices = [
        as_choice(surface, "surface", ("interpolate", "direct")),
        as_choice(statistics, "statistics", ("approximate", "exact")),
        as_choice(trace_hat, "trace_hat", ("exact", "approximate")),
    ]
    numbers = [np.float64(as_number(cell, "cell")), np.float64(as_count(iterations, "iterations"))]
    return RList([*choices, *numbers], ["surface", "statistics", "trace.hat", "cell", "iterations"])


_CONTROL = {name: each.default for name, each in inspect.signature(loess_control).parameters.items()}


def _marked(which: Any, names: list[str], argument: str) -> list[bool]:
    """Which predictors are meant by names, numbers from 1, or flags."""
    mode = "logical" if which is None else mode_of(as_value(which, argument))
    if mode == "logical":
        return [
            bool(flag)
            for flag in np.resize(as_vector(which if which is not None else 0, argument), len(names))
        ]
    keys = names if mode == "character" else range(1, len(names) + 1)
    wanted = words_of(which) if mode == "character" else as_vector(which, argument).tolist()
    if not set(wanted) <= set(keys):
        raise ValueError(f"'{argument}' must pick from the predictors {names}")
    return [key in wanted for key in keys]


def _settings(span: Any, degree: Any, marks: list[list[bool]], family: str, control: RList) -> Settings:
    family = as_choice(family, "family", ("gaussian", "symmetric"))
    if (degree := as_number(degree, "degree")) not in (0, 1, 2):
        raise ValueError("'degree' must be 0, 1 or 2")
    if not 0 < (span := as_number(span, "span")) < math.inf:
        raise ValueError(f"'span' must be positive and finite, not {span:g}")
    if all(marks[0]):
        raise ValueError("specified parametric for all predictors")
    if any(marks[1]) and (degree < 2 or len(marks[1]) < 2):
        raise ValueError("'drop_square' needs degree 2 and more than one predictor")
    iterations = int(control.iterations) if family == "symmetric" else 1
    surface, statistics, trace_hat, cell, _ = control
    return Settings(
        span, int(degree), marks[0], marks[1], family, surface, statistics, trace_hat, cell, iterations
    )


def _divisors(x: Floats, names: list[str]) -> Floats:
    """Each predictor's standard deviation, without its outer tenths."""
    trimmed = math.ceil(0.1 * len(x))
    middle = np.sort(x, axis=0)[trimmed : len(x) - trimmed]
    if (is_constant := (middle == middle[:1]).all(0)).any():
        raise ValueError(
            f"{names[is_constant.argmax()]!r} varies too little to be normalised; try normalize=False"
        )
    return np.asarray(middle.std(0, ddof=1))


def predictors_in(frame: Any, positions: range) -> Floats:
    return np.column_stack([numbers_in(frame, at) for at in positions])


@traits(
    effects=True,
    in_data="subset weights",
    shows=dict.fromkeys(("formula", "data", "span", "degree", "na_action", "control"), ""),
)
def loess(
    formula: Any,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: Any = None,
    *,
    span: float | None = None,
    enp_target: float | None = None,
    degree: int | None = None,
    parametric: Any = None,
    drop_square: Any = None,
    normalize: bool | None = None,
    family: str | None = None,
    control: Any = None,
    surface: str | None = None,
    statistics: str | None = None,
    trace_hat: str | None = None,
    cell: float | None = None,
    iterations: int | None = None,
) -> RList:
    """A smooth surface, from polynomials of `degree` 2 fitted to the nearest `span` (0.75) of the data.

    The `family` "symmetric" resists outliers. The last five arguments are those of `loess_control`.
    `predict(fit, newdata, se=True)` adds standard errors.

    >>> from rstyle.datasets import cars
    >>> print_(predict(loess("dist ~ speed", cars), c(10, 15, 30)))
    [1] 21.86532 41.20523       NA
    """
    direct: dict[str, Any] = dict(
        zip(_CONTROL, (surface, statistics, trace_hat, cell, iterations), strict=True)
    )
    call = WrittenCall(
        "loess", formula=formula, data=data, weights=weights, subset=subset, na_action=na_action, span=span,
        enp_target=enp_target, degree=degree, parametric=parametric, drop_square=drop_square,
        normalize=normalize, family=family, control=control, **direct,
    )  # fmt: skip
    direct = {name: value for name, value in direct.items() if value is not None}
    control = loess_control(**settings_from(control, "control", _CONTROL) | direct)
    action = SETTINGS["na_action"] if na_action is None else na_action
    model = build_model(formula, data, subset, action, {"weights": weights})
    frame, names = model.frame, model.expansion.names[1:]
    if not model.expansion.response or not names:
        raise ValueError("the formula needs a response and a predictor, as in 'y ~ x'")
    x, y, given = predictors_in(frame, range(1, len(names) + 1)), numbers_in(frame, 0), weights_in(frame)
    if x.shape[1] > 4 or x.shape[1] != len(names) or y.ndim > 1:
        raise ValueError("only one response and 1-4 predictors are allowed, each a vector")
    weights = np.ones(y.size) if given is None else given
    require_finite(x=x, y=y, weights=weights)
    marks = [_marked(parametric, names, "parametric"), _marked(drop_square, names, "drop_square")]
    settings = _settings(
        0.75 if span is None else span, 2 if degree is None else degree, marks, family or "gaussian", control
    )
    if enp_target is not None and span is not None:
        warn("both 'span' and 'enp.target' specified: 'span' will be used")
    elif enp_target is not None:
        if not (target := as_number(enp_target, "enp_target")) > 0:
            raise ValueError("'enp_target' must be positive")
        settings = settings._replace(span=1.2 * settings.terms / target)
    normalize = normalize is None or as_flag(normalize, "normalize")
    divisors = _divisors(x, names) if normalize and len(names) > 1 else np.ones(len(names))
    fitted = Surface(x / divisors, y, weights, settings)

    out, pars = fitted.outputs, settings._asdict() | {"normalize": normalize}
    values = np.array(out.fitted_values)
    numbers = {
        "enp": out.enp,
        "s": out.residual_scale,
        "one.delta": out.one_delta,
        "two.delta": out.two_delta,
    }
    fields: dict[str, Any] = {
        "n": np.int64(y.size),
        "fitted": new_vector(values),
        "residuals": ByRow(y - values, frame._rows),
    }
    fields |= {name: np.float64(value) for name, value in (numbers | {"trace.hat": out.trace_hat}).items()}
    fields |= {"divisor": new_vector(divisors), "robust": new_vector(np.array(out.robust))}
    fields |= {"pars": RList(map(as_value, pars.values()), [name.replace("_", ".") for name in pars])}
    fields |= {"kd": fitted, "call": call, "terms": model.terms, "xnames": strings_from(names)}
    fields |= {
        "x": labelled_matrix(x, None, names),
        "y": ByRow(y.copy(), frame._rows),
        "weights": new_vector(weights.copy()),
    }
    return new_list(fields | {"model": frame, "na.action": frame._attributes.get("na.action")}, "loess")


@traits("list", fields={"x y": "vector"})
def loess_smooth(
    x: Any,
    y: Numbers | None = None,
    span: float = 2 / 3,
    degree: int = 1,
    family: str = "symmetric",
    evaluation: int = 50,
) -> RList:
    """A `loess` curve at `evaluation` evenly spaced points, as a list of `x` and `y` for `lines`.

    >>> from rstyle.datasets import cars
    >>> print_(loess_smooth(cars.speed, cars.dist, evaluation=3).y, digits=3)
    [1]  4.96 34.84 84.37
    """
    across, up = points_of(x, y)
    across, up = across[complete := ~(np.isnan(across) | np.isnan(up))], up[complete]
    require_finite(x=across, y=up)
    settings = _settings(span, degree, [[False], [False]], family, loess_control(trace_hat="approximate"))
    surface = Surface(across[:, None], up, np.ones(up.size), settings)
    grid = np.asarray(
        evenly_spaced(across.min(), across.max(), max(as_count(evaluation, "evaluation") - 1, 0))
    )
    return RList([grid, surface.predict(grid[:, None])[0]], ["x", "y"])
