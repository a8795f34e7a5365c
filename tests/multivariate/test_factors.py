"""What factor analysis and dendrograms must satisfy, where R is no guide."""

import numpy as np
import pytest

from rstyle import as_dendrogram, dist, factanal, hclust, order_dendrogram
from rstyle.datasets import attitude


@pytest.mark.parametrize("scores", ["regression", "Bartlett"])
def test_a_rotation_leaves_the_fitted_values_alone(scores):
    fits = [factanal(attitude, 3, scores=scores, rotation=kind) for kind in ("none", "varimax", "promax")]
    plain, *turned = (np.asarray(fit.scores) @ np.asarray(fit.loadings).T for fit in fits)
    np.testing.assert_allclose(turned, [plain, plain], atol=1e-10)


def test_too_many_factors_are_refused():
    with pytest.raises(ValueError, match="too many"):
        factanal(attitude, 4)


def test_a_dendrogram_may_be_deeper_than_python_recurses():
    tree = hclust(dist(np.arange(1200.0) ** 2), "single")
    np.testing.assert_array_equal(order_dendrogram(as_dendrogram(tree)), tree.order)
