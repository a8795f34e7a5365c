"""R's kinds of value, and the way from Python's to them."""

from rstyle.values.conditions import RWarning
from rstyle.values.visibility import invisible

__all__ = ["RWarning", "invisible"]
