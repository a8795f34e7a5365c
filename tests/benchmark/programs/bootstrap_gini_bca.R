# Simulates bootstrap percentile and BCa intervals for the Gini coefficient of household incomes.
set.seed(3306)
income <- round(rlnorm(120, meanlog = 10.3, sdlog = 0.75))

gini <- function(x) {
  x <- sort(x)
  n <- length(x)
  sum((2 * seq_len(n) - n - 1) * x) / (n * sum(x))
}

estimate <- gini(income)
B <- 30000
boot <- replicate(B, gini(sample(income, replace = TRUE)))

jack <- sapply(seq_along(income), function(i) gini(income[-i]))
d <- mean(jack) - jack
accel <- sum(d^3) / (6 * sum(d^2)^1.5)
z0 <- qnorm(mean(boot < estimate))
z <- qnorm(c(0.025, 0.975))
adjusted <- pnorm(z0 + (z0 + z) / (1 - accel * (z0 + z)))

cat("Gini:", round(estimate, 4), " bias:", round(mean(boot) - estimate, 4),
    " se:", round(sd(boot), 4), "\n")
cat("Percentile:", round(quantile(boot, c(0.025, 0.975)), 4), "\n")
cat("BCa:", round(quantile(boot, adjusted), 4), "\n")
