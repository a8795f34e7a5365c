# %% [markdown]
# # 9. Markov chain Monte Carlo
#
# So far, every posterior had a ready-made `r` function or fitted on a grid. Most do neither. *Markov
# chain Monte Carlo* draws from any density that we can evaluate, even without the constant that makes
# its area 1. We write the simplest such method as a plain loop, check it, tune it, and compile it.

# %%
from rstyle import *

# %% [markdown]
# ## A posterior with no name
#
# Nine students time the same ten swings of a pendulum, and one of them miscounts. The times, in seconds,
# are invented for this lesson. A normal model would follow the mean, which the slip drags upwards. We
# use the Cauchy distribution, whose heavy tails expect a wild value now and then.
#
# For now we fix its scale at 0.2 seconds, and give its centre $\mu$ a flat prior. The log-posterior is
# then the log-likelihood, up to a constant.
#
# ```r
# times <- c(20.1, 19.8, 20.3, 20.0, 22.1, 19.9, 20.2, 19.6, 20.1)
# c(mean(times), median(times))
# log_post <- function(mu, scale)
#   sum(dcauchy(times, mu, scale, log = TRUE))
# ```

# %%
times = c(20.1, 19.8, 20.3, 20.0, 22.1, 19.9, 20.2, 19.6, 20.1)
print_(c(mean(times), median(times)))
log_post = lambda mu, scale: (
    sum(dcauchy(times, mu, scale, log=True)))

# %% [markdown]
# ## The Metropolis rule
#
# From where you are, propose a random step. If the posterior is higher there, go. If it is lower, go
# with a probability equal to the ratio of the two heights; otherwise stay, and record the old place
# again. In the long run, the chain spends time at each place in proportion to the posterior. Only a
# ratio is needed, so the unknown constant cancels.
#
# ```r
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
# set.seed(9)
# chain <- metropolis(10000, stride = 0.25, here = 23)
# plot(head(chain, 400), type = "l", xlab = "step", ylab = "mu")
# ```

# %%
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


set_seed(9)
chain = metropolis(10000, stride=0.25, here=23)
plot(head(chain, 400), type="l", xlab="step", ylab="mu")

# %% [markdown]
# We started far off on purpose. The early steps, the *burn-in*, say more about the start than about the
# posterior, so we drop them. With a single unknown, we can check the rest against the exact density.
#
# ```r
# kept <- tail(chain, -500)
# quantile(kept, c(0.025, 0.5, 0.975))
# shape <- Vectorize(function(mu) exp(log_post(mu, 0.2)))
# area <- integrate(shape, 19, 21)$value
# hist(kept, breaks = 40, freq = FALSE, xlab = "mu", main = "")
# curve(shape(x) / area, add = TRUE, col = "red", lwd = 2)
# ```

# %%
kept = tail(chain, -500)
print_(quantile(kept, c(0.025, 0.5, 0.975)))
shape = Vectorize(lambda mu: exp(log_post(mu, 0.2)))
area = integrate(shape, 19, 21).value
hist(kept, breaks=40, freq=False, xlab="mu", main="")
curve(lambda x: shape(x) / area, add=True, col="red", lwd=2)

# %% [markdown]
# ## Choosing the stride
#
# Any stride is right in the end, but some are slow. Tiny steps are nearly all accepted and go nowhere;
# huge ones are nearly all refused. Either way, each draw resembles the last, as the *autocorrelation* on
# the right shows. With one unknown, aim to accept a little under half of the proposals.
# Tutorial 12 puts numbers on such checks, with the package coda.
#
# ```r
# par(mfrow = c(3, 2), mar = c(4, 4, 2, 1))
# for (stride in c(0.02, 0.25, 5)) {
#   trial <- metropolis(2000, stride, here = 20)
#   accepted <- mean(diff(trial) != 0)
#   cat(sprintf("stride %4.2f accepts %.2f\n", stride, accepted))
#   plot(trial, type = "l", main = paste("stride", stride))
#   acf(trial, lag.max = 40, main = "")
# }
# par(mfrow = c(1, 1), mar = c(5.1, 4.1, 4.1, 2.1))
# ```

# %%
par(mfrow=c(3, 2), mar=c(4, 4, 2, 1))
for stride in c(0.02, 0.25, 5):
    trial = metropolis(2000, stride, here=20)
    accepted = mean(diff(trial) != 0)
    cat(sprintf("stride %4.2f accepts %.2f\n", stride, accepted))
    plot(trial, type="l", main=paste("stride", stride))
    acf(trial, lag_max=40, main="")
par(mfrow=c(1, 1), mar=c(5.1, 4.1, 4.1, 2.1))

# %% [markdown]
# ## Two unknowns, compiled
#
# Now let the scale be unknown too, with a prior that is flat in its logarithm. We propose a step in $\mu$
# and in that logarithm together, which multiplies the scale by a random factor.
#
# More unknowns need longer chains, and each step has to wait for the one before, so the loop cannot be
# turned into vector arithmetic. `@jit` compiles it to machine code, along with `log_post`. The first call
# takes a few seconds. The compiled loop draws from the same random stream, so its chain is still R's.
#
# ```r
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
# set.seed(9)
# draws <- explore(100000, mu = 20, scale = 0.2)
# colnames(draws) <- c("mu", "scale")
# apply(draws, 2, quantile, c(0.025, 0.5, 0.975))
# plot(tail(draws, 5000), log = "y", pch = 20, cex = 0.5)
# ```

# %%
@jit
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


set_seed(9)
draws = explore(100000, mu=20, scale=0.2)
draws = set_colnames(draws, c("mu", "scale"))
print_(apply(draws, 2, quantile, c(0.025, 0.5, 0.975)))
plot(tail(draws, 5000), log="y", pch=20, cex=0.5)

# %% [markdown]
# The interval for $\mu$ has hardly changed, so 0.2 was a fair guess at the scale, and the miscount
# still has almost no say. What did compiling gain? Time a step of each loop, in microseconds.

# %%
from timeit import repeat

plain = repeat(lambda: metropolis(10000, 0.25, 20), number=1)
fast = repeat(lambda: explore(10000, 20, 0.2), number=1)
print(f"plain, one unknown: {min(plain) * 100:5.2f}")
print(f"@jit, two unknowns: {min(fast) * 100:5.2f}")

# %% [markdown]
# ## Exercises
#
# 1. Replace `dcauchy` by `dnorm` in `log_post`, and run `explore` again. Compare its interval for $\mu$
#    with that of `t_test(times)`. Why should they agree, and what has the miscount done to both?
# 2. Set `times = c(18, 18.1, 22, 22.1)` with the Cauchy model, and run `metropolis` from 18 and from 22
#    with a stride of 0.05. Each trace looks healthy by itself. What do the two together tell you, and
#    which stride cures it?
