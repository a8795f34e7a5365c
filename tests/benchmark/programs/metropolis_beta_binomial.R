# Simulates the posterior of a beta-binomial model for seed germination by random-walk Metropolis.
set.seed(4183)
trays <- 24
sown <- sample(15:40, trays, replace = TRUE)
sprouted <- rbinom(trays, sown, rbeta(trays, 6, 4))

# theta holds the logit of the mean and the log of the precision
log_post <- function(theta) {
  m <- plogis(theta[1])
  k <- exp(theta[2])
  a <- k * m
  b <- k * (1 - m)
  sum(lbeta(a + sprouted, b + sown - sprouted) - lbeta(a, b)) +
    dnorm(theta[1], 0, 2, log = TRUE) + dnorm(theta[2], 2, 1.5, log = TRUE)
}

n_iter <- 80000
draws <- matrix(NA, n_iter, 2, dimnames = list(NULL, c("mean", "precision")))
theta <- c(0, 1)
current <- log_post(theta)
accepted <- 0
for (i in 1:n_iter) {
  proposal <- theta + rnorm(2, sd = c(0.25, 0.7))
  candidate <- log_post(proposal)
  if (log(runif(1)) < candidate - current) {
    theta <- proposal
    current <- candidate
    accepted <- accepted + 1
  }
  draws[i, ] <- c(plogis(theta[1]), exp(theta[2]))
}
draws <- draws[-(1:5000), ]
cat("Acceptance rate:", round(accepted / n_iter, 3), "\n")
print(round(apply(draws, 2, quantile, probs = c(0.025, 0.5, 0.975)), 3))
