# %% [markdown]
# # Solutions to 5. The time between earthquakes
#
# First, what we need from the tutorial.
#
# ```r
# years <- c(1498, 1605, 1707, 1854)
# gaps <- diff(years)
# log_shape <- function(t, mu, v)
#   0.5 * log(mu / (v * t^3)) - (t - mu)^2 / (2 * v * mu * t)
# bpt <- function(t, mu, v)
#   exp(log_shape(t, mu, v)) / sqrt(2 * pi)
# log_lik <- function(mu, v) {
#   total <- 0
#   for (gap in gaps) total <- total + log_shape(gap, mu, v)
#   total
# }
# mus <- seq(80, 180, length.out = 101)
# log_vs <- seq(-6, 0, length.out = 101)
# chance_by <- function(t, mu, v)
#   integrate(function(s) bpt(s, mu, v), 0, t)$value
# ```

# %%
from rstyle import *

years = c(1498, 1605, 1707, 1854)
gaps = diff(years)
log_shape = lambda t, mu, v: (
    0.5 * log(mu / (v * t**3)) - (t - mu)**2 / (2 * v * mu * t))
bpt = lambda t, mu, v: (
    exp(log_shape(t, mu, v)) / sqrt(2 * pi))


def log_lik(mu, v):
    total = 0
    for gap in gaps:
        total = total + log_shape(gap, mu, v)
    return total


mus = seq(80, 180, length_out=101)
log_vs = seq(-6, 0, length_out=101)
chance_by = lambda t, mu, v: (
    integrate(lambda s: bpt(s, mu, v), 0, t).value)

# %% [markdown]
# ## Exercise 1
#
# The formulas for the summit spare us a search. We want the probability of a gap between 80 and 110
# years, given that it is over 80.
#
# ```r
# four <- diff(c(years, 1946))
# mu_new <- mean(four)
# v_new <- mean(mu_new / four) - 1
# cat(sprintf("mu = %.2f, v = %.4f\n", mu_new, v_new))
# by_80 <- chance_by(80, mu_new, v_new)
# by_110 <- chance_by(110, mu_new, v_new)
# round((by_110 - by_80) / (1 - by_80), 3)
# ```

# %%
four = diff(c(years, 1946))
mu_new = mean(four)
v_new = mean(mu_new / four) - 1
cat(sprintf("mu = %.2f, v = %.4f\n", mu_new, v_new))
by_80 = chance_by(80, mu_new, v_new)
by_110 = chance_by(110, mu_new, v_new)
print_(round((by_110 - by_80) / (1 - by_80), 3))

# %% [markdown]
# The best fit gives 48%. That is an exercise, and no forecast: it rests on four gaps and on the summit
# alone.
#
# ## Exercise 2
#
# We go back to the three gaps. One could call `chance_by` for each of the 10,201 cells, but it is
# quicker to average the densities first, and integrate once. The constant in `relative` cancels when
# we divide by the sum.
#
# ```r
# cells <- expand.grid(mu = mus, v = exp(log_vs))
# weight <- exp(log_lik(cells$mu, cells$v))
# weight <- weight / sum(weight)
# predictive <- Vectorize(function(t)
#   sum(weight * bpt(t, cells$mu, cells$v)))
# round(integrate(predictive, 0, 92)$value, 3)
# ```

# %%
cells = expand_grid(mu=mus, v=exp(log_vs))
weight = exp(log_lik(cells.mu, cells.v))
weight = weight / sum(weight)
predictive = Vectorize(lambda t:
    sum(weight * bpt(t, cells.mu, cells.v)))
print_(round(integrate(predictive, 0, 92).value, 3))

# %% [markdown]
# The probability is 17.5%, more than twice the summit's 7%. Once we admit how little three gaps say
# about the parameters, the earthquake of 1946 is no great surprise.
