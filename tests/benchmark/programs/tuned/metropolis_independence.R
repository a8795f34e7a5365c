# An independence sampler for a gamma law, with proposals of several spreads
set.seed(102)
run <- function(n, shape, spread) {
  x <- numeric(n); x[1] <- shape
  for (i in 2:n) {
    y <- rlnorm(1, log(shape), spread)
    ratio <- dgamma(y, shape) * dlnorm(x[i - 1], log(shape), spread) /
      (dgamma(x[i - 1], shape) * dlnorm(y, log(shape), spread))
    x[i] <- if (runif(1) < ratio) y else x[i - 1]
  }
  x
}
for (spread in c(0.4, 0.8, 1.6)) {
  chain <- run(1.5e5, 3.3, spread)
  cat(spread, mean(diff(chain) != 0), mean(chain), "\n")
}
