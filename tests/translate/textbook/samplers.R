set.seed(11)
N = 2000
chain = numeric(N)
x = 0
p = 1 / (1 + x^2)
accepted = 0
for (i in 1:N) {
  y = rnorm(1, x, 1)
  q = 1 / (1 + y^2)
  if (runif(1) < q / p) {
    x = y; p = q
    accepted = accepted + 1
  }
  chain[i] = x
}
accepted / N
median(chain)

# Gibbs sampling for a normal mean and precision
y <- c(9.1, 10.4, 8.7, 11.2, 10.0, 9.6)
n <- length(y)
draws <- 500
mu <- tau <- numeric(draws)
mu[1] <- 0; tau[1] <- 1
for (s in 2:draws) {
  mu[s] <- rnorm(1, mean(y), 1 / sqrt(n * tau[s-1]))
  tau[s] <- rgamma(1, n / 2, sum((y - mu[s])^2) / 2)
}
c(mean(mu[-(1:100)]), sd(mu[-1]))

bivariate <- function(steps, rho) {
  out <- matrix(0, steps, 2)
  u <- v <- 0
  for (t in seq_len(steps)) {
    u <- rnorm(1, rho * v, sqrt(1 - rho^2))
    v <- rnorm(1, rho * u, sqrt(1 - rho^2))
    out[t, ] <- c(u, v)
  }
  out
}
for (steps in c(50, 400)) print(cor(bivariate(steps, 0.8))[1, 2])

metropolis <- function(log.density, start, n = 300, scale = 0.5) {
  path <- rep(start, n)
  for (i in 2:n) {
    proposal <- path[i - 1] + scale * rnorm(1)
    ratio <- exp(log.density(proposal) - log.density(path[i - 1]))
    path[i] <- if (runif(1) < ratio) proposal else path[i - 1]
  }
  path
}
mean(metropolis(function(z) -z^2 / 2, 1))
