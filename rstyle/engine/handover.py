"""Where the functions that call a user's function many times offer those calls to `jit/auto/hot.py`.

That module comes in a later layer, so it fills these in as it is imported.
"""

from collections.abc import Callable
from typing import Any

calls: Callable[..., Callable[[Any], list[Any]]]
objective: Callable[..., Callable[[Any], Any]]
