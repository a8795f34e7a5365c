"""The apply family, and other functions of functions."""

from rstyle.iteration.apply_family import apply, lapply, mapply, replicate, sapply, tapply, vapply
from rstyle.iteration.functional import Filter, Map, Reduce, Vectorize, combn, do_call, identity

__all__ = [
    "Filter",
    "Map",
    "Reduce",
    "Vectorize",
    "apply",
    "combn",
    "do_call",
    "identity",
    "lapply",
    "mapply",
    "replicate",
    "sapply",
    "tapply",
    "vapply",
]
