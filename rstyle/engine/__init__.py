"""The two tiers that run a kernel, and the threads that share it."""

from rstyle.engine.threads import set_threads

__all__ = ["set_threads"]

from rstyle.engine.vector_methods import count_calls

count_calls()
