# Mean and standard deviation of the range of a normal sample, by nested integration and simulation.
set.seed(161)
range.density <- function(w, n) {
  sapply(w, function(wi) {
    integrand <- function(x) {
      dnorm(x) * dnorm(x + wi) * (pnorm(x + wi) - pnorm(x))^(n - 2)
    }
    n * (n - 1) * integrate(integrand, -Inf, Inf, rel.tol = 1e-8)$value
  })
}

range.moment <- function(k, n) {
  integrate(function(w) w^k * range.density(w, n), 0, Inf, rel.tol = 1e-6)$value
}

sizes <- 2:30
d2 <- d3 <- numeric(length(sizes))
for (i in seq_along(sizes)) {
  d2[i] <- range.moment(1, sizes[i])
  d3[i] <- sqrt(range.moment(2, sizes[i]) - d2[i]^2)
}

constants <- cbind(n = sizes, d2, d3, upper.limit = 1 + 3 * d3 / d2)
print(round(constants[sizes %in% c(2, 5, 10, 20, 30), ], 3))
w <- replicate(5000, diff(range(rnorm(5))))
cat("Simulated mean and sd for n = 5:", round(c(mean(w), sd(w)), 3), "\n")
