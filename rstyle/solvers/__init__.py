"""Integration, optimisation and root finding."""

from rstyle.solvers.integrate import integrate
from rstyle.solvers.optimize import optimise, optimize
from rstyle.solvers.uniroot import uniroot

__all__ = ["integrate", "optimise", "optimize", "uniroot"]
