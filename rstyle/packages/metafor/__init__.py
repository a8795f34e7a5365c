"""Parts of the R package metafor, by Wolfgang Viechtbauer: effect sizes, their models and their plots."""

from rstyle.datasets.store import data_sets_of
from rstyle.packages.metafor import display as _display  # noqa: F401 (it registers methods)
from rstyle.packages.metafor.answers import blup
from rstyle.packages.metafor.effects import escalc
from rstyle.packages.metafor.fit import rma
from rstyle.packages.metafor.forests import addpoly, forest
from rstyle.packages.metafor.funnels import funnel
from rstyle.values.keywords import publish_package

rma_uni = rma

__all__ = ["addpoly", "blup", "escalc", "forest", "funnel", "rma", "rma_uni"]
__getattr__ = data_sets_of("metadat")
publish_package(globals())
