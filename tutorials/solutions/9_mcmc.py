# %% [markdown]
# # Solutions to 9. Markov chain Monte Carlo
#
# First, what we need from the tutorial. These chains are short, so we leave `@jit` off.
#
# ```r
# times <- c(20.1, 19.8, 20.3, 20.0, 22.1, 19.9, 20.2, 19.6, 20.1)
# metropolis <- function(steps, stride, here) {
#   chain <- numeric(steps)
#   height <- log_post(here, 0.2)
#   for (i in 1:steps) {
#     there <- rnorm(1, here, stride)
#     new_height <- log_post(there, 0.2)
#     if (log(runif(1)) < new_height - height) {
#       here <- there
#       height <- new_height
#     }
#     chain[i] <- here
#   }
#   chain
# }
# explore <- function(steps, mu, scale) {
#   draws <- matrix(0, steps, 2)
#   height <- log_post(mu, scale)
#   for (i in 1:steps) {
#     new_mu <- rnorm(1, mu, 0.15)
#     new_scale <- scale * exp(rnorm(1, 0, 0.7))
#     new_height <- log_post(new_mu, new_scale)
#     if (log(runif(1)) < new_height - height) {
#       mu <- new_mu
#       scale <- new_scale
#       height <- new_height
#     }
#     draws[i, ] <- c(mu, scale)
#   }
#   draws
# }
# ```

# %%
from rstyle import *

times = c(20.1, 19.8, 20.3, 20.0, 22.1, 19.9, 20.2, 19.6, 20.1)


def metropolis(steps, stride, here):
    chain = numeric(steps)
    height = log_post(here, 0.2)
    for i in range(steps):
        there = rnorm(1, here, stride)
        new_height = log_post(there, 0.2)
        if log(runif(1)) < new_height - height:
            here = there
            height = new_height
        chain[i] = here
    return chain


def explore(steps, mu, scale):
    draws = matrix(0, steps, 2)
    height = log_post(mu, scale)
    for i in range(steps):
        new_mu = rnorm(1, mu, 0.15)
        new_scale = scale * exp(rnorm(1, 0, 0.7))
        new_height = log_post(new_mu, new_scale)
        if log(runif(1)) < new_height - height:
            mu = new_mu
            scale = new_scale
            height = new_height
        draws[i, :] = c(mu, scale)
    return draws

# %% [markdown]
# ## Exercise 1
#
# `explore` calls whatever `log_post` now is, so one line changes the model.
#
# ```r
# log_post <- function(mu, scale)
#   sum(dnorm(times, mu, scale, log = TRUE))
# set.seed(9)
# normal <- explore(20000, mu = 20, scale = 0.7)
# round(quantile(normal[, 1], c(0.025, 0.975)), 2)
# round(c(t.test(times)$conf.int), 2)
# ```

# %%
log_post = lambda mu, scale: (
    sum(dnorm(times, mu, scale, log=True)))
set_seed(9)
normal = explore(20000, mu=20, scale=0.7)
print_(round(quantile(normal[:, 0], c(0.025, 0.975)), 2))
print_(round(c(t_test(times).conf_int), 2))

# %% [markdown]
# They agree but for the chain's noise, because this is the model and the prior of tutorial 7, whose
# posterior for $\mu$ is the t. The miscount has pulled both up by about 0.2 seconds, and made them
# nearly three times as wide as the Cauchy model's interval.
#
# ## Exercise 2
#
# Put the Cauchy model back, and draw the two chains on one plot.
#
# ```r
# times <- c(18, 18.1, 22, 22.1)
# log_post <- function(mu, scale)
#   sum(dcauchy(times, mu, scale, log = TRUE))
# set.seed(9)
# par(mfrow = c(1, 2))
# for (stride in c(0.05, 4)) {
#   low <- metropolis(5000, stride, here = 18)
#   high <- metropolis(5000, stride, here = 22)
#   matplot(cbind(low, high), type = "l", lty = 1, xlab = "step",
#           ylab = "mu", main = paste("stride", stride))
#   print(round(c(mean(low > 20), mean(high > 20)), 2))
# }
# par(mfrow = c(1, 1))
# ```

# %%
times = c(18, 18.1, 22, 22.1)
log_post = lambda mu, scale: (
    sum(dcauchy(times, mu, scale, log=True)))
set_seed(9)
par(mfrow=c(1, 2))
for stride in c(0.05, 4):
    low = metropolis(5000, stride, here=18)
    high = metropolis(5000, stride, here=22)
    matplot(cbind(low, high), type="l", lty=1, xlab="step",
            ylab="mu", main=paste("stride", stride))
    print_(round(c(mean(low > 20), mean(high > 20)), 2))
par(mfrow=c(1, 1))

# %% [markdown]
# The posterior has two peaks, which by symmetry hold half of it each. With small steps, each chain
# stays on the peak where it began, and only their disagreement shows that neither has converged. A
# stride of 4, the distance between the peaks, has most of its proposals refused, but both chains then
# spend about half of their time on each side.
