"""Samplers of a course on MCMC, in Python and in R, for the tests and the benchmark."""

from rstyle import *


def metropolis(steps, y):
    """A random walk on the posterior of a normal mean with a Cauchy prior."""
    centre, spread = mean(y), 2 / sqrt(length(y))
    chain = numeric(steps)
    here = 0.0
    height = dnorm(centre, here, spread) * dcauchy(here)
    for i in range(steps):
        there = rnorm(1, here, sd=1.5)
        new_height = dnorm(centre, there, spread) * dcauchy(there)
        if runif(1) < new_height / height:
            here, height = there, new_height
        chain[i] = here
    return chain


def heavy_tails(steps, y):
    """The same walk, for a t likelihood and a flat prior."""
    centre, spread, df = mean(y), sd(y) / sqrt(length(y)), length(y) - 1
    chain = numeric(steps)
    here = 0.0
    for i in range(steps):
        there = here + runif(1, -1, 1)
        if runif(1) < dt((there - centre) / spread, df) / dt((here - centre) / spread, df):
            here = there
        chain[i] = here
    return chain


def gibbs(steps, y):
    """The mean and the precision of normal data, each drawn given the other."""
    n, centre = length(y), mean(y)
    squares = sum((y - centre) ** 2)
    means = numeric(steps)
    precision = 1.0
    for i in range(steps):
        mu = rnorm(1, centre, 1 / sqrt(n * precision))
        precision = rgamma(1, n / 2, rate=(squares + n * (centre - mu) ** 2) / 2)
        means[i] = mu
    return means


def ising(steps, y):
    """The magnetisation of spins on a torus, flipped one at a time."""
    n = length(y)
    spin = matrix(1, n, n)
    total = n * n * 1.0
    trace = numeric(steps)
    for step in range(steps):
        i = sample(n, 1) - 1
        j = sample(n, 1) - 1
        near = spin[i - 1, j] + spin[(i + 1) % n, j] + spin[i, j - 1] + spin[i, (j + 1) % n]
        if runif(1) < exp(-0.8 * spin[i, j] * near):
            spin[i, j] = -spin[i, j]
            total += 2 * spin[i, j]
        trace[step] = total
    return trace


IN_R = {
    "metropolis": """metropolis <- function(steps, y) {
  centre <- mean(y); spread <- 2 / sqrt(length(y))
  chain <- numeric(steps)
  here <- 0
  height <- dnorm(centre, here, spread) * dcauchy(here)
  for (i in 1:steps) {
    there <- rnorm(1, here, sd = 1.5)
    new_height <- dnorm(centre, there, spread) * dcauchy(there)
    if (runif(1) < new_height / height) { here <- there; height <- new_height }
    chain[i] <- here
  }
  chain
}""",
    "heavy_tails": """heavy_tails <- function(steps, y) {
  centre <- mean(y); spread <- sd(y) / sqrt(length(y)); df <- length(y) - 1
  chain <- numeric(steps)
  here <- 0
  for (i in 1:steps) {
    there <- here + runif(1, -1, 1)
    if (runif(1) < dt((there - centre) / spread, df) / dt((here - centre) / spread, df)) here <- there
    chain[i] <- here
  }
  chain
}""",
    "gibbs": """gibbs <- function(steps, y) {
  n <- length(y); centre <- mean(y)
  squares <- sum((y - centre)^2)
  means <- numeric(steps)
  precision <- 1
  for (i in 1:steps) {
    mu <- rnorm(1, centre, 1 / sqrt(n * precision))
    precision <- rgamma(1, n / 2, rate = (squares + n * (centre - mu)^2) / 2)
    means[i] <- mu
  }
  means
}""",
    "ising": """ising <- function(steps, y) {
  n <- length(y)
  spin <- matrix(1, n, n)
  total <- n * n
  trace <- numeric(steps)
  for (step in 1:steps) {
    i <- sample(n, 1)
    j <- sample(n, 1)
    near <- spin[(i - 2) %% n + 1, j] + spin[i %% n + 1, j] + spin[i, (j - 2) %% n + 1] + spin[i, j %% n + 1]
    if (runif(1) < exp(-0.8 * spin[i, j] * near)) {
      spin[i, j] <- -spin[i, j]
      total <- total + 2 * spin[i, j]
    }
    trace[step] <- total
  }
  trace
}""",
}
