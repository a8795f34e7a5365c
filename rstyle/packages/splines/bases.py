"""Columns for a spline in a model: B-splines (de Boor 1978), and their combinations with straight ends."""

from typing import Any

import numpy as np

from rstyle.matrices.householder import decompose
from rstyle.models.tables import labelled_matrix
from rstyle.values.attributes import attributes_of, names_of, set_attributes
from rstyle.values.coerce import NA, Floats, Numbers, as_count, as_flag, as_vector
from rstyle.values.conditions import warn
from rstyle.values.generics import inherits, method
from rstyle.values.quoted import Call, function_name
from rstyle.values.traits import pure
from rstyle.values.vector import Vector, new_vector

_MOST_COLUMNS, _HIGHEST_DEGREE = 10_000, 20


def _points(x: Numbers) -> tuple[Floats, Any]:
    """The values that are not missing, and where they are."""
    if inherits(x, "factor"):
        raise TypeError("'x' must be numbers, and not a factor")
    values = as_vector(x, "x")
    if np.isinf(values).any():
        raise ValueError("'x' must have no infinite values")
    is_present = ~np.isnan(values)
    return values[is_present], is_present


def _boundary(x: Floats, given: Any) -> Floats:
    ends = np.sort(as_vector(given, "Boundary_knots")) if given is not None else x
    if given is None and x.size:
        ends = np.array([x.min(), x.max()])
    if ends.size != 2 or not -np.inf < ends[0] < ends[1] < np.inf:
        raise ValueError("a spline needs two distinct values in 'x', or two finite 'Boundary_knots'")
    return ends


def _inner_knots(x: Floats, ends: Floats, given: Any, df: Any, fewest: int) -> Floats:
    """Those given, or at quantiles of x. The basis has `fewest` columns, and one more for each."""
    if given is not None or df is None:
        knots = np.empty(0) if given is None else as_vector(given, "knots").copy()
        if not np.isfinite(knots).all() or knots.size > _MOST_COLUMNS:
            raise ValueError(f"'knots' must be finite, and at most {_MOST_COLUMNS:,}")
        return knots
    if (count := as_count(df, "df") - fewest) < 0:
        warn(f"'df' was too small; have used {fewest}")
    if count <= 0:
        return np.empty(0)
    if not (inside := x[(x >= ends[0]) & (x <= ends[1])]).size or count > _MOST_COLUMNS:
        raise ValueError(f"'df' must be at most {_MOST_COLUMNS:,}, and needs some 'x' within the boundary")
    knots = np.array(np.quantile(inside, np.linspace(0, 1, count + 2)[1:-1]), np.float64)
    for side, end in zip(("left", "right"), ends, strict=True):
        if (is_tied := knots == end).all():
            raise ValueError(f"all interior knots match {side} boundary knot; give the 'knots'")
        if is_tied.any():
            warn("shoving 'interior' knots matching boundary knots to inside")
            knots[is_tied] += (min(knots[~is_tied] - end, key=abs)) / 8
    return knots


def _b_splines(knots: Floats, ends: Floats, degree: int) -> Any:
    """A function of x, and of the order of a derivative, with a column for each B-spline."""
    from scipy.interpolate import BSpline

    inside = np.sort(knots[(knots > ends[0]) & (knots < ends[1])])
    # A knot that is not inside adds a B-spline that is zero between the ends.
    columns = np.eye(inside.size + degree + 1, knots.size + degree + 1, int((knots <= ends[0]).sum()))
    return BSpline(
        np.concatenate([[ends[0]] * (degree + 1), inside, [ends[1]] * (degree + 1)]), columns, degree
    )


def _basis(kind: str, x: Any, columns: Floats, is_present: Any, *settings: Any) -> Vector:
    degree, knots, ends, intercept = settings
    if not is_present.all():
        known, columns = columns, np.full((is_present.size, columns.shape[1]), NA)
        columns[is_present] = known
    basis = labelled_matrix(columns + 0.0, names_of(x), [str(at + 1) for at in range(columns.shape[1])])
    notes = {"degree": np.int64(degree), "knots": new_vector(knots), "Boundary.knots": new_vector(ends)}
    return set_attributes(basis, notes | {"intercept": intercept, "class": (kind, "basis", "matrix")})


