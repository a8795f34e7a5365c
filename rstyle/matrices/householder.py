"""The QR decomposition on plain arrays: LAPACK's Householder reflections, with R's pivoting and signs.

R keeps the columns in their order, but moves to the end any that those before it all but explain. That is
why a model loses the later of two collinear terms.
"""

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


def _negligible(packed: Floats, tol: float) -> list[int]:
    """The columns that keep less than `tol` of their length. Only the small triangle is factored again."""
    block = np.triu(packed[: packed.shape[1]])
    lengths = np.hypot.reduce(block, axis=0, initial=0)
    floors, found, start = tol * np.where(lengths, lengths, 1), [], 0
    while (small := abs(block.diagonal()) < floors[start : start + min(block.shape)]).any():
        first = int(small.argmax())
        found.append(start + first)
        start += first + 1
        if start == len(floors):
            break
        block = np.triu(_reflections(block[first:, first + 1 :])[0])
    return found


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
    packed, pivot, tau, _, _ = lapack().dgeqp3(x)
    return Householder(packed, tau, min(x.shape), pivot.astype(np.int64) - 1)
