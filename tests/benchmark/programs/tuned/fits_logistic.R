# The bias of a logistic slope, by nlm and by glm
set.seed(112)
x <- seq(-2, 2, length.out = 40)
minus_loglik <- function(b, y) -sum(dbinom(y, 1, plogis(b[1] + b[2] * x), log = TRUE))
slopes <- replicate(1000, {
  y <- rbinom(40, 1, plogis(0.5 * x))
  c(nlm(minus_loglik, c(0, 0), y = y)$estimate[2], coef(glm(y ~ x, family = binomial))[[2]])
})
round(rowMeans(slopes), 3)
