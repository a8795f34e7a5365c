"""Distances, clusters and components print what R's do."""

import pytest

from tests.translate.running import printed_with_labels

U = "u <- USArrests[1:8, ]; d <- dist(u); h <- hclust(d); "
TREES = """set.seed(1)
for (i in 1:25) {
  n <- sample(2:14, 1); h <- hclust(dist(matrix(sample(0:3, 2 * n, TRUE), n), "%s"), "%s")
  cat(h$merge, h$order, h$height, cutree(h, sample(n, 1)), sum(cophenetic(h) * 1:choose(n, 2)), "\\n")
}"""
MEANS = """set.seed(2)
for (i in 1:25) {
  x <- matrix(round(rnorm(60), i %%%% 3), 30); k <- kmeans(x, sample(5, 1), i %%%% 7 + 2, i %%%% 2 + 1, "%s")
  cat(k$cluster, sprintf('%%.7f', k$withinss + 1e-9), k$iter, k$ifault, runif(1), "\\n")
}"""
GAPS = "x <- rbind(c(1, NA, 0, 2), c(0, 3, 0, -1), c(NA, 1, NA, NA), c(4, 0, 0, Inf), c(0, 0, 0, 0)); "
LINKAGES = ["ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid"]
METRICS = ["euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"]
CASES = [
    U + "d; print(d, digits=3); dist(u, upper=TRUE); dist(1); as.matrix(d)[1:2, ]; round(d); as.dist(cor(u))",
    U + "print(d, diag=TRUE); 1 - d / 2; attr(d, 'Size'); length(d); max(d); d[2:3]",
    U + "h; hclust(dist(u), method='ave'); cutree(h, 2:3); cutree(h, h=40); cor(d, cophenetic(h))",
    U + "hclust(d^2, 'cen', members=1:8)$height; plot(h); print(rect.hclust(h, k=3)); par('usr')",
    U + "plot(h, hang=-1, labels=FALSE); print(rect.hclust(h, h=50, which=2)); par('usr')",
    U + "set.seed(1); k <- kmeans(u, 2, nstart=3); k; fitted(k); fitted(k, method='classes')",
    U + "p <- prcomp(u, scale=TRUE); p; summary(p); p$x; predict(p, USArrests[9:10, 4:1]); p$center",
    U + "summary(prcomp(u, rank.=2)); prcomp(u, center=FALSE, tol=0.1); prcomp(t(u))$x[, 1:3]",
    "p <- prcomp(~ Ozone + Wind, airquality, na.action=na.exclude); head(p$x); head(p$na.action, 2)[[1]]",
    "p <- prcomp(~ Ozone + Wind, airquality, scale.=TRUE); p; head(p$x); p$call",
    "p <- prcomp(~ . - Wind, airquality); p; p <- prcomp(~ log(speed) + dist, cars); p",
    "p <- prcomp(USArrests, scale.=TRUE); biplot(p); par('usr'); plot(p); par('usr')",
    U + "p <- princomp(u, cor=TRUE); p; summary(p); loadings(p); predict(p)",
    U + "p <- princomp(u); biplot(p, 2:3); par('usr'); screeplot(p, type='l'); par('usr')",
    U + "p <- princomp(u); summary(p, loadings=TRUE); print(loadings(p), cutoff=0.5); p$loadings[, 1:2]",
    U + "princomp(covmat=cov(u)); princomp(~ ., data=u, cor=TRUE); princomp(covmat=Harman23.cor)",
    U + "cmdscale(d); cmdscale(eurodist, 3); cmdscale(eurodist, eig=TRUE)$GOF",
    "cmdscale(eurodist, add=TRUE)$ac",
    U + "mahalanobis(u, colMeans(u), cov(u)); mahalanobis(1:2, 0:1, diag(2), TRUE); cov.wt(u, 1:8, TRUE)",
    *(GAPS + f"dist(x, '{metric}', p=3); dist(cars[1:4, ], '{metric}', p=3)" for metric in METRICS),
    *(TREES % (metric, linkage) for linkage in LINKAGES for metric in ("euclidean", "manhattan")),
    *(MEANS % algorithm for algorithm in ("Hartigan-Wong", "Lloyd", "MacQueen")),
]


@pytest.mark.parametrize("code", CASES)
def test_it_prints_what_r_does(r, code):
    assert printed_with_labels(code) == r.text(code)
