# Bayes factors for a normal mean, by integrating over the mean and the spread
set.seed(111)
marginal <- function(y) {
  given_sigma <- function(sigma)
    integrate(function(mu) sapply(mu, function(m) prod(dnorm(y, m, sigma))) * dcauchy(mu), -6, 6)$value
  integrate(function(s) sapply(s, given_sigma) * dgamma(s, 2, 2), 0.2, 6)$value
}
null <- function(y) integrate(function(s) sapply(s, function(sigma) prod(dnorm(y, 0, sigma))) * dgamma(s, 2, 2), 0.2, 6)$value
factors <- replicate(100, { y <- rnorm(4, 0.5); marginal(y) / null(y) })
signif(quantile(factors), 4)
