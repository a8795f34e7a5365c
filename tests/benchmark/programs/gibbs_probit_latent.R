# Simulates the posterior of a probit model by Gibbs sampling with truncated normal latent variables.
set.seed(5521)
n <- 150
dose <- runif(n, -2, 2)
female <- rbinom(n, 1, 0.5)
X <- cbind(intercept = 1, dose, female)
y <- as.numeric(X %*% c(-0.3, 0.9, 0.5) + rnorm(n) > 0)

V <- solve(crossprod(X) + diag(1 / 25, 3))
L <- t(chol(V))
lower <- ifelse(y == 1, 0, -Inf)
upper <- ifelse(y == 1, Inf, 0)

S <- 30000
beta <- rep(0, 3)
BETA <- matrix(NA, S, 3)
for (s in 1:S) {
  eta <- drop(X %*% beta)
  u <- runif(n, pnorm(lower - eta), pnorm(upper - eta))
  z <- eta + qnorm(u)
  beta <- V %*% t(X) %*% z + L %*% rnorm(3)
  BETA[s, ] <- beta
}
BETA <- BETA[-(1:1000), ]
colnames(BETA) <- colnames(X)
print(round(rbind(mean = colMeans(BETA), sd = apply(BETA, 2, sd)), 3))
cat("Median effective dose in males:", median(-BETA[, 1] / BETA[, 2]), "\n")
