"""The published sampling algorithms, as kernels that use the stream exactly as R does."""
