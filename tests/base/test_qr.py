"""The QR decomposition, determinants and Kronecker products, beside R's."""

import numpy as np
import pytest

from tests.translate.running import numbers, printed

X = "x <- cbind(a=1, b=1:5, c=2:6, d=c(1, 0, 7, 2, 9)); y <- c(p=1, q=5, r=3, s=4, t=11); q <- qr(x); "
CASES = [
    X + "q$pivot; q$rank; round(qr.R(q), 5); round(qr.Q(q)[, 1:3], 5); round(qr.X(q), 5)",
    X + "qr.coef(q, y); qr.fitted(q, y); qr.resid(q, y); qr.qy(q, y); qr.qty(q, cbind(u=y, v=y^2))",
    X + "qr(x[, -2]); round(qr.Q(qr(x[, -2]), TRUE), 6); solve(qr(x[1:3, -2]))",
    X + "q <- qr(x[, -2], LAPACK=TRUE); q; qr.coef(q, y); qr.solve(t(x[, -2]), 1:3)",
    X + "qr.solve(x[, -2], y)",
    "qr(matrix(c(2, 0, 1, 3), 2)); qr(matrix(c(2, 0, 0, 1, 3, 0), 3)); qr(matrix(c(0, 0, 0, 1, 3, 2), 3))",
    "h <- 1 / outer(1:9, 0:8, '+'); qr(h)$rank; qr(h)$pivot; qr(h, tol=1e-10)$rank",
    "determinant(matrix(1:4, 2)); determinant(matrix(0, 2, 2), FALSE)",
    X + "kronecker(x[1:2, 1:2], c(u=1, v=2), make.dimnames=TRUE); diag(2) %x% x; kronecker(1:2, t(1:3), '+')",
]


@pytest.mark.parametrize("code", CASES)
def test_it_prints_what_r_does(r, code):
    assert printed(code) == r.text(code)


def test_rank_and_pivot_of_collinear_matrices_are_rs(r):
    code = """set.seed(1)
    for (i in 1:60) {
      n <- sample(2:7, 1); x <- matrix(rnorm(n * 4), n) %*% matrix(rbinom(24, 1, 0.3), 4)
      q <- qr(x); cat(q$rank, q$pivot, q$qr[seq_len(q$rank), 1], qr.resid(q, 1:n), "\n")
    }"""
    np.testing.assert_allclose(numbers(printed(code)), numbers(r.text(code)), rtol=1e-6, atol=1e-9)
