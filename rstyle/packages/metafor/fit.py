"""`rma`: equal-effects, random-effects and mixed-effects models."""

import math
from typing import Any

import numpy as np

from rstyle.distributions.chisq import pchisq
from rstyle.distributions.f import pf
from rstyle.distributions.t import pt, qt
from rstyle.frames.construction import as_frame
from rstyle.language.formulas import Formula, read_formula
from rstyle.matrices.householder import without_dependent
from rstyle.models.parts import model_frame, model_matrix
from rstyle.models.tables import labelled_matrix
from rstyle.packages.metafor.arguments import (
    as_level,
    chosen_studies,
    looked_up,
    measure_of,
    study_labels,
    variances_from,
)
from rstyle.packages.metafor.effects import MEASURES, RAW_DATA, effect_sizes, effects_of
from rstyle.packages.metafor.heterogeneity import Studies, Weighted, estimate_tau2
from rstyle.values.atoms import as_array
from rstyle.values.attributes import classed, dimnames_of
from rstyle.values.coerce import NA, Floats, as_count, as_flag, as_numbers, as_vector
from rstyle.values.conditions import warn
from rstyle.values.frame import new_frame
from rstyle.values.generics import inherits
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.shaping import strings_from
from rstyle.values.traits import traits
from rstyle.values.vector import new_vector

FIXED = {"FE": "Fixed", "EE": "Equal", "CE": "Common"}
_CHOICES: dict[str, tuple[str | int, ...]] = {
    "method": (*FIXED, "DL", "ML", "REML"),
    "test": ("z", "t", "knha", "hksj"),
    "measure": ("GEN", *MEASURES),
}


def critical_value(level: float, df: float) -> float:
    """For z tests, `df` is NA."""
    return float(qt((1 + level) / 2, math.inf if math.isnan(df) else df))


def simplified(values: Floats) -> Any:
    """One number as a scalar, and any others as a Vector."""
    return values[0] if len(values) == 1 else new_vector(values)


def _design(mods: Any, data: Any, count: int, intercept: bool) -> tuple[Floats, list[str]]:
    if isinstance(mods, str) and "~" not in mods:
        mods = looked_up(data, {"mods": mods})["mods"]
    if isinstance(mods, str | Formula):
        formula, table = read_formula(mods), new_frame([], [], RowNames(count)) if data is None else data
        mods = model_matrix(formula, model_frame(formula, table, na_action="na.pass"))
        names = [name.replace("(Intercept)", "intrcpt") for name in dimnames_of(mods)[1] or []]
        X, intercept = np.array(mods, float), False
    elif mods is None:
        X, names = np.empty((count, 0)), []
    else:
        X = np.array(as_numbers(mods := as_array(mods), "mods"), ndmin=1)
        X = X.reshape(len(X), -1)
        numbered = ["mods"] if X.shape[1] == 1 else [f"mods{at + 1}" for at in range(X.shape[1])]
        names = list((mods.ndim == 2 and dimnames_of(mods)[1]) or numbered)
    if len(X) != count:
        raise ValueError(f"'mods' has {len(X)} rows, for {count} studies")
    if as_flag(intercept, "intercept") or not names:
        return np.column_stack([np.ones(count), X]), ["intrcpt", *names]
    return X, names


def _independent(X: Floats) -> list[int]:
    """The columns that are not combinations of earlier ones."""
    kept = without_dependent(np.linalg.qr(X).R, X.shape[1], 1e-7)[1]
    if len(kept) < X.shape[1]:
        warn("Redundant predictors dropped from the model.")
    return kept


