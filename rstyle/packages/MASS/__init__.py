"""Parts of the R package MASS, by W. N. Venables and B. D. Ripley, and its data sets."""

from rstyle.datasets.store import data_sets_of
from rstyle.packages.MASS.matrices import ginv
from rstyle.values.keywords import publish_package

__all__ = ["ginv"]
__getattr__ = data_sets_of("MASS")
publish_package(globals())
