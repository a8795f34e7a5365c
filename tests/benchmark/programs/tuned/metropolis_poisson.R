# A Poisson regression by random-walk Metropolis
set.seed(101)
dose <- rep(0:4, each = 5)
count <- rpois(25, exp(0.4 + 0.3 * dose))
log_post <- function(b) sum(dpois(count, exp(b[1] + b[2] * dose), log = TRUE)) + sum(dnorm(b, 0, 10, log = TRUE))
N <- 200000
out <- matrix(0, N, 2)
b <- c(0, 0); lp <- log_post(b)
for (t in 1:N) {
  cand <- rnorm(2, b, c(0.2, 0.07))
  lp_cand <- log_post(cand)
  if (log(runif(1)) < lp_cand - lp) { b <- cand; lp <- lp_cand }
  out[t, ] <- b
}
round(apply(out[-(1:2000), ], 2, quantile, c(0.025, 0.5, 0.975)), 3)
