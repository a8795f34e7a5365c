"""The regression splines of R's package splines, by D. M. Bates and W. N. Venables."""

from rstyle.packages.splines.bases import bs, ns
from rstyle.values.keywords import publish_package

__all__ = ["bs", "ns"]
publish_package(globals())
