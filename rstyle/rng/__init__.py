"""R's random number generator."""

__all__: list[str] = []