@pure
def bs(
    x: Numbers,
    df: int | None = None,
    knots: Numbers | None = None,
    degree: int = 3,
    intercept: bool = False,
    Boundary_knots: Numbers | None = None,
    warn_outside: bool = True,
) -> Vector:
    """Columns for a polynomial of this `degree` between the `knots`, as in `lm("y ~ bs(x, df = 5)")`.

    With `df` in their place, that many columns come from knots at quantiles of `x`. Beyond `Boundary_knots`,
    by default the range of `x`, the outer polynomials carry on. With `intercept`, each row adds up to 1.

    >>> bs(c(0, 1, 2, 4), knots=2, degree=1)[:, 0]
    [1] 0.0 0.5 1.0 0.0
    """
    if not 1 <= (degree := as_count(degree, "degree")) <= _HIGHEST_DEGREE:
        raise ValueError(f"'degree' must be from 1 to {_HIGHEST_DEGREE}, not {degree}")
    (points, is_present), intercept = _points(x), as_flag(intercept, "intercept")
    ends = _boundary(points, Boundary_knots)
    inner = _inner_knots(points, ends, knots, df, degree + intercept)
    if as_flag(warn_outside, "warn_outside") and (points != points.clip(*ends)).any():
        warn("some 'x' values beyond boundary knots may cause ill-conditioned bases")
    columns = _b_splines(inner, ends, degree)(points)[:, 1 - intercept :]
    return _basis("bs", x, columns, is_present, degree, inner, ends, intercept)


@pure
def ns(
    x: Numbers,
    df: int | None = None,
    knots: Numbers | None = None,
    intercept: bool = False,
    Boundary_knots: Numbers | None = None,
) -> Vector:
    """As `bs`, for a natural spline: one that is cubic between the knots, and straight beyond the boundary.

    >>> ns(c(1, 2, 3))[:, 0]
    [1] 0.0000000 0.4008919 0.8017837
    """
    (points, is_present), intercept = _points(x), as_flag(intercept, "intercept")
    ends = _boundary(points, Boundary_knots)
    inner = _inner_knots(points, ends, knots, df, 1 + intercept)
    splines, nearest, kept = _b_splines(inner, ends, 3), points.clip(*ends), slice(1 - intercept, None)
    columns, beyond = splines(nearest), np.flatnonzero(points != nearest)
    columns[beyond] += (points - nearest)[beyond, None] * splines(nearest[beyond], 1)
    curvatures = splines(ends, 2)[:, kept]
    straight = decompose(curvatures.T).qy(np.eye(curvatures.shape[1]))[:, 2:]  # at right angles to both
    return _basis("ns", x, columns[:, kept] @ straight, is_present, 3, inner, ends, intercept)


def _settings(basis: Vector) -> dict[str, Any]:
    """The arguments that fix the columns, whatever x is."""
    names = ["degree"] * inherits(basis, "bs") + ["knots", "Boundary.knots", "intercept"]
    return {name: attributes_of(basis)[name] for name in names}


@method("predict", "basis")
def _at_new_points(basis: Vector, new: Any = None, newx: Any = None) -> Vector:
    if (x := newx if new is None else new) is None:
        return basis
    settings = {name.replace(".", "_"): value for name, value in _settings(basis).items()}
    return bs(x, **settings) if inherits(basis, "bs") else ns(x, **settings)


@method("makepredictcall", "basis")
def _with_knots(basis: Vector, code: Any) -> Any:
    if function_name(code) not in ("bs", "ns") or not inherits(basis, function_name(code)):
        return code
    given = dict(zip(reversed(code.keywords), reversed(code.arguments), strict=True))
    settings = _settings(basis) | {name: given[name] for name in given.keys() & {"warn.outside"}}
    x = given["x"] if "x" in given else next(given[name] for name in given if not name)
    return Call(code.function, [x, *settings.values()], ["", *settings])
