"""Classical hypothesis tests."""

__all__: list[str] = []
