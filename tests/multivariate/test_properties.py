"""What theory says of distances, trees, k-means, components and the QR decomposition."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import rstyle as R


@st.composite
def data(draw):
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    return rng.normal(size=(draw(st.integers(6, 14)), draw(st.integers(2, 4))))


def for_any_data(test):
    return settings(max_examples=15)(given(data())(test))


@for_any_data
def test_single_linkage_is_below_the_distances_and_complete_above(x):
    d = R.dist(x)
    single, complete = (np.asarray(R.cophenetic(R.hclust(d, how))) for how in ("single", "complete"))
    assert (single <= np.asarray(d)).all() and (np.asarray(d) <= complete).all()


@for_any_data
def test_wards_heights_add_up_to_the_sum_of_squares(x):
    heights = np.asarray(R.hclust(R.dist(x), "ward.D2").height)
    assert_allclose(heights @ heights / 2, ((x - x.mean(0)) ** 2).sum())


@for_any_data
def test_no_single_move_improves_hartigan_wong(x):
    fit = R.kmeans(x, x[:3], iter_max=50)
    own, sizes = np.asarray(fit.cluster) - 1, np.asarray(fit.size)
    squares = ((x[:, None] - np.asarray(fit.centers)) ** 2).sum(2)
    for i in np.flatnonzero(sizes[own] > 1):
        saving = squares[i, own[i]] * sizes[own[i]] / (sizes[own[i]] - 1)
        assert saving <= np.delete(squares[i] * sizes / (sizes + 1), own[i]).min() + 1e-12


@for_any_data
def test_scores_are_uncorrelated_and_keep_the_distances(x):
    pca = R.prcomp(x)
    scores, sdev = np.asarray(pca.x), np.asarray(pca.sdev)
    assert_allclose(np.cov(scores.T), np.diag(sdev**2), atol=1e-12)
    assert_allclose(abs(np.asarray(R.cmdscale(R.dist(x), x.shape[1]))), abs(scores), atol=1e-8)
    assert_allclose(abs(np.asarray(R.princomp(x).scores)), abs(scores), atol=1e-8)
    assert_allclose(np.asarray(R.mahalanobis(x, x.mean(0), np.cov(x.T))), ((scores / sdev) ** 2).sum(1))


@for_any_data
def test_q_times_r_is_the_pivoted_matrix(x):
    wider = np.column_stack([x[:, 0], 2 * x])
    qr = R.qr(wider)
    assert (qr.rank, qr.pivot[-1]) == (x.shape[1], 2)
    assert_allclose(np.asarray(R.qr_Q(qr) @ R.qr_R(qr)), wider[:, np.asarray(qr.pivot) - 1], atol=1e-12)


def test_predict_evaluates_the_terms_of_a_formula():
    d = R.data_frame(a=[1.0, 2, 9, 4], b=[3.0, 1, 2, 8])
    fit = R.prcomp("~ log(a) + b", d)
    assert_allclose(np.asarray(R.predict(fit, d)), np.asarray(fit.x))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: R.dist(np.zeros(70_000)), "number of distances"),
        (lambda: R.dist(R.data_frame(a=["u", "v"])), "column 'a'"),
        (lambda: R.hclust(np.eye(3)), "must be distances"),
        (lambda: R.hclust(R.dist([1, R.NA, 2])), "missing"),
        (lambda: R.cutree(R.list_(merge=R.matrix([-1, 7], 1), height=1), 1), "each object"),
        (lambda: R.kmeans([1, 1, 1, 2], 3), "distinct points"),
        (lambda: R.kmeans([1, 2, 3], [2, 50]), "empty cluster"),
        (lambda: R.prcomp(R.cbind(0.1, [1, 2, 3]), scale_=True), "constant"),
        (lambda: R.prcomp("~ a * b", {"a": [1, 2], "b": [3, 5]}), "add and remove"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
