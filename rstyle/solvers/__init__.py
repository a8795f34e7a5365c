"""Integration, optimisation and root finding."""

__all__: list[str] = []
