# The size of the pooled and of Welch's t test when the variances differ
set.seed(108)
reps <- 12000
pooled <- welch <- logical(reps)
for (i in 1:reps) {
  x <- rnorm(8, sd = 3); y <- rnorm(24)
  pooled[i] <- t.test(x, y, var.equal = TRUE)$p.value < 0.05
  welch[i] <- t.test(x, y)$p.value < 0.05
}
c(mean(pooled), mean(welch))
