# Time for a simple random walk on a circle to visit every point, and the last point it reaches.
set.seed(42)
cover <- function(m) {
  visited <- rep(FALSE, m)
  position <- 0
  visited[1] <- TRUE
  steps <- 0
  while (!all(visited)) {
    position <- (position + sample(c(-1, 1), 1)) %% m
    visited[position + 1] <- TRUE
    steps <- steps + 1
  }
  c(steps, position)
}

m <- 12
trials <- 5000
sims <- replicate(trials, cover(m))
cat("Mean cover time:", mean(sims[1, ]), " theory:", m * (m - 1) / 2, "\n")
cat("Standard deviation:", round(sd(sims[1, ]), 2), "\n")

# Every point other than the start is equally likely to be the last one reached.
last <- table(sims[2, ])
print(round(last / trials, 3))
cat("Chi-squared p-value for uniformity:", round(chisq.test(last)$p.value, 3), "\n")
