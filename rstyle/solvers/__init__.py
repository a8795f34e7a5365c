"""Integration, optimisation and root finding."""

from rstyle.solvers.cubature import adaptIntegrate
from rstyle.solvers.hypergeometric import hyperg_2F1
from rstyle.solvers.integrate import integrate
from rstyle.solvers.nlm import nlm
from rstyle.solvers.optim import optim, optimHess
from rstyle.solvers.optimize import optimise, optimize
from rstyle.solvers.uniroot import uniroot

__all__ = [
    "adaptIntegrate",
    "hyperg_2F1",
    "integrate",
    "nlm",
    "optim",
    "optimHess",
    "optimise",
    "optimize",
    "uniroot",
]
