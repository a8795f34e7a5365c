"""Comparing nested fits by their residual deviances, which for `lm` are sums of squares."""

from typing import Any

import numpy as np

from rstyle.distributions.chisq import pchisq
from rstyle.distributions.f import pf
from rstyle.language.writing import source_lines
from rstyle.models.fits import rows_of, terms_of
from rstyle.values.coerce import NA, Floats
from rstyle.values.conditions import warn
from rstyle.values.generics import inherits
from rstyle.values.quoted import Call
from rstyle.values.rlist import RList


def comparable(fits: list[Any], kind: str) -> list[RList]:
    """Those of the fits that have the first one's response. They must be of one class and one size."""
    if not all(inherits(fit, kind) and inherits(fit, "glm") == (kind == "glm") for fit in fits):
        raise TypeError(
            f"anova() compares fits of one kind; all must be made by {kind}(), and options be named"
        )
    responses = [terms_of(fit).expansion.names[0] for fit in fits]
    if others := [name for name in responses if name != responses[0]]:
        warn(f"models with response {others} removed because response differs from model 1")
    fits = [fit for fit, name in zip(fits, responses, strict=True) if name == responses[0]]
    if len(sizes := {rows_of(fit).count for fit in fits}) > 1:
        raise ValueError(f"models were not all fitted to the same size of dataset: {sorted(sizes)} rows")
    return fits


def formula_text(fit: RList) -> str:
    return "\n".join(source_lines(Call("~", terms_of(fit).arguments)))


def models_heading(fits: list[RList]) -> str:
    width = len(str(len(fits)))
    return "\n".join(f"Model {at + 1:{width}}: {formula_text(fit)}" for at, fit in enumerate(fits))


def changes(values: Floats) -> Floats:
    """How much each falls short of the one before."""
    return np.append(NA, values[:-1] - values[1:])


def chi_squared_p(gains: Floats, dfs: Floats) -> Floats:
    """The p-values of scaled changes in deviance. A change in no parameters, or the wrong way, has none."""
    p_values, is_valid = np.full(len(gains), NA), (dfs != 0) & (gains * np.sign(dfs) >= 0)
    p_values[is_valid] = pchisq(np.abs(gains[is_valid]), np.abs(dfs[is_valid]), lower_tail=False)
    return p_values


def f_tests(gains: Floats, dfs: Floats, scale_dfs: Any) -> tuple[Floats, Floats]:
    """As `chi_squared_p`, where the scale is itself an estimate: the F ratios, and their p-values."""
    ratios, p_values = np.full((2, len(gains)), NA)
    is_valid, scale_dfs = (dfs != 0) & (gains * np.sign(dfs) >= 0), np.broadcast_to(scale_dfs, len(gains))
    ratios[is_valid] = gains[is_valid] / dfs[is_valid]
    is_valid &= scale_dfs > 0
    p_values[is_valid] = pf(ratios[is_valid], np.abs(dfs[is_valid]), scale_dfs[is_valid], lower_tail=False)
    return ratios, p_values


def nested_tests(
    test: str, dfs: Floats, deviances: Floats, scale: float, scale_df: float, count: int
) -> dict[str, Floats]:
    """The columns that test each fit against the one before, from their residual dfs and deviances."""
    with np.errstate(all="ignore"):
        gains = changes(deviances) / scale
    if test == "Cp":
        return {"Cp": deviances + 2 * scale * (count - dfs)}
    if test == "F":
        return dict(zip(("F", "Pr(>F)"), f_tests(gains, changes(dfs), scale_df), strict=True))
    return {"Pr(>Chi)": chi_squared_p(gains, changes(dfs))}
