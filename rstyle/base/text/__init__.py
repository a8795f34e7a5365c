"""R's console format, and the functions that make text."""

__all__: list[str] = []
