"""`@jit`: a user's simulation loop at compiled speed."""

from rstyle.jit.auto import hot, objectives  # noqa: F401 (they offer themselves to `sapply` and `optim`)
from rstyle.jit.decorator import jit
from rstyle.jit.messages import JitError

__all__ = ["JitError", "jit"]
