# Coverage of the t interval on skewed data, and of Wald's interval for a proportion
set.seed(17)
covers <- function(n, level = 0.95) {
  x <- rchisq(n, df = 2)
  half <- qt(1 - (1 - level) / 2, n - 1) * sd(x) / sqrt(n)
  ci <- mean(x) + c(-1, 1) * half
  ci[1] < 2 && 2 < ci[2]
}
for (n in c(5, 10, 30, 100)) cat(n, mean(replicate(15000, covers(n))), "\n")
wald <- sapply(seq(0.05, 0.5, by = 0.05), function(p) {
  hits <- 0
  for (r in 1:20000) {
    p.hat <- rbinom(1, 40, p) / 40
    se <- sqrt(p.hat * (1 - p.hat) / 40)
    if (abs(p.hat - p) <= qnorm(0.975) * se) hits <- hits + 1
  }
  hits / 20000
})
wald
