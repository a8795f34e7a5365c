"""R's packages: which of them rstyle has something of, and where. Nothing is ever installed."""

import importlib
import re
import sys
from typing import Any, NamedTuple

from rstyle.values.atoms import strings_of
from rstyle.values.coerce import as_flag
from rstyle.values.conditions import warn
from rstyle.values.traits import procedure, traits
from rstyle.values.visibility import invisible


class Package(NamedTuple):
    module: str = ""
    """Where its functions and data sets are, unless all that rstyle has of it is at the top level."""
    attaches: tuple[str, ...] = ()
    """The packages that R attaches before it, in that order."""
    owns: str = ""
    """If it shares the module, a pattern for the start of its own functions' names."""


_AT_TOP_LEVEL = (
    "base stats graphics grDevices utils methods datasets tools cubature gsl HDInterval knitr modeest"
)
PACKAGES = {
    **dict.fromkeys(_AT_TOP_LEVEL.split(), Package()),
    "boot": Package("rstyle.packages.boot"),
    "coda": Package("rstyle.packages.coda"),
    "future": Package("rstyle.parallel", owns="plan|sequential|multi|available|nbr"),
    "future.apply": Package("rstyle.parallel", ("future",), owns="future_"),
    "parallel": Package("rstyle.parallel", owns="mc|par|cluster|make|stop|detect|next"),
    "MASS": Package("rstyle.packages.MASS"),
    "MCMCpack": Package("rstyle.packages.MCMCpack", ("coda", "MASS")),
    "mvtnorm": Package("rstyle.packages.mvtnorm"),
    "splines": Package("rstyle.packages.splines"),
    "metadat": Package("rstyle.packages.metadat"),
    "metafor": Package("rstyle.packages.metafor", ("metadat",)),
    "bayesmeta": Package("rstyle.packages.bayesmeta", ("metafor",)),
}
_IN_PYTHON = {
    "plotnine, or base graphics": "ggplot2",
    "CmdStanPy or PyMC": "rstan cmdstanr",
    "PyMC": "rjags R2jags runjags R2WinBUGS R2OpenBUGS nimble",
    "Bambi": "brms rstanarm",
    "statsmodels' mixedlm, or Bambi": "lme4 nlme lmerTest",
    "ArviZ": "bayesplot loo posterior",
    "pandas or polars": "tidyverse dplyr tidyr tibble readr data.table",
    "future_lapply, as in future.apply": "foreach doParallel doRNG doFuture furrr snow snowfall pbapply",
    "timeit": "microbenchmark rbenchmark bench",
    "mpmath": "Rmpfr",
}


def unknown_package(name: str) -> str:
    known = ", ".join(sorted(PACKAGES, key=str.lower))
    advice = [f"in Python, use {other}" for other, names in _IN_PYTHON.items() if name in names.split()]
    advice.append(f"do without it, or use one of {known}")
    return f"rstyle has nothing from the package {name[:60]!r}; {advice[0]}"


def attached_by(name: str) -> list[str]:
    """The package and those that it brings, in the order in which R then searches them."""
    found: list[str] = []
    for needed in PACKAGES[name].attaches:
        found[:0] = [each for each in attached_by(needed) if each not in found]
    return [name, *found]


def functions_of(name: str) -> dict[str, Any]:
    """What the package has in a module of its own, which this imports."""
    if not PACKAGES[name].module:
        return {}
    module = importlib.import_module(PACKAGES[name].module)
    return {each: getattr(module, each) for each in module.__all__ if re.match(PACKAGES[name].owns, each)}


def _load(name: str) -> None:
    for each in reversed(attached_by(name)):
        functions_of(each)


def _name(package: Any) -> str:
    names = strings_of(package)
    if len(names) != 1 or not names[0]:
        raise ValueError("'package' must be one name")
    return names[0]


@procedure
def library(
    package: str, *, character_only: bool = False, warn_conflicts: bool = True, quietly: bool = False
) -> None:
    """Raise an error unless rstyle has functions of this package.

    Formulas and evaluated code then see them; Python code imports them from `rstyle.packages`.
    The name is always a string, and no package conflicts or announces itself, so the flags change nothing.

    >>> library("stats")
    """
    if (name := _name(package)) not in PACKAGES:
        raise ValueError(unknown_package(name))
    _load(name)


@traits("number", of="logical", complete=True, effects=True, visible=False)
def require(
    package: str, *, quietly: bool = False, warn_conflicts: bool = True, character_only: bool = False
) -> bool:
    """Like `library`, but gives True or False, with a warning unless `quietly`.

    >>> if not require("MASS"): install_packages("MASS")
    """
    found = requireNamespace(package, quietly=True)
    if found:
        _load(_name(package))
    elif not as_flag(quietly, "quietly"):
        warn(unknown_package(_name(package)))
    return invisible(found)  # type: ignore[no-any-return]


@traits(effects=True)
def requireNamespace(package: str, *, quietly: bool = False) -> bool:
    """Whether rstyle has functions of this package. If not, a message says so unless `quietly`.

    >>> print_(requireNamespace("ggplot2", quietly=True))
    [1] FALSE
    """
    found = (name := _name(package)) in PACKAGES
    if not found and not as_flag(quietly, "quietly"):
        print(unknown_package(name), file=sys.stderr)
    return found


@procedure
def install_packages(
    pkgs: Any,
    lib: Any = None,
    repos: Any = None,
    *,
    dependencies: Any = None,
    type: Any = None,
    quiet: bool = False,
) -> None:
    """Say that there is nothing to install, unless `quiet`. Nothing is fetched, from `repos` or elsewhere.

    >>> install_packages("MASS", quiet=True)
    """
    for name in [] if as_flag(quiet, "quiet") else map(_name, strings_of(pkgs)):
        reason = f"what rstyle has of {name} is built in" if name in PACKAGES else unknown_package(name)
        print(f"nothing to install: {reason}", file=sys.stderr)
