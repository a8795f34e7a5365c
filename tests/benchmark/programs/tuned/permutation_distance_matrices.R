# Permutation test of association between geographic and ecological distances among sites.
set.seed(2718)
sites <- 25
location <- cbind(east = runif(sites, 0, 100), north = runif(sites, 0, 100))
species <- matrix(0, sites, 8)
for (j in 1:8) {
  species[, j] <- rpois(sites, exp(2 + rnorm(1, 0, 0.004) * location[, "east"]))
}
geo <- as.matrix(dist(location))
eco <- as.matrix(dist(sqrt(species)))

matrix.cor <- function(A, B) {
  cor(A[lower.tri(A)], B[lower.tri(B)])
}

observed <- matrix.cor(geo, eco)
R <- 29999
permuted <- numeric(R)
for (r in 1:R) {
  k <- sample(sites)
  permuted[r] <- matrix.cor(geo, eco[k, k])
}

cat("Observed correlation:", round(observed, 4), "\n")
cat("One-sided p-value:", (1 + sum(permuted >= observed)) / (R + 1), "\n")
print(round(quantile(permuted, c(0.9, 0.95, 0.99)), 4))
