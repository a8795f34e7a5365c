"""The QR decomposition on plain arrays: LAPACK's Householder reflections, with R's pivoting and signs.

R keeps the columns in their order, but moves to the end any that those before it all but explain. That is
why a model loses the later of two collinear terms.
"""

import math
from typing import NamedTuple

import numpy as np

from rstyle.matrices.linear_algebra import lapack
from rstyle.values.coerce import NA, Floats, Integers

_BLOCK = 64  # room for LAPACK to work on so many columns at once


class Householder(NamedTuple):
    """`x[:, pivot] == Q @ R`. The methods take a vector or a matrix with as many rows as `x`."""

    packed: Floats
    """R in the upper triangle, and below it each reflection's vector, whose leading 1 is left out."""
    tau: Floats
    """The reflections' scales."""
    rank: int
    pivot: Integers
    """Counted from 0."""

    def _reflect(self, y: Floats, transpose: str) -> Floats:
        count = min(self.rank, len(self.packed) - 1)
        if count < 1 or not y.size:
            return y.copy()
        columns = y.reshape(len(y), -1)
        room = columns.shape[1] * (_BLOCK if columns.shape[1] > 4 else 1)
        result: Floats = lapack().dormqr(
            "L", transpose, self.packed[:, :count], self.tau[:count], columns, room
        )[0]
        return result.reshape(y.shape)

    def qy(self, y: Floats) -> Floats:
        return self._reflect(y, "N")

    def qty(self, y: Floats) -> Floats:
        return self._reflect(y, "T")

    def coefficients(self, y: Floats) -> Floats:
        """The least-squares solution in the columns' first order, with NA for those that were set aside."""
        result, rank = np.full((len(self.pivot), *y.shape[1:]), NA), self.rank
        if rank and y.size:
            solution, zero = lapack().dtrtrs(self.packed[:rank, :rank], self.qty(y)[:rank])
            if zero:
                raise ValueError("the decomposed matrix is exactly singular")
            result[self.pivot[:rank]] = solution
        return result

    def fitted(self, y: Floats) -> Floats:
        effects = self.qty(y)
        effects[self.rank :] = 0
        return self.qy(effects)

    def residuals(self, y: Floats) -> Floats:
        effects = self.qty(y)
        effects[: self.rank] = 0
        return self.qy(effects)

    def in_r_form(self) -> tuple[Floats, Floats]:
        """R's `qr` and `qraux`, in which each reflection's vector is multiplied by its scale."""
        (rows, columns), packed = self.packed.shape, self.packed.copy(order="F")
        for j, scale in enumerate(self.tau):
            packed[j + 1 :, j] *= scale
        if rows > columns or not rows:
            return packed, self.tau.copy() if rows else np.zeros(columns)
        return packed, np.concatenate([self.tau[:-1], abs(packed[-1, rows - 1 :])])


def from_r_form(qr: Floats, qraux: Floats, rank: int, pivot: Integers) -> Householder:
    """The reverse of `in_r_form`. `pivot` counts from 0."""
    packed, tau = qr.copy(order="F"), qraux[: min(qr.shape)]
    for j in np.flatnonzero(tau):
        packed[j + 1 :, j] /= tau[j]
    return Householder(packed, tau, rank, pivot)


def _reflections(x: Floats) -> tuple[Floats, Floats]:
    packed, tau, _, _ = lapack().dgeqrf(x, _BLOCK * x.shape[1])
    return packed, tau


def without_dependent(triangle: Floats, count: int, tol: float) -> tuple[Floats, list[int]]:
    """The triangle R once each negligible one of its first `count` columns is dropped, and those that stay.

    A column is negligible if those kept before it leave no more than the share `tol` of its length.
    """
    limits = tol * np.hypot.reduce(triangle[:, :count], axis=0)
    if len(triangle) >= count and (abs(triangle.diagonal()[:count]) > limits).all():
        return triangle, list(range(count))
    kept: list[int] = []
    for column in range(count):
        block = triangle[len(kept) : column + 1, column:]
        if (left := math.hypot(*block[:, 0])) > limits[column]:
            kept.append(column)
            normal = block[:, 0] / math.copysign(left, block[0, 0])
            normal[0] += 1
            block -= np.outer(normal / normal[0], normal @ block)  # the reflection that clears the column
            block[1:, 0] = 0
    return triangle[:, [*kept, *range(count, triangle.shape[1])]], kept


def _negligible(packed: Floats, tol: float) -> list[int]:
    """The columns to move to the end. Those that come after the rows have run out stay where they are."""
    rows, columns = packed.shape
    kept = without_dependent(np.triu(packed[:columns]), columns, tol)[1]
    return sorted(set(range(kept[-1] if len(kept) == rows else columns)) - set(kept))


def decompose(x: Floats, tol: float = 1e-7) -> Householder:
    """The decomposition of a finite matrix, which is left as it is."""
    (rows, columns), pivot = x.shape, np.arange(x.shape[1])
    if not x.size:
        return Householder(x.copy(), np.zeros(0), 0, pivot)
    packed, tau = _reflections(x)
    if aside := _negligible(packed, tol):
        pivot = np.concatenate([np.delete(pivot, aside), aside])
        packed, tau = _reflections(x[:, pivot])
    for j in np.flatnonzero(tau[: rows - 1] == 0):
        if packed[j, j]:  # LAPACK skips a column with only zeros below its diagonal, where R reflects it
            packed[j, j:], tau[j] = 0 - packed[j, j:], 2
    return Householder(packed, tau, min(columns - len(aside), rows), pivot)


def decompose_by_size(x: Floats) -> Householder:
    """LAPACK's own pivoting, which takes the longest remaining column first and does not judge the rank."""
    if not x.size:
        return decompose(x)
    packed, pivot, tau, _, _ = lapack().dgeqp3(x)
    return Householder(packed, tau, min(x.shape), pivot.astype(np.int64) - 1)
