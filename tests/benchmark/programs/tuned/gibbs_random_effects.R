# Gibbs sampler for a one-way normal random-effects model with unequal group sizes.
set.seed(1066)
J <- 10
n <- sample(4:12, J, replace = TRUE)
group <- rep(1:J, times = n)
y <- rnorm(J, 50, 4)[group] + rnorm(sum(n), 0, 6)
ybar <- tapply(y, group, mean)

S <- 40000
theta <- ybar
mu <- mean(y)
sigma2 <- var(y)
tau2 <- var(ybar)
draws <- matrix(0, S, 3)
colnames(draws) <- c("mu", "sigma", "tau")

for (s in 1:S) {
  for (j in 1:J) {
    v <- 1 / (n[j] / sigma2 + 1 / tau2)
    theta[j] <- rnorm(1, v * (n[j] * ybar[j] / sigma2 + mu / tau2), sqrt(v))
  }
  mu <- rnorm(1, mean(theta), sqrt(tau2 / J))
  sigma2 <- 1 / rgamma(1, 1 + length(y) / 2, 1 + sum((y - theta[group])^2) / 2)
  tau2 <- 1 / rgamma(1, 1 + J / 2, 1 + sum((theta - mu)^2) / 2)
  draws[s, ] <- c(mu, sqrt(sigma2), sqrt(tau2))
}

draws <- draws[1001:S, ]
print(round(rbind(mean = colMeans(draws), sd = apply(draws, 2, sd)), 3))
icc <- draws[, "tau"]^2 / (draws[, "tau"]^2 + draws[, "sigma"]^2)
cat("Intraclass correlation:", round(mean(icc), 3), "\n")
