"""Parts of the R package coda, by M. Plummer, N. Best, K. Cowles and K. Vines: the output of Markov chains.

`as_mcmc` and `HPDinterval` are at rstyle's top level.
"""

from rstyle.packages.coda import methods as _methods  # noqa: F401 (it registers methods)
from rstyle.packages.coda.chains import (
    as_mcmc_list,
    draws_by_name,
    is_mcmc,
    is_mcmc_list,
    mcmc,
    mcmc_list,
    mcpar,
    nchain,
    niter,
    nvar,
    set_varnames,
    thin,
    varnames,
)
from rstyle.packages.coda.convergence import gelman_diag, geweke_diag
from rstyle.packages.coda.mixing import (
    autocorr,
    autocorr_diag,
    batchSE,
    crosscorr,
    effectiveSize,
    rejectionRate,
    spectrum0_ar,
)
from rstyle.packages.coda.plots import autocorr_plot, densplot, gelman_plot, traceplot
from rstyle.packages.coda.run_length import heidel_diag, raftery_diag
from rstyle.values.keywords import publish_package

__all__ = [
    "as_mcmc_list", "autocorr", "autocorr_diag", "autocorr_plot", "batchSE", "crosscorr", "densplot",
    "draws_by_name", "effectiveSize", "gelman_diag", "gelman_plot", "geweke_diag", "heidel_diag", "is_mcmc",
    "is_mcmc_list", "mcmc", "mcmc_list", "mcpar", "nchain", "niter", "nvar", "raftery_diag", "rejectionRate",
    "set_varnames", "spectrum0_ar", "thin", "traceplot", "varnames",
]  # fmt: skip
publish_package(globals())
