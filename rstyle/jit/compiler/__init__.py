"""Compiling users' own functions, for `@jit`, without the places where numba silently departs from Python."""
