from tests.laws.conftest import interpreted

__all__ = ["interpreted"]
