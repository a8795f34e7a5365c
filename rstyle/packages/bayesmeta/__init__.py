"""Parts of the R package bayesmeta, by Christian Röver: Bayesian random-effects meta-analysis."""

from rstyle.packages.bayesmeta.fit import bayesmeta
from rstyle.packages.bayesmeta.plots import forestplot
from rstyle.packages.bayesmeta.priors import dhalfcauchy, dhalfnormal
from rstyle.values.keywords import publish_package

__all__ = ["bayesmeta", "dhalfcauchy", "dhalfnormal", "forestplot"]
publish_package(globals())
