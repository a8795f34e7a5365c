"""Distances, clusters and principal components."""

from rstyle.multivariate import component_reports  # noqa: F401 (it registers methods)
from rstyle.multivariate.canonical import cancor
from rstyle.multivariate.coded import symnum
from rstyle.multivariate.components import loadings, prcomp, princomp
from rstyle.multivariate.covariances import cmdscale, cov_wt, mahalanobis
from rstyle.multivariate.dendrograms import as_dendrogram, order_dendrogram
from rstyle.multivariate.distances import as_dist, dist
from rstyle.multivariate.factor_analysis import factanal
from rstyle.multivariate.k_means import kmeans
from rstyle.multivariate.rotations import promax, varimax
from rstyle.multivariate.trees import cophenetic, cutree, hclust

__all__ = [
    "as_dendrogram",
    "as_dist",
    "cancor",
    "cmdscale",
    "cophenetic",
    "cov_wt",
    "cutree",
    "dist",
    "factanal",
    "hclust",
    "kmeans",
    "loadings",
    "mahalanobis",
    "order_dendrogram",
    "prcomp",
    "princomp",
    "promax",
    "symnum",
    "varimax",
]
