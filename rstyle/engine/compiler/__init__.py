"""The compiled tier. Nothing here loads until work repays it, and numba only to compile."""
