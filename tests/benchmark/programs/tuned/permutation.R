# Permutation test with Welch's statistic
set.seed(16)
treated <- round(rnorm(14, 26, 5), 1)
control <- round(rnorm(12, 22, 5), 1)
welch <- function(a, b) (mean(a) - mean(b)) / sqrt(var(a) / length(a) + var(b) / length(b))
z <- c(treated, control)
observed <- welch(treated, control)
R <- 49999
reps <- numeric(R)
for (i in seq_len(R)) {
  k <- sample(length(z), size = length(treated))
  reps[i] <- welch(z[k], z[-k])
}
mean(c(observed, reps) >= observed)
