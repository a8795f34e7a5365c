"""The apply family, and other functions of functions."""

from rstyle.iteration.apply_family import apply, lapply, mapply, replicate, sapply, tapply, vapply
from rstyle.iteration.functional import Filter, Map, Reduce, Vectorize, combn, do_call, identity
from rstyle.iteration.searching import Find, Negate, Position
from rstyle.iteration.simplify import simplify2array

__all__ = [
    "Filter",
    "Find",
    "Map",
    "Negate",
    "Position",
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
    "simplify2array",
    "tapply",
    "vapply",
]
