# Resampling the rows of a data frame, for a ratio of means and a difference of medians
set.seed(106)
B <- 20000
ratio <- gap <- numeric(B)
for (b in 1:B) {
  d <- mtcars[sample(nrow(mtcars), replace = TRUE), ]
  ratio[b] <- mean(d$hp) / mean(d$wt)
  gap[b] <- median(d$mpg[d$am == 1]) - median(d$mpg[d$am == 0])
}
quantile(ratio, c(0.05, 0.95))
quantile(gap, c(0.05, 0.95))
