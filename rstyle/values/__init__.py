"""R's kinds of value, and the way from Python's to them."""

from rstyle.values import assignment, operators  # noqa: F401 (they register the default methods)
from rstyle.values.conditions import RWarning
from rstyle.values.scalars import NA, NA_character_, NA_integer_, NA_real_
from rstyle.values.vector import Vector
from rstyle.values.visibility import invisible

__all__ = ["NA", "NA_character_", "NA_integer_", "NA_real_", "RWarning", "Vector", "invisible"]
