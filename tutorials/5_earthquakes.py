# %% [markdown]
# # 5. The time between earthquakes
#
# Great earthquakes struck the Nankai Trough, off the south coast of Japan, in 1498, 1605, 1707 and
# 1854. What do three gaps tell us about how long the fault usually waits, and how regular it is? This
# is our first model with two parameters, so the likelihood is a surface.

# %%
from rstyle import *

# %% [markdown]
# ## The model
#
# Imagine that stress builds up at a steady rate, with random wobbles, and that the fault slips when it
# reaches a threshold. The waiting time $t$ then has the *Brownian passage time* distribution, also known
# as the inverse Gaussian:
#
# $$p(t) = \sqrt{\frac{\mu}{2 \pi v t^3}} \, \exp \left( -\frac{(t - \mu)^2}{2 v \mu t} \right).$$
#
# Its mean is $\mu$ and its standard deviation is $\mu \sqrt{v}$, so $v$ measures irregularity. We work
# with the logarithm, and leave out the factor with $2 \pi$ until we need it.
#
# ```r
# years <- c(1498, 1605, 1707, 1854)
# gaps <- diff(years)
# gaps
# log_shape <- function(t, mu, v)
#   0.5 * log(mu / (v * t^3)) - (t - mu)^2 / (2 * v * mu * t)
# bpt <- function(t, mu, v)
#   exp(log_shape(t, mu, v)) / sqrt(2 * pi)
#
# curve(bpt(x, 120, 0.02), 1, 300, n = 300,
#       xlab = "years between earthquakes", ylab = "density")
# curve(bpt(x, 120, 0.2), add = TRUE, lty = 2)
# rug(gaps, lwd = 2, col = "red")
# legend("topright", c("v = 0.02", "v = 0.2"), lty = c(1, 2))
# ```

# %%
years = c(1498, 1605, 1707, 1854)
gaps = diff(years)
print_(gaps)
log_shape = lambda t, mu, v: (
    0.5 * log(mu / (v * t**3)) - (t - mu)**2 / (2 * v * mu * t))
bpt = lambda t, mu, v: (
    exp(log_shape(t, mu, v)) / sqrt(2 * pi))

curve(lambda x: bpt(x, 120, 0.02), 1, 300, n=300,
      xlab="years between earthquakes", ylab="density")
curve(lambda x: bpt(x, 120, 0.2), add=True, lty=2)
rug(gaps, lwd=2, col="red")
legend("topright", c("v = 0.02", "v = 0.2"), lty=c(1, 2))

# %% [markdown]
# ## The likelihood surface
#
# If the gaps are independent their densities multiply, so their logarithms add. `outer` evaluates the
# sum at every point of a grid, and `contour` draws it like a map.
#
# ```r
# log_lik <- function(mu, v) {
#   total <- 0
#   for (gap in gaps) total <- total + log_shape(gap, mu, v)
#   total
# }
# mus <- seq(80, 180, length.out = 101)
# vs <- seq(0.01, 0.4, length.out = 101)
# contour(mus, vs, outer(mus, vs, log_lik), nlevels = 40,
#         xlab = "mean gap", ylab = "v")
# ```

# %%
def log_lik(mu, v):
    total = 0
    for gap in gaps:
        total = total + log_shape(gap, mu, v)
    return total


mus = seq(80, 180, length_out=101)
vs = seq(0.01, 0.4, length_out=101)
contour(mus, vs, outer(mus, vs, log_lik), nlevels=40,
        xlab="mean gap", ylab="v")

# %% [markdown]
# ## The summit
#
# `nlm` walks downhill from a starting point, so we give it the negative of the log-likelihood. It knows
# of no bounds, so we let it search over $\log v$, which keeps $v$ positive. A `code` of 1 or 2 means that
# it has converged.
#
# ```r
# depth <- function(p) -log_lik(p[1], exp(p[2]))
# fit <- nlm(depth, c(120, log(0.02)))
# mu_hat <- fit$estimate[1]
# v_hat <- exp(fit$estimate[2])
# cat(sprintf("mu = %.2f, v = %.4f\n", mu_hat, v_hat))
# fit$minimum
# fit$code
# ```

# %%
depth = lambda p: -log_lik(p[0], exp(p[1]))
fit = nlm(depth, c(120, log(0.02)))
mu_hat = fit.estimate[0]
v_hat = exp(fit.estimate[1])
cat(sprintf("mu = %.2f, v = %.4f\n", mu_hat, v_hat))
print_(fit.minimum)
print_(fit.code)

# %% [markdown]
# Check an optimiser whenever you can. For this model calculus gives the answer: the best $\mu$ is the
# mean gap, and the best $v$ is the mean of $\mu / t$, less 1.
#
# ```r
# mean(gaps)
# mean(mean(gaps) / gaps) - 1
# ```

# %%
print_(mean(gaps))
print_(mean(mean(gaps) / gaps) - 1)

# %% [markdown]
# The logarithm also makes a better map. In the first one, the summit was squeezed against the lower
# edge. This one shows the likelihood as a fraction of its greatest value. Three gaps leave $v$ uncertain
# by a factor of ten or more, and the larger $v$ is, the less we know about $\mu$.
#
# ```r
# log_vs <- seq(-6, 0, length.out = 101)
# relative <- function(mu, log_v)
#   exp(log_lik(mu, exp(log_v)) + fit$minimum)
# contour(mus, log_vs, outer(mus, log_vs, relative),
#         levels = c(0.05, 0.1, 0.25, 0.5, 0.75, 0.9),
#         xlab = "mean gap", ylab = "log v")
# points(mu_hat, log(v_hat), pch = 3, col = "red")
# ```

# %%
log_vs = seq(-6, 0, length_out=101)
relative = lambda mu, log_v: (
    exp(log_lik(mu, exp(log_v)) + fit.minimum))
contour(mus, log_vs, outer(mus, log_vs, relative),
        levels=c(0.05, 0.1, 0.25, 0.5, 0.75, 0.9),
        xlab="mean gap", ylab="log v")
points(mu_hat, log(v_hat), pch=3, col="red")

# %% [markdown]
# ## A forecast, and a warning
#
# The next great earthquake there came in 1946, after only 92 years. How likely was so short a gap? The
# best-fitting model says about 7%. With a $v$ four times as large, which the map shows to be quite
# plausible, it is far more. A forecast from the summit alone is too sure of itself.
#
# ```r
# chance_by <- function(t, mu, v)
#   integrate(function(s) bpt(s, mu, v), 0, t)$value
# round(chance_by(92, mu_hat, v_hat), 3)
# round(chance_by(92, mu_hat, 4 * v_hat), 3)
# ```

# %%
chance_by = lambda t, mu, v: (
    integrate(lambda s: bpt(s, mu, v), 0, t).value)
print_(round(chance_by(92, mu_hat, v_hat), 3))
print_(round(chance_by(92, mu_hat, 4 * v_hat), 3))

# %% [markdown]
# ## Exercises
#
# 1. Add 1946 to `years` and fit again. Under the new best fit, if 80 quiet years have passed, what is
#    the probability of an earthquake in the next 30? Use `chance_by` and the rule for conditional
#    probability.
# 2. Take a prior that is flat in $\mu$ and $\log v$ over the last map. The grid of `relative` values,
#    divided by its sum, is then the posterior. Average `chance_by(92, mu, v)` over it, and compare the
#    result with the 7% from the summit.
