"""The densities and draws of the R package mvtnorm, by A. Genz, F. Bretz, T. Hothorn and others."""

from rstyle.packages.mvtnorm.densities import dmvnorm, dmvt
from rstyle.packages.mvtnorm.draws import rmvnorm, rmvt
from rstyle.values.keywords import publish_package

__all__ = ["dmvnorm", "dmvt", "rmvnorm", "rmvt"]
publish_package(globals())
