# Random-walk Metropolis for the shape and scale of right-censored Weibull lifetimes.
set.seed(314)
n <- 60
life <- rweibull(n, shape = 1.8, scale = 10)
censor <- runif(n, 4, 20)
time <- pmin(life, censor)
failed <- life <= censor

log.post <- function(theta) {
  shape <- exp(theta[1])
  scale <- exp(theta[2])
  sum(dweibull(time[failed], shape, scale, log = TRUE)) +
    sum(pweibull(time[!failed], shape, scale, lower.tail = FALSE, log.p = TRUE)) +
    sum(dnorm(theta, 0, 10, log = TRUE))
}

n.iter <- 100000
chain <- matrix(NA, n.iter, 2, dimnames = list(NULL, c("shape", "scale")))
current <- c(0, log(mean(time)))
lp <- log.post(current)
accepted <- 0
for (i in 1:n.iter) {
  proposal <- current + rnorm(2, sd = c(0.2, 0.15))
  lp.new <- log.post(proposal)
  if (log(runif(1)) < lp.new - lp) {
    current <- proposal
    lp <- lp.new
    accepted <- accepted + 1
  }
  chain[i, ] <- exp(current)
}

chain <- chain[-(1:2000), ]
cat("Acceptance rate:", round(accepted / n.iter, 3), "\n")
print(round(apply(chain, 2, quantile, probs = c(0.025, 0.5, 0.975)), 3))
