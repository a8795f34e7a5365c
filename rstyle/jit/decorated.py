"""Which functions came from `@jit`, so that one of them can call another."""

import weakref
from typing import Any

DECORATED: weakref.WeakSet[Any] = weakref.WeakSet()
"""What `jit` has returned. An attribute would not do, as other decorators copy those."""
