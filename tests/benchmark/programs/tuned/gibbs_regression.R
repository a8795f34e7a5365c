# A Gibbs sampler for a linear regression with a normal prior
set.seed(103)
n <- 40
X <- cbind(1, rnorm(n), runif(n))
y <- drop(X %*% c(1, 2, -1)) + rnorm(n)
XtX <- t(X) %*% X; Xty <- t(X) %*% y
draws <- 60000
beta <- matrix(NA, draws, 3); sigma2 <- rep(NA, draws)
s2 <- 1
for (s in 1:draws) {
  V <- solve(XtX / s2 + diag(0.01, 3))
  b <- V %*% Xty / s2 + t(chol(V)) %*% rnorm(3)
  s2 <- 1 / rgamma(1, 1 + n / 2, 1 + sum((y - X %*% b)^2) / 2)
  beta[s, ] <- b; sigma2[s] <- s2
}
round(c(colMeans(beta), mean(sigma2)), 4)
