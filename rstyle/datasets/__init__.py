"""The data sets that come with R. A dot in a name is an underscore: `state.name` is `state_name`.

Each is read when it is first asked for, and every import gets a copy of its own.

>>> from rstyle.datasets import women
>>> print_(women.height[:3])
[1] 58 59 60
"""

from rstyle.datasets import distances as _distances  # noqa: F401 (it registers methods)
from rstyle.datasets import store as _store
from rstyle.datasets.store import credit

__all__ = ["credit", *_store.R_NAMES]
__getattr__ = _store.data_sets_of("datasets")


def __dir__() -> list[str]:
    return __all__
