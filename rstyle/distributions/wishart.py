"""The Wishart distribution."""

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import sqrt
from rstyle.rng.samplers.gamma import gamma_draw
from rstyle.rng.samplers.normal import standard_normal
from rstyle.rng.state import borrowed_stream
from rstyle.rng.stream import Stream
from rstyle.values.coerce import LONGEST_VECTOR, Floats, Numbers, as_count, as_number, as_numbers
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

_CELLS_AT_A_TIME = 1 << 16


@kernel
def _draw_factors(stream: Stream, df: float, p: int, out: Floats) -> None:
    """Bartlett's (1933) upper triangular factors of standard Wishart matrices, each row by row in `out`."""
    for start in range(0, len(out), p * p):
        for column in range(p):
            out[start + column * p + column] = sqrt(gamma_draw(stream, 0.5 * (df - column), 2.0))
            for row in range(column):
                out[start + row * p + column] = standard_normal(stream)


_factors = Routine(_draw_factors)


@traits("array", effects=True)
def rWishart(n: float, df: float, Sigma: Numbers) -> Floats:
    """`n` random Wishart matrices with mean `df * Sigma`, the same as R's after `set_seed`.

    Matrix i is `result[:, :, i]`. As in R, only the upper triangle of `Sigma` is read, and an `n` of 0
    gives one matrix.

    >>> set_seed(1)
    >>> print_(rWishart(1, 3, diag(2))[:, :, 0])
              [,1]     [,2]
    [1,] 0.9433146 1.235839
    [2,] 1.2358391 5.383880
    """
    count, freedom, scale = max(as_count(n, "n"), 1), as_number(df, "df"), as_numbers(Sigma, "Sigma")
    if scale.ndim != 2 or not 0 < scale.shape[0] == scale.shape[1] or not np.isfinite(scale).all():
        raise ValueError("'Sigma' must be a square matrix of finite numbers")
    p = len(scale)
    if not p <= freedom < np.inf:
        raise ValueError(f"'df' must be finite and at least {p}, the dimension of 'Sigma', not {freedom:g}")
    if count * p * p > LONGEST_VECTOR:
        raise ValueError(f"'n' asks for more than {LONGEST_VECTOR:,} numbers")
    try:
        root = np.linalg.cholesky(scale.T).T
    except np.linalg.LinAlgError:
        raise ValueError("'Sigma' must be positive definite") from None
    out = np.zeros((count, p, p))
    batch = max(_CELLS_AT_A_TIME // (p * p), 1)
    with borrowed_stream() as stream, np.errstate(all="ignore"):
        for start in range(0, count, batch):
            matrices = out[start : start + batch]
            _factors.run(10 * out.size, stream, freedom, p, matrices.reshape(-1))
            factors = (matrices.reshape(-1, p) @ root).reshape(-1, p, p)
            np.einsum("nki,nkj->nij", factors, factors, out=matrices)
    return Vector(out.T)
