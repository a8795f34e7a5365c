# Simulates four Metropolis chains for the mean direction and concentration of bird headings.
set.seed(912)
heading <- rnorm(45, mean = 2.2, sd = 0.7) %% (2 * pi)

loglik <- function(mu, kappa) {
  kappa * sum(cos(heading - mu)) - length(heading) * log(besselI(kappa, 0))
}

run.chain <- function(N, mu, kappa) {
  out <- matrix(0, nrow = N, ncol = 2)
  for (t in seq_len(N)) {
    mu.new <- (mu + runif(1, -0.4, 0.4)) %% (2 * pi)
    if (runif(1) < exp(loglik(mu.new, kappa) - loglik(mu, kappa))) mu <- mu.new
    kappa.new <- kappa * exp(rnorm(1, 0, 0.4))
    ratio <- exp(loglik(mu, kappa.new) - loglik(mu, kappa)) *
      dgamma(kappa.new, 2, 0.5) / dgamma(kappa, 2, 0.5) * kappa.new / kappa
    if (runif(1) < ratio) kappa <- kappa.new
    out[t, ] <- c(mu, kappa)
  }
  out[(N / 2 + 1):N, ]
}

rhat <- function(x) {
  n <- nrow(x)
  W <- mean(apply(x, 2, var))
  sqrt(((n - 1) / n * W + var(colMeans(x))) / W)
}

chains <- lapply(c(0.5, 2, 3.5, 5), function(start) run.chain(16000, start, 1))
mu <- sapply(chains, function(ch) ch[, 1])
kappa <- sapply(chains, function(ch) ch[, 2])
cat(sprintf("direction %.3f, R-hat %.4f\n", atan2(mean(sin(mu)), mean(cos(mu))), rhat(mu)))
cat(sprintf("concentration %.3f, R-hat %.4f\n", mean(kappa), rhat(kappa)))
