# The Ising model on a torus, and the birthday problem
set.seed(20)
L <- 20
spins <- matrix(sample(c(-1, 1), L * L, replace = TRUE), L, L)
magnetisation <- numeric(500)
for (sweep in 1:500) {
  for (i in 1:L) {
    for (j in 1:L) {
      around <- spins[i %% L + 1, j] + spins[(i - 2) %% L + 1, j] + spins[i, j %% L + 1] + spins[i, (j - 2) %% L + 1]
      if (runif(1) < min(1, exp(-0.8 * spins[i, j] * around))) spins[i, j] <- -spins[i, j]
    }
  }
  magnetisation[sweep] <- abs(mean(spins))
}
summary(magnetisation)
mean(replicate(50000, any(duplicated(sample(1:365, 23, replace = TRUE)))))
