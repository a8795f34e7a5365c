"""`@jit`: a user's simulation loop at compiled speed."""

from rstyle.accelerate.decorator import JitError, jit

__all__ = ["JitError", "jit"]
