"""The compiled tier, and the only importer of numba. Nothing here loads until work repays it."""
