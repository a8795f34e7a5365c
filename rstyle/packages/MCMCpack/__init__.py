"""The distributions of the R package MCMCpack, by A. D. Martin, K. M. Quinn and J. H. Park."""

from rstyle.packages.MCMCpack.dirichlet import ddirichlet, rdirichlet
from rstyle.packages.MCMCpack.inverse_gamma import dinvgamma, rinvgamma
from rstyle.packages.MCMCpack.wishart import diwish, dwish, riwish, rwish
from rstyle.values.keywords import publish_package

__all__ = ["ddirichlet", "dinvgamma", "diwish", "dwish", "rdirichlet", "rinvgamma", "riwish", "rwish"]
publish_package(globals())
