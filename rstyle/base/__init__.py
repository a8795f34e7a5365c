"""Vectors, matrices, maths, iteration and R's console format."""

__all__: list[str] = []
