"""The compiled tier, on numba. Nothing here loads until work repays it."""
