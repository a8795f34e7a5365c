"""Principal components: `prcomp` from the singular values of the data, `princomp` from their covariances."""

from typing import Any

import numpy as np

from rstyle.frames.missing import na_omit
from rstyle.frames.model_frames import Model, build_model
from rstyle.matrices.linear_algebra import eigen, labelled, lapack
from rstyle.models.calls import WrittenCall
from rstyle.models.fits import with_excluded
from rstyle.multivariate.covariances import cov_wt, is_flag, per_column
from rstyle.multivariate.observations import as_observations, unless_default
from rstyle.values.atoms import as_value
from rstyle.values.attributes import attributes_of, classed, dimnames_of, names_of
from rstyle.values.coerce import NA, Floats, as_count, as_flag, as_number
from rstyle.values.frame import DataFrame
from rstyle.values.generics import inherits, method
from rstyle.values.keywords import formula_form
from rstyle.values.rlist import RList
from rstyle.values.shaping import with_dimnames
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector


def _right_vectors(x: Floats) -> tuple[Floats, Floats]:
    """The singular values, and the right vectors as columns."""
    if len(x) >= 2 * x.shape[1]:  # LAPACK would start so too, and then work out left vectors in vain
        x = np.triu(lapack().dgeqrf(x, 64 * x.shape[1])[0][: x.shape[1]])
    _, values, vectors = np.linalg.svd(x, full_matrices=False)
    return values, vectors.T


@traits("list", shows={"x": ""})
def prcomp(
    x: Any,
    retx: bool = True,
    center: Any = True,
    scale_: Any = False,
    tol: float | None = None,
    rank_: int | None = None,
) -> RList:
    """The components' standard deviations `sdev`, their directions `rotation`, and the scores `x`.

    `center` and `scale_` are flags, or a number for each column. At most `rank_` components are kept, and
    only those whose deviation is above `tol` times the first's. `x` may be a formula "~ a + b" with `data`.

    >>> print_(prcomp(cbind(c(-2, 0, 2), c(1, -2, 1))).sdev)
    [1] 2.000000 1.732051
    """
    values, rows, columns = as_observations(x, "x")
    data, count, df = np.array(values, order="F"), values.shape[1], max(len(values) - 1, 1)
    centre: Any = False
    scale: Any = False
    if not is_flag(center) or center:
        means = data.mean(axis=0) if is_flag(center) else per_column(center, "center", count).copy()
        data -= means
        centre = Vector(means, columns)
    if not is_flag(scale_) or scale_:
        sds = np.sqrt(np.einsum("ij,ij->j", data, data) / df)
        if not is_flag(scale_):
            sds = per_column(scale_, "scale_", count).copy()
        elif center is True:
            sds[np.ptp(data, axis=0) == 0] = 0  # rounding in the mean must not pass for spread
        if not sds.all():
            raise ValueError("cannot rescale a constant/zero column to unit variance")
        data /= sds
        scale = Vector(sds, columns)
    singular, vectors = _right_vectors(data)
    kept = singular.size if rank_ is None else min(as_count(rank_, "rank_"), singular.size)
    if not kept:
        raise ValueError("'rank_' must be positive")
    if tol is not None:
        kept = min(kept, int((singular > singular[0] * as_number(tol, "tol")).sum()))
    rotation, names = vectors[:, :kept], [f"PC{j + 1}" for j in range(kept)]
    parts = [singular / np.sqrt(df), with_dimnames(rotation, [columns, names]), centre, scale]
    result = RList(parts, ["sdev", "rotation", "center", "scale"])
    if as_flag(retx, "retx"):
        result["x"] = with_dimnames(data @ rotation, [rows, names])
    return classed(result, "prcomp")


