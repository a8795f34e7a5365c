"""Factor analysis by maximum likelihood (Lawley and Maxwell 1971)."""

from typing import Any

import numpy as np

from rstyle.distributions.chisq import pchisq
from rstyle.maths.rounding import round as round_to
from rstyle.models.calls import WrittenCall, call_lines
from rstyle.multivariate.observations import as_observations, unless_default
from rstyle.multivariate.rotations import promax_turn, varimax_turn
from rstyle.printing.layouts import console_text
from rstyle.values.attributes import classed, dimnames_of, names_of
from rstyle.values.coerce import NA, Floats, as_choice, as_count, as_number
from rstyle.values.frame import DataFrame
from rstyle.values.generics import method
from rstyle.values.number_text import format_number
from rstyle.values.rlist import RList
from rstyle.values.shaping import with_dimnames
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

_LEAST_UNIQUENESS = 0.005
_TURNS: dict[str, Any] = {"varimax": varimax_turn, "promax": promax_turn, "none": None}


def _best_loadings(uniquenesses: Floats, correlations: Floats, factors: int) -> tuple[Floats, float]:
    """The likeliest loadings for these uniquenesses, and the discrepancy that remains."""
    sds = np.sqrt(uniquenesses)
    values, vectors = np.linalg.eigh(correlations / np.outer(sds, sds))
    values, vectors = values[::-1], vectors[:, ::-1]
    left = np.append(values[:factors].clip(max=1), values[factors:])
    loadings = sds[:, None] * vectors[:, :factors] * np.sqrt((values[:factors] - 1).clip(0))
    return loadings, float((left - np.log(left) - 1).sum())


def _uniquenesses(correlations: Floats, factors: int) -> Floats:
    from scipy.optimize import minimize

    def discrepancy(logs: Floats) -> tuple[float, Floats]:
        loadings, value = _best_loadings(shares := np.exp(logs), correlations, factors)
        return value, ((loadings**2).sum(1) + shares - 1) / shares

    count = len(correlations)
    options: Any = {"ftol": 1e-15, "gtol": 1e-9}
    start = (1 - factors / 2 / count) / np.linalg.inv(correlations).diagonal()  # Jöreskog's
    bounds = [(np.log(_LEAST_UNIQUENESS), 0)] * count
    found = minimize(discrepancy, np.log(start), jac=True, method="L-BFGS-B", bounds=bounds, options=options)
    if found.status == 1:
        raise ValueError("the likelihood's maximum was not found; try fewer factors")
    return np.where(found.x <= bounds[0][0], _LEAST_UNIQUENESS, np.exp(found.x))


def _arranging(loadings: Floats) -> Floats:
    """The matrix that puts the largest factor first, and makes each one's loadings sum to more than 0."""
    signs = np.diag(np.where(loadings.sum(0) < 0, -1.0, 1.0))
    return signs[:, np.argsort(-(loadings**2).sum(0), kind="stable")]


