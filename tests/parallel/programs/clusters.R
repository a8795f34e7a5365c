## nodes fix the streams, and keep them
library(parallel); cl <- makeCluster(3); cl; length(cl)
set.seed(5); clusterSetRNGStream(cl, 2); runif(1)
draw <- function(i) runif(1)
for (n in c(1, 2, 7, 10)) print(parSapply(cl, 1:n, draw))
parSapply(cl, 1:7, draw, chunk.size = 2); unlist(clusterApply(cl, c(a = 1, b = 2, c = 3, d = 4), draw))
parLapply(cl[2:3], c(a = 1, b = 2), draw); parApply(cl, matrix(1:8, 4), 1, function(row) row + runif(1))
clusterSetRNGStream(cl); unlist(clusterCall(cl, rnorm, 2)); runif(1)
invisible(clusterEvalQ(cl, set.seed(1))); unlist(clusterEvalQ(cl, runif(1)))
parLapply(cl, NULL, draw); stopCluster(cl)
## nodes keep variables
library(parallel); cl <- makeCluster(2)
n.obs <- 5; scaled <- function(x) x * n.obs; clusterExport(cl, c("n.obs", "scaled")); n.obs <- 6
parSapply(cl, 1:3, function(i) scaled(i))
invisible(clusterEvalQ(cl, { library(MASS); shift <- 10; n.obs <- 7 }))
parSapply(cl, 1:3, function(i) ginv(i) + shift + n.obs); n.obs
f <- function(k) { clusterExport(cl, "k", envir = environment()); parSapply(cl, 1:2, function(i) i + k) }; f(3)
tryCatch(parLapply(cl, 1:4, function(i) stop("no ", i)), error = conditionMessage)
tryCatch(parLapply(cl, 1:4, function(i) if (i == 4) stop("no")), error = conditionMessage)
stopCluster(cl)
