"""Distances, clusters, components and tests of several groups, on six columns."""

from tests.benchmark.timing import Case

GROUPS = {"multivariate, 60 rows": 60, "multivariate, large": 200_000}

# What grows with the square of the rows is given at most 3,000 of them.
PYTHON_SETUP = """
x = matrix(v, ncol=6); y = x[:, 0].copy(); g = factor(rep_len(c("a", "b", "c", "d"), nrow(x)))
few = head(x, 3000); d = dist(few); tree = hclust(d); s = cov(x); centres = head(x, 4)
"""
R_SETUP = """
x <- matrix(v, ncol=6); y <- x[, 1]; g <- factor(rep_len(c("a", "b", "c", "d"), nrow(x)))
few <- head(x, 3000); d <- dist(few); tree <- hclust(d); s <- cov(x); centres <- head(x, 4)
"""
WORK = {
    "qr(x)": "qr(x)",
    "dist(few)": "dist(few)",
    "hclust(d)": "hclust(d)",
    "cutree(tree, 4)": "cutree(tree, 4)",
    "kmeans(x, centres)": "kmeans(x, centres)",
    "set_seed(1); kmeans(few, 4, nstart=10)": "set.seed(1); kmeans(few, 4, nstart=10)",
    "prcomp(x, scale_=True)": "prcomp(x, scale.=TRUE)",
    "princomp(x)": "princomp(x)",
    "mahalanobis(x, x[0, :], s)": "mahalanobis(x, x[1, ], s)",
    "oneway_test('y ~ g', {'y': y, 'g': g})": "oneway.test(y ~ g, list(y=y, g=g))",
    "bartlett_test(y, g)": "bartlett.test(y, g)",
    "friedman_test(few)": "friedman.test(few)",
    "pairwise_t_test(y, g)": "pairwise.t.test(y, g)",
}


def cases(rng, wanted):
    for group, count in GROUPS.items():
        data = {"v": (rng.normal(size=(6, count)) + 3 * rng.integers(0, 4, count)).ravel()}
        for python, in_r in WORK.items():
            if wanted(group, python):
                yield Case(group, python, python, in_r, [], data, PYTHON_SETUP, R_SETUP)
