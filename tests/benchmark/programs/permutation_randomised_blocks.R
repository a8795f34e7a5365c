# Simulates the randomisation distribution of the F statistic in a blocked field trial.
set.seed(1648)
b <- 6
k <- 4
block <- gl(b, k)
variety <- factor(rep(LETTERS[1:k], times = b))
yield <- 30 + rnorm(b, sd = 3)[block] + c(0, 0.5, 2, 2.5)[variety] + 1.5 * rt(b * k, df = 4)

f_stat <- function(y) {
  grand <- mean(y)
  ss_variety <- b * sum((tapply(y, variety, mean) - grand)^2)
  ss_block <- k * sum((tapply(y, block, mean) - grand)^2)
  ss_error <- sum((y - grand)^2) - ss_variety - ss_block
  (ss_variety / (k - 1)) / (ss_error / ((b - 1) * (k - 1)))
}

observed <- f_stat(yield)
R <- 7999
f_perm <- numeric(R)
for (r in 1:R) {
  shuffled <- unlist(lapply(split(yield, block), sample))
  f_perm[r] <- f_stat(shuffled)
}
cat("Observed F:", observed, "\n")
cat("Permutation p-value:", (1 + sum(f_perm >= observed)) / (R + 1), "\n")
cat("Normal-theory p-value:", pf(observed, k - 1, (b - 1) * (k - 1), lower.tail = FALSE), "\n")
cat("Permutation 5% critical value:", quantile(f_perm, 0.95), "\n")
