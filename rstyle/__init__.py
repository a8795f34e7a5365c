"""R's statistics in Python, with R's signatures.

>>> from rstyle import *
>>> print_(qbeta(c(0.025, 0.975), 2.5, 8.5))
[1] 0.04405941 0.50277450
"""

import sys as _sys
import typing as _typing

from rstyle.loading import collector_paused as _collector_paused

with _collector_paused():
    from rstyle.distributions import *
    from rstyle.engine import *
    from rstyle.frames import *
    from rstyle.iteration import *
    from rstyle.jit import *
    from rstyle.language import *
    from rstyle.maths import *
    from rstyle.matrices import *
    from rstyle.printing import *
    from rstyle.rng import *
    from rstyle.session import *
    from rstyle.strings import *
    from rstyle.summaries import *
    from rstyle.values import *
    from rstyle.values.keywords import publish as _publish
    from rstyle.values.traits import procedure as _procedure
    from rstyle.vectors import *

_DEFERRED = (
    "dates",
    "series",
    "files",
    "solvers",
    "data_files",
    "htest",
    "models",
    "multivariate",
    "graphics",
)
"""These folders load when one of their functions is first used."""
if _typing.TYPE_CHECKING:
    from rstyle.data_files import *
    from rstyle.dates import *
    from rstyle.files import *
    from rstyle.graphics import *
    from rstyle.htest import *
    from rstyle.models import *
    from rstyle.multivariate import *
    from rstyle.series import *
    from rstyle.solvers import *


@_procedure
def source(
    file: _typing.Any, *, print_eval: bool = False, encoding: _typing.Literal["UTF-8"] = "UTF-8"
) -> None:
    """Translate a file of R and run it among the caller's module's variables. `print_eval` shows its values.

    >>> writeLines("twice <- function(x) 2 * x", "tools.R")
    >>> source("tools.R"); print_(twice(4))
    [1] 8
    """
    from rstyle.translate.sourcing import run_file

    run_file(file, print_eval, encoding)


if not _typing.TYPE_CHECKING:  # editors follow the imports above, and see the functions as they are written
    __all__ = _publish(globals(), _DEFERRED)
if "IPython" in _sys.modules:  # a notebook's figures are noted from now on, so that `lines` can add to them
    import rstyle.graphics as _graphics  # noqa: F401


def load_ipython_extension(shell: _typing.Any) -> None:
    """What `%load_ext rstyle` calls, to echo scalars as R does and add the `%%rstyle` cell magic."""
    from rstyle.printing.echo import echo_as_r
    from rstyle.translate.magic import register

    echo_as_r(shell.display_formatter.formatters["text/plain"])
    register(shell)


def unload_ipython_extension(shell: _typing.Any) -> None:
    """What `%unload_ext rstyle` calls, to undo both."""
    from rstyle.printing.echo import echo_as_before

    echo_as_before(shell.display_formatter.formatters["text/plain"])
    shell.magics_manager.magics["cell"].pop("rstyle", None)
