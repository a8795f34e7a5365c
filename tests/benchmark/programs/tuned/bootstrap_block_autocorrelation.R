# Moving-block bootstrap of the lag-one autocorrelation of an AR(1) series.
set.seed(77)
n <- 120
x <- as.numeric(arima.sim(list(ar = 0.6), n = n))

lag1 <- function(z) {
  z <- z - mean(z)
  sum(z[-1] * z[-length(z)]) / sum(z^2)
}

block.resample <- function(z, len) {
  starts <- sample(length(z) - len + 1, ceiling(length(z) / len), replace = TRUE)
  index <- unlist(lapply(starts, function(s) s:(s + len - 1)))
  z[index[seq_along(z)]]
}

B <- 10000
r <- lag1(x)
results <- data.frame(block = c(3, 6, 12, 20), bias = NA, se = NA)
for (i in seq_len(nrow(results))) {
  r.star <- replicate(B, lag1(block.resample(x, results$block[i])))
  results$bias[i] <- mean(r.star) - r
  results$se[i] <- sd(r.star)
}

cat("Sample autocorrelation:", round(r, 4), "\n")
cat("Large-sample standard error:", round(sqrt((1 - r^2) / n), 4), "\n")
print(round(results, 4))
