# A Gibbs sampler for a mixture of two Poisson laws
set.seed(104)
y <- c(rpois(70, 2), rpois(50, 8))
iterations <- 50000
kept <- matrix(0, iterations, 3)
w <- 0.5; rate <- c(1, 5)
for (i in 1:iterations) {
  first <- w * dpois(y, rate[1])
  z <- rbinom(length(y), 1, first / (first + (1 - w) * dpois(y, rate[2])))
  w <- rbeta(1, 1 + sum(z), 1 + sum(1 - z))
  rate[1] <- rgamma(1, 1 + sum(y[z == 1]), 0.2 + sum(z))
  rate[2] <- rgamma(1, 1 + sum(y[z == 0]), 0.2 + sum(z == 0))
  kept[i, ] <- c(w, rate)
}
round(colMeans(kept), 4)
