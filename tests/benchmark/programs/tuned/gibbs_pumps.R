# Gibbs sampler for a Poisson-gamma hierarchy of failure rates
set.seed(13)
failures <- c(4, 2, 6, 12, 3, 17, 1, 2, 5, 20)
hours <- c(90, 16, 60, 120, 5, 30, 1, 1.5, 2, 10)
gibbs <- function(n.sims, alpha = 1.8, gamma = 0.01, delta = 1) {
  k <- length(failures)
  lambda.draws <- matrix(0, nrow = n.sims, ncol = k)
  beta.draws <- rep(NA, n.sims)
  beta <- 1
  for (i in 1:n.sims) {
    lambda <- rgamma(k, failures + alpha, hours + beta)
    beta <- rgamma(1, k * alpha + gamma, rate = delta + sum(lambda))
    lambda.draws[i, ] <- lambda
    beta.draws[i] <- beta
  }
  list(lambda = lambda.draws, beta = beta.draws)
}
posterior <- gibbs(250000)
round(colMeans(posterior$lambda), 3)
c(mean(posterior$beta), sd(posterior$beta))