@traits(shows={"x": "", "factors": "", "covmat": "", "n_obs": ""})
def factanal(
    x: Any = None,
    factors: int | None = None,
    *,
    covmat: Any = None,
    n_obs: float | None = None,
    scores: str = "none",
    rotation: str = "varimax",
) -> RList:
    """Explain the correlations of the columns of `x`, or those in `covmat`, by a few common factors.

    `rotation` may also be "promax" or "none", and `scores` "regression" or "Bartlett".

    >>> from rstyle.datasets import attitude
    >>> print_(round(unname(factanal(attitude, 1).uniquenesses[:3]), 3))
    [1] 0.273 0.186 0.649
    """
    call = WrittenCall(
        "factanal", x=x, factors=factors, covmat=covmat, n_obs=n_obs,
        scores=unless_default(scores, "none"), rotation=unless_default(rotation, "varimax"),
    )  # fmt: skip
    scores, factors = (
        as_choice(scores, "scores", ("none", "regression", "Bartlett")),
        as_count(factors, "factors"),
    )
    turn_of = _TURNS[as_choice(rotation, "rotation", list(_TURNS))]
    if (x is None) == (covmat is None) or (x is None and scores != "none"):
        raise TypeError("factanal() needs either 'x' or 'covmat', and 'x' for any scores")
    if isinstance(covmat, RList) and not isinstance(covmat, DataFrame):
        covmat, n_obs = covmat["cov"], covmat["n.obs"]
    values, rows, names = as_observations(*((covmat, "covmat") if x is None else (x, "x")))
    covariances = values if x is None else np.atleast_2d(np.cov(values.T))
    cases = len(values) if x is not None else NA if n_obs is None else as_number(n_obs, "n_obs")
    count, sds = covariances.shape[1], np.sqrt(covariances.diagonal().clip(0))
    if not 0 < factors < count or (dof := ((count - factors) ** 2 - count - factors) / 2) < 0:
        raise ValueError(f"{factors} factors are too many or too few for {count} variables")
    if (
        len(covariances) != count
        or not sds.all()
        or np.linalg.eigvalsh(correlations := covariances / np.outer(sds, sds))[0] < 1e-12
    ):
        raise ValueError(
            "the covariances must be a square matrix, in which no variable depends on the others"
        )

    uniquenesses = _uniquenesses(correlations, factors)
    loadings, discrepancy = _best_loadings(uniquenesses, correlations, factors)
    loadings = loadings @ _arranging(loadings)
    labels, factor_correlations = [f"Factor{at + 1}" for at in range(factors)], np.eye(factors)
    extras: dict[str, Any] = {}
    if turn_of and factors > 1:
        extras["rotmat"] = turn = turn_of(loadings)
        turn = turn @ _arranging(loadings @ turn)
        loadings, factor_correlations = loadings @ turn, np.linalg.inv(turn.T @ turn)
    if scores != "none":
        if scores == "regression":
            weights = np.linalg.solve(correlations, loadings @ factor_correlations)
        else:
            weights = (scaled := loadings / uniquenesses[:, None]) @ np.linalg.inv(loadings.T @ scaled)
        extras["scores"] = with_dimnames((values - values.mean(0)) / sds @ weights, [rows, labels])
    if dof and not np.isnan(cases):
        statistic = (cases - 1 - (2 * count + 5) / 6 - 2 * factors / 3) * discrepancy  # Bartlett's correction
        tested = {"STATISTIC": statistic, "PVAL": pchisq(statistic, dof, lower_tail=False)}
        extras |= {name: Vector([value], ["objective"]) for name, value in tested.items()}
    fields = {
        "converged": True,
        "loadings": classed(with_dimnames(loadings, [names, labels]), "loadings"),
        "uniquenesses": Vector(uniquenesses, names),
        "correlation": with_dimnames(correlations, [names, names]),
        "criteria": Vector([discrepancy], ["objective"]),
        "factors": np.float64(factors),
        "dof": np.float64(dof),
        "method": "mle",
        **extras,
        "n.obs": cases,
        "call": call,
    }
    return classed(RList(fields.values(), list(fields)), "factanal")


@method("print", "factanal")
def _factors_text(x: RList, digits: int | None = None, **options: Any) -> str:
    digits, fields, factors = 3 if digits is None else digits, names_of(x) or [], int(x["factors"])
    parts = [
        f"{call_lines(x['call'])}\n\nUniquenesses:\n{console_text(round_to(x['uniquenesses'], digits))}",
        console_text(x["loadings"], digits, **options),
    ]
    if "rotmat" in fields and not np.allclose((turn := np.asarray(x["rotmat"])).T @ turn, np.eye(factors)):
        loadings, labels = np.asarray(x["loadings"]), dimnames_of(x["loadings"])[1]
        unturned = _best_loadings(np.asarray(x["uniquenesses"]), np.asarray(x["correlation"]), factors)[0]
        back = np.linalg.lstsq(loadings, unturned)[0]
        parts.append(
            f"\nFactor Correlations:\n{console_text(with_dimnames(back @ back.T, [labels, labels]), digits)}"
        )
    if "STATISTIC" in fields:
        dof, subject = int(x["dof"]), "factors are" if factors > 1 else "factor is"
        return "\n".join(parts) + (
            f"\n\nTest of the hypothesis that {factors} {subject} sufficient."
            f"\nThe chi square statistic is {format_number(round(x['STATISTIC'][0], 2))} on {dof} "
            f"degree{'s' * (dof > 1)} of freedom.\nThe p-value is {format_number(x['PVAL'][0], 3)} "
        )
    fit = format_number(round(x["criteria"][0], 4))
    return (
        "\n".join(parts)
        + f"\n\nThe degrees of freedom for the model is {x['dof']:.0f} and the fit was {fit} "
    )
