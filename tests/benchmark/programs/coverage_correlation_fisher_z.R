# Simulates the coverage of the z interval for a correlation under normal, uniform and skewed data.
set.seed(2861)
rho <- 0.6
generators <- list(
  normal = function(n) rnorm(n),
  uniform = function(n) runif(n, -sqrt(3), sqrt(3)),
  exponential = function(n) rexp(n) - 1
)

covers <- function(n, rdist, level = 0.95) {
  x <- rdist(n)
  y <- rho * x + sqrt(1 - rho^2) * rdist(n)
  half <- qnorm((1 + level) / 2) / sqrt(n - 3)
  ci <- tanh(atanh(cor(x, y)) + c(-half, half))
  ci[1] <= rho && rho <= ci[2]
}

sizes <- c(10, 30, 100)
nsim <- 7000
coverage <- matrix(NA, length(sizes), length(generators),
                   dimnames = list(n = sizes, data = names(generators)))
for (i in seq_along(sizes)) {
  for (g in names(generators)) {
    coverage[i, g] <- mean(replicate(nsim, covers(sizes[i], generators[[g]])))
  }
}
print(round(coverage, 3))
cat("Monte Carlo standard error:", signif(sqrt(0.95 * 0.05 / nsim), 2), "\n")
