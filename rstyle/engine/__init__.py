"""Coercion, recycling, warnings, and the two tiers that run a kernel."""

from rstyle.engine.conditions import RWarning
from rstyle.engine.threads import set_threads

__all__ = ["RWarning", "set_threads"]
