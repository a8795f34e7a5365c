"""`@jit`: a user's simulation loop at compiled speed."""

from rstyle.jit.auto import hot  # noqa: F401 (it offers itself to `replicate` and its kin)
from rstyle.jit.decorator import jit
from rstyle.jit.messages import JitError

__all__ = ["JitError", "jit"]