def _coefficients(fit: Weighted, names: list[str], test: str, level: float) -> dict[str, Any]:
    """Knapp and Hartung's test scales the covariances by the weighted residuals' mean square."""
    inverse, df = np.linalg.inv(fit.R), NA if test == "z" else np.float64(fit.studies.df)
    scale = fit.misfit / df if test in ("knha", "hksj") else 1.0
    beta, vb = inverse @ fit.effects, scale * inverse @ inverse.T
    se, first = np.sqrt(vb.diagonal()), int(names[0] == "intrcpt" and len(names) > 1)
    tested, margin = len(names) - first, critical_value(level, df) * se
    QM = (fit.effects[first:] ** 2).sum() / scale / (1 if test == "z" else tested)
    column = labelled_matrix(beta[:, None], names, None)
    return {
        "b": column,
        "beta": column.copy(),
        "se": simplified(se),
        "zval": simplified(beta / se),
        "pval": simplified(2 * np.asarray(pt(-abs(beta / se), math.inf if test == "z" else df))),
        "ci.lb": simplified(beta - margin),
        "ci.ub": simplified(beta + margin),
        "vb": labelled_matrix(vb, names, names),
        "QM": QM,
        "QMdf": np.array([tested, df]),
        "QMp": pchisq(QM, tested, lower_tail=False) if test == "z" else pf(QM, tested, df, lower_tail=False),
        "m": np.int64(tested),
        "ddf": df,
    }


def _heterogeneity(studies: Studies, method: str, tau2: float, explains: bool) -> dict[str, Any]:
    """Cochran's Q, Higgins and Thompson's I^2 and H^2, and the share that moderators account for."""
    fixed, df = Weighted(studies, 0), studies.df
    QE, typical = (fixed.misfit, df / fixed.trace()) if df else (0.0, math.inf)
    H2 = QE / df if method in FIXED and df else 1 + tau2 / typical
    R2 = None
    if explains:
        alone = studies._replace(X=studies.X[:, :1])
        if method in FIXED:
            before, after = Weighted(alone, 0).misfit / alone.df, H2
        else:
            before, after = estimate_tau2(alone, method)[0], tau2
        R2 = np.float64(max(0, 100 * (1 - after / before)) if before else 0)
    QEp = pchisq(QE, df, lower_tail=False) if df else 1
    numbers = {"I2": 100 * (1 - 1 / max(H2, 1)), "H2": H2, "vt": typical, "QE": QE, "QEp": QEp}
    return {name: np.float64(value) for name, value in numbers.items()} | {"R2": R2}


def _fit_statistics(fit: Weighted, parameters: int) -> Any:
    columns = []
    for restricted, count in (False, len(fit.w)), (True, fit.studies.df):
        height, enough = fit.log_likelihood(restricted), max(count, parameters + 2)
        saturated = 0 if restricted else -np.log(2 * math.pi * fit.studies.v).sum() / 2
        penalties = 2, math.log(count) if count else -math.inf, 2 * enough / (enough - parameters - 1)
        criteria = [parameters * penalty - 2 * height for penalty in penalties]
        columns.append(new_vector(np.array([height, 2 * (saturated - height), *criteria])))
    return new_frame(columns, ["ML", "REML"], RowNames.of(["ll", "dev", "AIC", "BIC", "AICc"]))


