# The sampling distribution of Weibull estimates, and of a least-squares slope
set.seed(22)
negloglik <- function(par, x) {
  shape <- exp(par[1]); scale <- exp(par[2])
  -sum(log(shape / scale) + (shape - 1) * log(x / scale) - (x / scale)^shape)
}
estimates <- matrix(NA, 1500, 2)
for (r in 1:1500) {
  x <- rweibull(50, shape = 1.5, scale = 2)
  estimates[r, ] <- exp(optim(c(0, 0), negloglik, x = x)$par)
}
round(apply(estimates, 2, sd), 4)
X <- cbind(1, 1:20)
slopes <- replicate(20000, {
  y <- 2 + 0.5 * X[, 2] + rt(20, 4)
  solve(t(X) %*% X, t(X) %*% y)[2]
})
round(c(mean(slopes), sd(slopes)), 4)
