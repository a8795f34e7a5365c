# Bootstrap standard errors of a median and a correlation
set.seed(15)
d <- data.frame(x = rexp(30, 1 / 10))
d$y <- 0.5 * d$x + rnorm(30, sd = 4)
B <- 30000
medians <- replicate(B, median(sample(d$x, replace = TRUE)))
sd(medians)
r <- numeric(B)
for (b in 1:B) {
  i <- sample(1:nrow(d), size = nrow(d), replace = TRUE)
  r[b] <- cor(d$x[i], d$y[i])
}
quantile(r, c(0.025, 0.975))
