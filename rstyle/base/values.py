"""The kinds of value that R has and NumPy lacks.

Unnamed vectors and matrices are plain arrays. Strings are str arrays, or object arrays with None for NA.
NULL is None.
"""

from rstyle.base.categorical import Factor
from rstyle.base.named import Logical, Named, Table, logical_from
from rstyle.base.rlist import RList
from rstyle.base.visibility import invisible

__all__ = ["Factor", "Logical", "Named", "RList", "Table", "invisible", "logical_from"]
