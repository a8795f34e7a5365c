"""How each library answers a list of cases. None stands for a call that the library does not offer."""

import collections
import math
import warnings

import numpy as np
from scipy import stats

from rstyle.engine.tiers import forced

LONG = 5000


def rstyle_scalars(cases):
    with forced("interpreted"):
        return [float(getattr(case.law, case.letter)(case.argument, **case.mode)) for case in cases]


def rstyle_vectors(cases):
    """Compiled, with the cases of each function and mode repeated into one long call."""
    groups, answers = collections.defaultdict(list), {}
    for index, case in enumerate(cases):
        groups[case.letter, *case.mode.items()].append(index)
    for (letter, *mode), indices in groups.items():
        family = cases[indices[0]].law.family
        x = np.resize([cases[i].argument for i in indices], LONG)
        columns = {
            key: np.resize([cases[i].law.parameters[key] for i in indices], LONG) for key in family.ranges
        }
        with forced("compiled"):
            answers |= zip(
                indices, family.function(letter)(x, **columns, **dict(mode)).tolist(), strict=False
            )
    return [answers[index] for index in range(len(cases))]


# Far in a tail, R's noncentral quantiles may never return, so each runs in a child with a time limit.
R_TIME_LIMIT = """
in_time <- function(call) {
  job <- parallel::mcparallel(call)
  result <- parallel::mccollect(job, wait = FALSE, timeout = 2)
  if (!is.null(result)) return(result[[1]])
  tools::pskill(job$pid, tools::SIGKILL)
  parallel::mccollect(job)
  NaN
}
"""


def r_answers(r, cases):
    def call(case):
        # Hexadecimal, because R does not always read a decimal as the nearest float.
        parameters = [f"{key.rstrip('_')}={float(value).hex()}" for key, value in case.law.parameters.items()]
        flags = [f"{key.replace('_', '.')}={str(value).upper()}" for key, value in case.mode.items()]
        text = f"{case.letter}{case.law.family.stem}({', '.join([case.argument.hex(), *parameters, *flags])})"
        return f"in_time({text})" if case.letter == "q" and "ncp" in case.law.parameters else text

    return r.value(R_TIME_LIMIT + "c(" + ",\n".join(map(call, cases)) + ")").tolist()


SCIPY_LAWS = {
    "beta": stats.beta,
    "binom": stats.binom,
    "cauchy": stats.cauchy,
    "chisq": stats.chi2,
    "chisq(ncp)": stats.ncx2,
    "exp": lambda rate: stats.expon(scale=1 / rate),
    "f": stats.f,
    "f(ncp)": stats.ncf,
    "gamma": lambda shape, rate: stats.gamma(shape, scale=1 / rate),
    "gamma(scale)": lambda shape, scale: stats.gamma(shape, scale=scale),
    "geom": lambda prob: stats.geom(prob, loc=-1),
    "hyper": lambda m, n, k: stats.hypergeom(int(m + n), int(m), int(k)),
    "lnorm": lambda meanlog, sdlog: stats.lognorm(sdlog, scale=math.exp(meanlog)),
    "logis": stats.logistic,
    "nbinom": stats.nbinom,
    "nbinom(mu)": lambda size, mu: stats.nbinom(size, size / (size + mu)),
    "norm": stats.norm,
    "pois": stats.poisson,
    "t": stats.t,
    "t(ncp)": stats.nct,
    "unif": lambda low, high: stats.uniform(low, high - low),
    "weibull": lambda shape, scale: stats.weibull_min(shape, scale=scale),
}


def scipy_answers(cases):
    with warnings.catch_warnings(action="ignore"):
        return [scipy_answer(case) for case in cases]


def scipy_answer(case):
    family, in_logs = case.law.family, case.mode.get("log") or case.mode.get("log_p")
    if family.name not in SCIPY_LAWS or (case.letter == "q" and in_logs):
        return None
    if case.letter == "d":
        method = "pmf" if family.discrete else "pdf"
    else:
        method = {"p": ("sf", "cdf"), "q": ("isf", "ppf")}[case.letter][case.mode["lower_tail"]]
    law = SCIPY_LAWS[family.name](*case.law.parameters.values())
    try:
        return float(getattr(law, "log" + method if in_logs else method)(case.argument))
    except OverflowError:
        return math.nan
