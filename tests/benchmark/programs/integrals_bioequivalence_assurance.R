# Simulates the chance that a bioequivalence trial succeeds and checks it against a double integral.
set.seed(395)
margin <- log(1.25)
sigma <- 0.3
prior.mean <- 0.04
prior.sd <- 0.06

# Power of two one-sided tests, integrating over the sample variance
power <- function(delta, n) {
  df <- n - 1
  se <- sigma / sqrt(n)
  crit <- qt(0.95, df)
  inner <- function(v) {
    limit <- margin - crit * se * sqrt(v / df)
    (pnorm(limit, delta, se) - pnorm(-limit, delta, se)) * dchisq(v, df)
  }
  top <- min(df * (margin / (crit * se))^2, qchisq(1 - 1e-10, df))
  integrate(inner, 0, top, rel.tol = 1e-8)$value
}

assurance <- function(n) {
  outer.fn <- function(d) sapply(d, power, n = n) * dnorm(d, prior.mean, prior.sd)
  integrate(outer.fn, -0.5, 0.5, rel.tol = 1e-7)$value
}

sizes <- 8:90
chance <- sapply(sizes, assurance)
n <- sizes[which(chance >= 0.9)[1]]
M <- 50000
dbar <- rnorm(M, rnorm(M, prior.mean, prior.sd), sigma / sqrt(n))
s <- sigma * sqrt(rchisq(M, n - 1) / (n - 1))
cat("Smallest sample size with 90% assurance:", n, "\n")
cat("By integration:", chance[sizes == n], "\n")
cat("By simulation:", mean(abs(dbar) + qt(0.95, n - 1) * s / sqrt(n) < margin), "\n")
