"""A data set of the R package metadat, which metafor attaches: the BCG vaccine trials, `dat_bcg`."""

from rstyle.datasets.store import data_sets_of

__all__: list[str] = []
__getattr__ = data_sets_of("metadat")
