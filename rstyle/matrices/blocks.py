"""The Kronecker product."""

from typing import Any

import numpy as np

from rstyle.matrices.margins import outer
from rstyle.values.atoms import as_array
from rstyle.values.attributes import dimnames_of
from rstyle.values.coerce import as_flag
from rstyle.values.shaping import shaped, with_dimnames
from rstyle.values.traits import traits


@traits(calls={"FUN": "..."})
def kronecker(X: Any, Y: Any, FUN: Any = "*", make_dimnames: bool = False, *args: Any, **kwargs: Any) -> Any:
    """A block for each element of `X`, holding `FUN` of it and all of `Y`. It is R's `%x%`.

    >>> print_(kronecker(diag(2), t(c(1, 2))))
         [,1] [,2] [,3] [,4]
    [1,]    1    2    0    0
    [2,]    0    0    1    2
    """
    left, right = as_array(X, "X"), as_array(Y, "Y")
    axes = max(left.ndim, right.ndim, 1)
    blocks, block = (np.shape(side) + (1,) * (axes - side.ndim) for side in (left, right))
    pairs = outer(shaped(left, blocks), shaped(right, block), FUN, *args, **kwargs)
    interleaved = np.arange(2 * axes).reshape(2, axes).T.ravel()
    cells = pairs.transpose(interleaved).reshape(np.multiply(blocks, block))
    labels: list[Any] = [None] * axes
    if as_flag(make_dimnames, "make_dimnames"):
        sides = ([*dimnames_of(side), *labels][:axes] for side in (left, right))
        for axis, (first, second) in enumerate(zip(*sides, strict=True)):
            if first or second:
                first, second = first or [""] * blocks[axis], second or [""] * block[axis]
                labels[axis] = [f"{one}:{other}" for one in first for other in second]
    return with_dimnames(cells, labels)
