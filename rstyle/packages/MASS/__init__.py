"""Parts of the R package MASS, by W. N. Venables and B. D. Ripley, and its data sets."""

from rstyle.datasets.store import data_sets_of
from rstyle.packages.MASS.counts import glm_nb, rnegbin
from rstyle.packages.MASS.densities import bandwidth_nrd, kde2d, truehist
from rstyle.packages.MASS.fitting import fitdistr
from rstyle.packages.MASS.matrices import ginv, mvrnorm
from rstyle.packages.MASS.powers import boxcox
from rstyle.packages.MASS.ratios import fractions
from rstyle.packages.MASS.selection import stepAIC
from rstyle.values.keywords import publish_package

__all__ = [
    "bandwidth_nrd", "boxcox", "fitdistr", "fractions", "ginv", "glm_nb", "kde2d", "mvrnorm", "rnegbin",
    "stepAIC", "truehist",
]  # fmt: skip
__getattr__ = data_sets_of("MASS")
publish_package(globals())
