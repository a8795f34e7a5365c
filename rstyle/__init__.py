"""R's statistics in Python, with R's signatures.

>>> from rstyle import *
>>> print_(qbeta(c(0.025, 0.975), 2.5, 8.5))
[1] 0.04405941 0.50277450
"""

import typing as _typing

from rstyle.base import *
from rstyle.base.semantics import *
from rstyle.base.text import *
from rstyle.distributions import *
from rstyle.engine import *
from rstyle.engine.keywords import publish as _publish
from rstyle.graphics import *
from rstyle.htest import *
from rstyle.jit import *
from rstyle.rng import *
from rstyle.solvers import *
from rstyle.summaries import *

if not _typing.TYPE_CHECKING:  # editors follow the imports above, and see the functions as they are written
    __all__ = _publish(globals())


def load_ipython_extension(shell: _typing.Any) -> None:
    """What `%load_ext rstyle` calls, to add the `%%rstyle` cell magic."""
    from rstyle.translate.magic import register

    register(shell)
