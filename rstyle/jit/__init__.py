"""`@jit`: a user's simulation loop at compiled speed."""

from rstyle.jit.decorator import jit
from rstyle.jit.messages import JitError

__all__ = ["JitError", "jit"]
