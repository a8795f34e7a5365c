"""metafor's print-outs, in which `digits` counts decimals."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from rstyle.distributions.norm import pnorm, qnorm
from rstyle.models.tables import legend_text, shows_stars, stars_of
from rstyle.packages.metafor.answers import coefficient_table, decimals_of, fit_statistics, listed_columns
from rstyle.packages.metafor.effects import effect_names, effects_of
from rstyle.packages.metafor.fit import FIXED
from rstyle.printing.layouts import console_text, default_text
from rstyle.printing.words import words_of
from rstyle.values.attributes import attributes_of, dimnames_of, names_of, set_attributes
from rstyle.values.coerce import as_count
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.generics import inherits, method
from rstyle.values.rlist import RList
from rstyle.values.shaping import strings_from, with_dimnames
from rstyle.values.vector import new_vector

_SUMMARY_COLUMNS = ("sei", "zi", "pval", "ci.lb", "ci.ub")


def _fixed(values: Any, digits: int) -> list[str]:
    return ["NA" if math.isnan(x) else f"{x:.{digits}f}" for x in np.ravel(values).tolist()]


def _p_values(values: Any, digits: int) -> list[str]:
    smallest = f"<.{1:0{digits}}"
    pairs = zip(np.ravel(values), _fixed(values, digits), strict=True)
    return [smallest if p < 10.0**-digits else text for p, text in pairs]


def _spaced(text: str, skipped: int = 0) -> str:
    """Each line of metafor's tables ends in a space."""
    return "\n".join(f"{line[skipped:]} " for line in text.split("\n"))


def _table(columns: Mapping[str, list[str]], rows: Sequence[str], gap: int = 1) -> str:
    texts = new_vector(np.array(list(columns.values()), object).T, "character")
    return default_text(
        with_dimnames(texts, [list(rows), list(columns)]), quote=False, right=True, print_gap=gap
    )


@method("print", "escalc")
def _effects_text(x: DataFrame, digits: int | None = None, **options: Any) -> str:
    decimals = as_count(attributes_of(x).get("digits", 4) if digits is None else digits, "digits")
    rounded = [*effect_names(x), *(_SUMMARY_COLUMNS if inherits(x, "summary.escalc") else ())]
    columns = [
        strings_from((_p_values if name == "pval" else _fixed)(column, decimals))
        if name in rounded
        else column
        for name, column in zip(x._names, x._values, strict=True)
    ]
    return f"\n{_spaced(console_text(new_frame(columns, x._names, x._rows), **options))}\n"


@method("summary", "escalc")
def _effects_summary(x: DataFrame, digits: int | None = None, **_: Any) -> DataFrame:
    """With each study's standard error, test and 95% interval."""
    y, v = map(np.asarray, effects_of(x))
    se = np.sqrt(v)
    added = [se, y / se, 2 * np.asarray(pnorm(-abs(y / se))), y - qnorm(0.975) * se, y + qnorm(0.975) * se]
    columns = [*(column.copy() for column in x._values), *map(new_vector, added)]
    merged = dict(zip([*x._names, *_SUMMARY_COLUMNS], columns, strict=True))
    notes = {name: attributes_of(x).get(name) for name in ("digits", "yi.names", "vi.names")}
    notes |= {"class": ("summary.escalc", "escalc", "data.frame")} | (
        {} if digits is None else {"digits": digits}
    )
    return set_attributes(new_frame(list(merged.values()), list(merged), x._rows), notes)


def model_name(fit: RList) -> str:
    if fit["int.only"]:
        return f"{FIXED.get(fit.method, 'Random')}-Effects Model"
    return "Fixed-Effects with Moderators Model" if fit.method in FIXED else "Mixed-Effects Model"


