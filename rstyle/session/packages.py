"""R's packages. What rstyle has of them is always there, so nothing is loaded or installed."""

import sys
from typing import Any

from rstyle.values.atoms import strings_of
from rstyle.values.coerce import as_flag
from rstyle.values.conditions import warn
from rstyle.values.traits import procedure, traits
from rstyle.values.visibility import invisible

PACKAGES = {
    "base", "stats", "graphics", "grDevices", "utils", "methods", "datasets", "tools",
    "coda", "cubature", "gsl", "HDInterval", "knitr", "MASS", "modeest",
}  # fmt: skip


def unknown_package(name: str) -> str:
    known = ", ".join(sorted(PACKAGES, key=str.lower))
    return f"rstyle has nothing from the package {name[:60]!r}; do without it, or use one of {known}"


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

    The name is always a string, and no package conflicts or announces itself, so the flags change nothing.

    >>> library("stats")
    """
    if (name := _name(package)) not in PACKAGES:
        raise ValueError(unknown_package(name))


@traits("number", of="logical", complete=True, effects=True, visible=False)
def require(
    package: str, *, quietly: bool = False, warn_conflicts: bool = True, character_only: bool = False
) -> bool:
    """Like `library`, but gives True or False, with a warning unless `quietly`.

    >>> if not require("MASS"): install_packages("MASS")
    """
    found = requireNamespace(package, quietly=True)
    if not found and not as_flag(quietly, "quietly"):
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
