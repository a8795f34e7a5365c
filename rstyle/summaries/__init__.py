"""Quantiles, moments, densities, bins, tables, modes and intervals."""

__all__: list[str] = []