@traits("list", shows={"x": "", "covmat": ""})
def princomp(
    x: Any = None,
    cor: bool = False,
    scores: bool = True,
    covmat: Any = None,
    subset: Any = None,
    fix_sign: bool = True,
) -> RList:
    """Principal components of the covariances, with divisor n, or with `cor` of the correlations.

    `covmat` is a matrix, or a list as from `cov_wt`, to use instead. `fix_sign` makes the first loading of
    each component non-negative. `x` may be a formula "~ a + b" with `data`.

    >>> print_(princomp(covmat=diag(c(4, 9))).sdev)
    Comp.1 Comp.2
         3      2
    """
    call = WrittenCall(
        "princomp", x=x, cor=unless_default(cor, False), scores=unless_default(scores, True),
        covmat=covmat, subset=subset, fix_sign=unless_default(fix_sign, True),
    )  # fmt: skip
    if x is None and covmat is None:
        raise TypeError("princomp() needs 'x' or 'covmat'")
    data = None if x is None else as_observations(x if subset is None else as_value(x)[subset, :], "x")
    if data and covmat is None:
        if len(data.values) < data.values.shape[1]:
            raise ValueError("'princomp' can only be used with more units than variables")
        covmat = cov_wt(labelled(data.values, None, data.columns), method="ML")
    is_list = isinstance(covmat, RList) and not isinstance(covmat, DataFrame)
    cov, _, columns = as_observations(covmat["cov"] if is_list else covmat, "covmat")
    sds = np.sqrt(cov.diagonal().clip(0)) if as_flag(cor, "cor") else np.ones(len(cov))
    if not sds.all():
        raise ValueError("cannot use 'cor = TRUE' with a constant variable")
    variances, vectors = map(np.asarray, eigen(cov / np.outer(sds, sds), symmetric=True))
    if variances[-1] < -9 * len(cov) * np.finfo(float).eps * variances[0]:
        raise ValueError("covariance matrix is not non-negative definite")
    if as_flag(fix_sign, "fix_sign"):
        vectors = vectors * np.where(vectors[0] < 0, -1, 1)
    names = [f"Comp.{j + 1}" for j in range(len(cov))]
    centre = covmat["center"] if is_list else Vector(np.full(len(cov), NA))
    fields = {
        "sdev": Vector(np.sqrt(variances.clip(0)), names),
        "loadings": classed(with_dimnames(vectors, [columns, names]), "loadings"),
        "center": centre,
        "scale": Vector(sds, columns),
        "n.obs": covmat["n.obs"] if is_list else NA,
        "scores": None,
        "call": call,
    }
    if data and is_list and as_flag(scores, "scores"):
        standard = (data.values - np.asarray(centre)) / sds
        fields["scores"] = with_dimnames(standard @ vectors, [data.rows, names])
    return classed(RList(fields.values(), list(fields)), "princomp")


def _variables(formula: Any, data: Any, subset: Any, na_action: Any) -> tuple[Vector, Model]:
    """The formula's columns, and the model frame that they are from."""
    model = build_model(formula, data, subset, na_action)
    model.require("'~ a + b'", response=False)
    if any(len(term) > 1 for term in model.expansion.terms):
        raise ValueError("the formula may only add and remove variables; write a product in I()")
    kept = [model.names[at] for (at,) in model.expansion.terms]
    values, _, columns = as_observations(model.frame[kept], "data", finite=False)
    return with_dimnames(values, [model.frame._rows.texts(), columns]), model


def _with_formula(function: Any) -> None:
    @formula_form(function, "x")
    def form(
        formula: Any, data: Any = None, subset: Any = None, na_action: Any = na_omit, **options: Any
    ) -> Any:
        variables, model = _variables(formula, data, subset, na_action)
        omitted = attributes_of(model.frame).get("na.action")
        fit = function(variables, **options)
        written = {"data": data, "subset": subset, "na_action": unless_default(na_action, na_omit)}
        fit["call"] = WrittenCall(function.__name__, formula=formula, **written, **options).value()
        fit["call"].values["formula"] = model.terms  # which keeps what new data need, such as a mean
        if omitted is not None:
            fit["na.action"] = omitted
        if inherits(omitted, "exclude") and (scores := directions_and_scores(fit)[1]) is not None:
            padded = with_excluded(
                np.asarray(scores), dimnames_of(scores)[0], dimnames_of(scores)[1], omitted
            )
            fit["x" if function is prcomp else "scores"] = padded
        return fit


_with_formula(prcomp)
_with_formula(princomp)


def directions_and_scores(fit: RList) -> tuple[Any, Any]:
    """The two kinds of fit name these differently. The scores are None if they were not kept."""
    if inherits(fit, "princomp"):
        return fit["loadings"], fit["scores"]
    return fit["rotation"], fit["x"] if "x" in (names_of(fit) or ()) else None


@method("predict", "prcomp", "princomp")
def _scores(fit: RList, newdata: Any = None) -> Any:
    directions, scores = directions_and_scores(fit)
    if newdata is None:
        if scores is None:
            raise ValueError("the scores were not kept, so 'newdata' must be given")
        return scores.copy()
    if np.ndim(newdata := as_value(newdata, "newdata")) != 2:
        raise ValueError("'newdata' must be a matrix or a data frame")
    variables, names = dimnames_of(directions)
    if "call" in (names_of(fit) or ()) and "formula" in (made := fit["call"].values):
        newdata = _variables(made["formula"], newdata, None, None)[0]
    if variables:
        given = newdata._names if isinstance(newdata, DataFrame) else dimnames_of(newdata)[1] or []
        if absent := [name for name in variables if name not in given]:
            raise ValueError(f"'newdata' lacks the columns {absent[:20]}")
        newdata = newdata[variables] if isinstance(newdata, DataFrame) else newdata[:, variables]
    values, rows, _ = as_observations(newdata, "newdata", finite=False)
    if values.shape[1] != len(directions):
        raise ValueError(f"'newdata' must have {len(directions)} columns")
    standard = (values - np.asarray(fit["center"])) / (
        1 if is_flag(fit["scale"]) else np.asarray(fit["scale"])
    )
    return with_dimnames(standard @ np.asarray(directions), [rows, names])


@pure
def loadings(x: RList) -> Any:
    """The directions of the components of a `princomp`. They print without their small entries.

    >>> print_(loadings(princomp(covmat=diag(c(4, 9))))[1, 0])
    [1] 1
    """
    return x["loadings"] if "loadings" in (names_of(x) or ()) else None
