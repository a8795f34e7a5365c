"""R's base graphics, drawn on matplotlib."""

__all__: list[str] = []
