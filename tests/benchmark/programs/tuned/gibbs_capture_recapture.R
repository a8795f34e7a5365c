# Gibbs sampler for the size of a closed population trapped on eight occasions.
set.seed(4821)
caught <- c(31, 24, 28, 19, 35, 22, 27, 30)
recaptured <- c(0, 4, 8, 7, 15, 12, 16, 20)
distinct <- sum(caught - recaptured)
k <- length(caught)

# Priors: N is Poisson(lambda) and each capture probability is Beta(a, b).
gibbs <- function(n.iter, N.start, lambda = 180, a = 1, b = 1) {
  N <- numeric(n.iter)
  p <- matrix(0, nrow = n.iter, ncol = k)
  N[1] <- N.start
  p[1, ] <- caught / N.start
  for (i in 2:n.iter) {
    p[i, ] <- rbeta(k, a + caught, b + N[i - 1] - caught)
    N[i] <- distinct + rpois(1, lambda * prod(1 - p[i, ]))
  }
  keep <- (n.iter / 10 + 1):n.iter
  list(N = N[keep], p = p[keep, ])
}

chains <- lapply(c(140, 200, 400, 800), function(start) gibbs(60000, start))
N <- sapply(chains, function(ch) ch$N)
m <- nrow(N)
W <- mean(apply(N, 2, var))
B <- m * var(colMeans(N))
cat("Potential scale reduction:", round(sqrt(((m - 1) * W + B) / (m * W)), 4), "\n")
cat("Posterior mean of N:", round(mean(N), 2), "\n")
print(quantile(N, c(0.025, 0.5, 0.975)))
print(round(colMeans(chains[[1]]$p), 3))