def _heterogeneity_text(fit: RList, digits: int) -> str:
    kind, whole = ("total", "total") if fit["int.only"] else ("residual", "unaccounted")
    lines = {}
    if fit.method not in FIXED:
        tau2, tau = _fixed([fit.tau2, math.sqrt(fit.tau2)], digits if fit.tau2 else 0)
        error = "" if math.isnan(fit["se.tau2"]) else f" (SE = {fit['se.tau2']:.{digits}f})"
        lines[f"tau^2 (estimated amount of {kind} heterogeneity):"] = tau2 + error
        lines["tau (square root of estimated tau^2 value):"] = tau
    lines[f"I^2 ({kind} heterogeneity / {whole} variability):"] = f"{fit.I2:.2f}%"
    lines[f"H^2 ({whole} variability / sampling variability):"] = f"{fit.H2:.2f}"
    if fit.R2 is not None:
        lines["R^2 (amount of heterogeneity accounted for):"] = f"{fit.R2:.2f}%"
    return "\n".join(label.ljust(49 if fit["int.only"] else 56) + value for label, value in lines.items())


def _tests(fit: RList, digits: int) -> list[str]:
    def outcome(name: str) -> str:
        p = _p_values(fit[f"{name}p"], digits)[0]
        return f"= {fit[name]:.{digits}f}, p-val " + (f"< {p[1:]}" if p[0] == "<" else f"= {p}")

    df = fit.k - fit.p
    if fit["int.only"]:
        return [f"Test for Heterogeneity:\nQ(df = {df}) {outcome('QE')}"]
    tested = f"coefficient {fit.p}" if fit.m == 1 else f"coefficients {fit.p - fit.m + 1}:{fit.p}"
    statistic = f"QM(df = {fit.m})" if fit.test == "z" else f"F(df1 = {fit.m}, df2 = {df})"
    return [
        f"Test for Residual Heterogeneity:\nQE(df = {df}) {outcome('QE')}",
        f"Test of Moderators ({tested}):\n{statistic} {outcome('QM')}",
    ]


@method("print", "rma")
def _fit_text(fit: RList, digits: int | None = None, signif_stars: Any = None) -> str:
    digits, table, is_starred = decimals_of(fit, digits), coefficient_table(fit), shows_stars(signif_stars)
    estimator = "" if fit.method in FIXED else f"; tau^2 estimator: {fit.method}"
    paragraphs = [f"{model_name(fit)} (k = {fit.k}{estimator})"]
    if inherits(fit, "summary.rma"):
        rows = ["logLik", "deviance", "AIC", "BIC", "AICc"], _fixed(fit_statistics(fit), digits)
        width = max(map(len, rows[0] + rows[1]))
        paragraphs.append(_spaced("\n".join("".join(f"{x:>{width}}  " for x in row) for row in rows)))
    columns = {name: _fixed(table[name], 0 if name == "df" else digits) for name in table._names}
    columns["pval"] = _p_values(fit.pval, digits)
    if is_starred:
        columns[""] = [stars.strip() or " " for stars in stars_of(np.asarray(table["pval"]))]
    results = _table(columns, [""] if fit["int.only"] else table._rows.texts(), gap=2)
    paragraphs += [_heterogeneity_text(fit, digits), *_tests(fit, digits), "Model Results:"]
    paragraphs += [_spaced(results, 2 if fit["int.only"] else 0), *[legend_text()] * is_starred]
    return "\n" + "\n\n".join(paragraphs) + "\n"


@method("print", "list.rma")
def _predictions_text(x: RList, digits: int | None = None) -> str:
    columns = {name: _fixed(x[name], decimals_of(x, digits)) for name in listed_columns(x)._names}
    return f"\n{_spaced(_table(columns, words_of(x.slab)))}\n"


@method("print", "confint.rma")
def _intervals_text(x: RList, digits: int | None = None) -> str:
    paragraphs, parts = [], names_of(x) or []
    is_empty = "random" in parts and x["ci.null"]
    for part in (part for part in ("fixed", "random") if part in parts):
        rows, names = dimnames_of(x[part])
        columns = {}
        for name, values in zip(names or [], np.asarray(x[part]).T, strict=True):
            sign = "<" if is_empty and part == "random" and name != "estimate" else ""
            columns[name] = [sign + text for text in _fixed(values, decimals_of(x, digits))]
        paragraphs.append(_spaced(_table(columns, rows or [])))
    return "\n" + "\n\n".join(paragraphs) + "\n"
