# The chance that one beta variable exceeds another, and a marginal likelihood
exceeds <- function(a, b) integrate(function(p) dbeta(p, a, b) * pbeta(p, 8, 12), 0, 1)$value
grid <- expand.grid(a = 2:60, b = 2:60)
mean(mapply(exceeds, grid$a, grid$b))
y <- c(1.2, 0.4, 2.2, 1.6, 0.9)
likelihood <- function(mu, sigma) prod(dnorm(y, mu, sigma))
marginal <- function(scale) {
  inner <- function(sigma) integrate(function(mu) sapply(mu, likelihood, sigma = sigma) * dnorm(mu, 0, scale), -5, 8)$value
  integrate(function(sigma) sapply(sigma, inner) * dexp(sigma), 0.1, 10)$value
}
signif(sapply(1:8, marginal), 5)
