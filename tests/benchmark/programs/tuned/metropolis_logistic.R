# Bayesian logistic regression, with a multivariate normal proposal
set.seed(12)
n <- 60
X <- cbind(1, rnorm(n), runif(n))
y <- rbinom(n, 1, plogis(X %*% c(-0.5, 1, 0.8)))
log_posterior <- function(beta) {
  eta <- X %*% beta
  sum(y * eta - log(1 + exp(eta))) + sum(dnorm(beta, 0, 5, log = TRUE))
}
sampler <- function(start, steps, Sigma) {
  L <- t(chol(Sigma))
  draws <- matrix(NA, steps, length(start))
  colnames(draws) <- c("b0", "b1", "b2")
  current <- start
  lp <- log_posterior(current)
  for (s in 1:steps) {
    candidate <- current + as.vector(L %*% rnorm(3))
    lp_new <- log_posterior(candidate)
    if (runif(1) < exp(lp_new - lp)) {
      current <- candidate
      lp <- lp_new
    }
    draws[s, ] <- current
  }
  draws
}
draws <- sampler(c(0, 0, 0), 100000, 6 * solve(t(X) %*% X))
round(colMeans(draws), 3)
