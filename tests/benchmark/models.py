"""Linear and logistic models of ten columns, on 60 rows and on a million."""

import importlib.util

import numpy as np
import pandas

from tests.benchmark.timing import Case
from tests.twins import in_r

FLOORS = {"models, 60 rows": 2, "models, a million rows": 2}
NUMBERS = [f"x{number}" for number in range(1, 8)]
RIGHT = " + ".join([*NUMBERS, "g"])
COLUMNS = ", ".join(f"{name}={name}" for name in [*NUMBERS, "y", "won", "count"])
FRAME = f"d = data_frame({COLUMNS}, g=factor(g)); fit = lm('y ~ {RIGHT}', d)"
WORK = {
    "lm": (f"lm('y ~ {RIGHT}', d)", f"smf.ols('y ~ {RIGHT}', table).fit()"),
    "summary": ("summary(fit)", ""),
    "anova": ("anova(fit)", ""),
    "summary of lm": (f"summary(lm('y ~ {RIGHT}', d))", f"smf.ols('y ~ {RIGHT}', table).fit().pvalues"),
    "anova of lm": (
        f"anova(lm('y ~ {RIGHT}', d))",
        f"sm.stats.anova_lm(smf.ols('y ~ {RIGHT}', table).fit())",
    ),
    "glm, binomial": (
        f"glm('won ~ {RIGHT}', binomial, d)",
        f"smf.glm('won ~ {RIGHT}', table, family=sm.families.Binomial()).fit()",
    ),
    "glm, poisson": (
        f"glm('count ~ {RIGHT}', poisson, d)",
        f"smf.glm('count ~ {RIGHT}', table, family=sm.families.Poisson()).fit()",
    ),
    "predict": ("predict(fit, d, interval='confidence')", ""),
}


def for_statsmodels(data):
    if not importlib.util.find_spec("statsmodels"):
        return {}
    import statsmodels.api as sm
    import statsmodels.formula.api as smf

    return {"sm": sm, "smf": smf, "table": pandas.DataFrame(data).astype({"g": "category"})}


def cases(rng, wanted):
    """The route through statsmodels, where that is installed, stands where other cases have SciPy's."""
    for count, group in zip((60, 10**6), FLOORS, strict=True):
        if not any(wanted(group, name) for name in WORK):
            continue
        data = {name: rng.normal(rng.uniform(-3, 3), rng.uniform(0.5, 2), count) for name in NUMBERS}
        signal = (data["x1"] - data["x1"].mean()) / 2
        data |= {"g": rng.permutation(np.arange(count) % 3.0), "y": signal + rng.normal(size=count)}
        data |= {
            "won": 1.0 * (rng.logistic(size=count) < signal),
            "count": 1.0 * rng.poisson(np.exp(signal / 2)),
        }
        names = for_statsmodels(data)
        for name, (python, other) in WORK.items():
            others = [other] if other and names else []
            yield Case(
                group,
                name,
                python,
                in_r(python, formulas=True),
                others,
                data,
                FRAME,
                in_r(FRAME, formulas=True),
                names,
            )