@traits("object", effects=True, in_data=f"yi vi sei {RAW_DATA} slab subset", choices=_CHOICES)
def rma(
    yi: Any = None,
    vi: Any = None,
    sei: Any = None,
    *,
    ai: Any = None,
    bi: Any = None,
    ci: Any = None,
    di: Any = None,
    n1i: Any = None,
    n2i: Any = None,
    m1i: Any = None,
    m2i: Any = None,
    sd1i: Any = None,
    sd2i: Any = None,
    xi: Any = None,
    mi: Any = None,
    ni: Any = None,
    mods: Any = None,
    measure: str = "GEN",
    data: Any = None,
    slab: Any = None,
    subset: Any = None,
    add: float | None = None,
    to: str = "only0",
    drop00: bool = False,
    intercept: bool = True,
    method: str = "REML",
    test: str = "z",
    level: float = 95,
    digits: int = 4,
) -> RList:
    """Pool the estimates `yi`, which have variances `vi` or standard errors `sei`.

    With a `measure`, they are first calculated as in `escalc`. `method` is "EE" or "FE" for one true effect,
    or an estimator of their variance: "DL", "ML" or "REML". `mods` is a formula or a matrix of moderators.
    A string is R code about the columns of `data`.

    >>> coef(rma(c(11, 13, 16), sei=c(1, 1, 2), method="FE"))
     intrcpt
    12.44444
    """
    arguments = locals()
    for name, choices in _CHOICES.items():
        if arguments[name] not in choices:
            known = ", ".join(map(str, choices))
            raise ValueError(f"rstyle's rma does not have the {name} {arguments[name]!r}; it has {known}")
    data = None if data is None else as_frame(data)
    if (isinstance(yi, str) and "~" in yi) or (isinstance(yi, Formula) and len(yi.arguments) > 1):
        both = read_formula(yi)
        yi, mods = (Formula([side], both.scope) for side in both.arguments)
    given = looked_up(
        data, {name: arguments[name] for name in f"vi sei {RAW_DATA} slab".split()} | {"yi": yi}
    )
    yi, vi = given.get("yi"), given.get("vi")
    if inherits(yi, "escalc"):
        data, (yi, vi) = yi, effects_of(yi)
    elif yi is None and measure == "GEN":
        raise TypeError("rma needs the estimates 'yi', or a 'measure' and the data to calculate it from")
    elif yi is None:
        yi, vi, _ = effect_sizes(measure, given, add, to, drop00)
    count = len(y := as_vector(yi, "yi"))
    v, labels = variances_from(vi, given.get("sei"), count), study_labels(given.get("slab"), yi, count)
    X, names = _design(mods, data, count, intercept)

    chosen = chosen_studies(subset, data, count)
    rows = chosen[~np.isnan(y + v + X.sum(1))[chosen]]
    if omitted := len(chosen) - len(rows):
        warn(f"{omitted} {'study' if omitted == 1 else 'studies'} with NAs omitted from model fitting.")
    y, v, X = y[rows], v[rows], X[rows]
    if not len(rows) or not np.isfinite(y + v + X.sum(1)).all() or not v.all():
        raise ValueError("rma needs at least one study, with finite values and positive sampling variances")
    kept = _independent(X)
    studies, names = Studies(y, v, X[:, kept]), [names[at] for at in kept]
    is_plain = names == ["intrcpt"]
    if not studies.df and not (is_plain and test == "z") and not (method in FIXED and test == "z"):
        raise ValueError("there are more parameters to estimate than studies")

    tau2, se_tau2 = (0.0, NA) if method in FIXED else estimate_tau2(studies, method)
    fit, level, parameters = Weighted(studies, tau2), as_level(level), len(kept) + (method not in FIXED)
    with np.errstate(divide="ignore", invalid="ignore"):  # identical estimates leave "knha" no variance
        fields = _coefficients(fit, names, test, level)
    fields |= {"tau2": np.float64(tau2), "se.tau2": np.float64(se_tau2)}
    fields |= _heterogeneity(studies, method, tau2, names[0] == "intrcpt" and not is_plain)
    measure = measure_of(yi) if measure == "GEN" else measure
    fields |= {
        "k": np.int64(len(y)),
        "k.all": np.int64(count),
        "p": np.int64(len(kept)),
        "parms": np.float64(parameters),
        "int.only": np.bool_(is_plain),
        "yi": new_vector(y, None, {"measure": strings_from([measure])}),
        "vi": v,
        "X": labelled_matrix(studies.X, None, names),
        "ids": rows + 1,
        "slab": strings_from([labels[at] for at in rows]) if labels else rows + 1,
        "slab.null": np.bool_(not labels),
        "measure": measure,
        "method": method,
        "test": test,
        "digits": np.float64(as_count(digits, "digits")),
        "level": np.float64(1 - level),
        "fit.stats": _fit_statistics(fit, parameters),
        "data": data,
    }
    return classed(RList(fields.values(), list(fields)), "rma.uni", "rma")
