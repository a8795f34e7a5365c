# Gibbs sampler for a change in a Poisson rate
set.seed(14)
counts <- c(rpois(40, 3), rpois(60, 1))
n <- length(counts)
m <- 40000
mu <- lambda <- k <- numeric(m)
k[1] <- 50
running <- cumsum(counts)
for (i in 2:m) {
  kt <- k[i - 1]
  mu[i] <- rgamma(1, shape = 0.5 + sum(counts[1:kt]), rate = kt + 1)
  lambda[i] <- rgamma(1, shape = 0.5 + sum(counts) - running[kt], rate = n - kt + 1)
  logL <- (lambda[i] - mu[i]) * (1:n) + running * log(mu[i] / lambda[i])
  L <- exp(logL - max(logL))
  k[i] <- sample(1:n, size = 1, prob = L / sum(L))
  if (i %% 10000 == 0) cat("iteration", i, "\n")
}
print(c(mean(k[201:m]), mean(mu[201:m]), mean(lambda[201:m])))
