# %% [markdown]
# # Solutions to 12. Meta-analysis
#
# First, what we need from the tutorial.
#
# ```r
# library(metafor)
# library(coda)
# library(future.apply)
# trials <- escalc("RR", tpos, tneg, cpos, cneg, data = dat.bcg,
#                  slab = paste(author, year))
# y <- c(trials$yi)
# v <- trials$vi
# k <- length(y)
# gibbs <- function(mu, tau, steps = 2000) {
#   mus <- numeric(steps)
#   taus <- numeric(steps)
#   for (i in 1:steps) {
#     precision <- 1 / v + 1 / tau^2
#     centre <- (y / v + mu / tau^2) / precision
#     theta <- rnorm(k, centre, 1 / sqrt(precision))
#     mu <- rnorm(1, mean(theta), tau / sqrt(k))
#     tau <- sqrt(sum((theta - mu)^2) / rchisq(1, k - 1))
#     mus[i] <- mu
#     taus[i] <- tau
#   }
#   mcmc(cbind(mu = mus, tau = taus))
# }
# set.seed(12)
# chains <- mcmc.list(future_lapply(
#   c(-3, -1, 1, 3), gibbs, tau = 0.01, future.seed = TRUE))
# kept <- window(chains, start = 501)
# ```

# %%
from rstyle import *
from rstyle.packages.coda import *
from rstyle.packages.metafor import *
from rstyle.packages.metafor import dat_bcg
from rstyle.parallel import *

trials = escalc("RR", "tpos", "tneg", "cpos", "cneg",
                data=dat_bcg, slab="paste(author, year)")
y = c(trials.yi)
v = trials.vi
k = length(y)


def gibbs(mu, tau, steps=2000):
    mus = numeric(steps)
    taus = numeric(steps)
    for i in range(steps):
        precision = 1 / v + 1 / tau**2
        centre = (y / v + mu / tau**2) / precision
        theta = rnorm(k, centre, 1 / sqrt(precision))
        mu = rnorm(1, mean(theta), tau / sqrt(k))
        tau = sqrt(sum((theta - mu) ** 2) / rchisq(1, k - 1))
        mus[i] = mu
        taus[i] = tau
    return mcmc(cbind(mu=mus, tau=taus))


set_seed(12)
chains = mcmc_list(future_lapply(
    c(-3, -1, 1, 3), gibbs, tau=0.01, future_seed=True))
kept = window(chains, start=501)

# %% [markdown]
# ## Exercise 1
#
# This is a *meta-regression*: the mean effect is now a straight line in latitude. In the plot, more
# precise trials have larger circles.
#
# ```r
# sloped <- rma(yi, vi, mods = ~ ablat, data = trials)
# round(c(tau2 = sloped$tau2, explained = sloped$R2), 2)
# predict(sloped, newmods = c(15, 50), transf = exp, digits = 2)
# plot(trials$ablat, y, cex = 0.3 / sqrt(v),
#      xlab = "degrees from the equator", ylab = "log risk ratio")
# abline(coef(sloped), col = "red")
# ```

# %%
sloped = rma("yi", "vi", mods="~ ablat", data=trials)
print_(round(c(tau2=sloped.tau2, explained=sloped.R2), 2))
print_(predict(sloped, newmods=c(15, 50), transf=exp, digits=2))
plot(trials.ablat, y, cex=0.3 / sqrt(v),
     xlab="degrees from the equator", ylab="log risk ratio")
abline(coef(sloped), col="red")

# %% [markdown]
# Latitude accounts for 76% of $\tau^2$, which falls from 0.31 to 0.08. At 15 degrees the risk ratio is
# 0.83, and its interval includes 1; at 50 degrees it is 0.30. This does not show a cause. Nobody
# assigned the trials to latitudes at random, and anything else that differs between the sites could be
# at work.
#
# ## Exercise 2
#
# As with tomorrow's loaf in tutorial 7, draw one new value for each draw of the parameters.
#
# ```r
# draws <- as.matrix(kept)
# set.seed(1)
# new <- rnorm(nrow(draws), draws[, "mu"], draws[, "tau"])
# round(exp(quantile(new, c(0.025, 0.5, 0.975))), 2)
# round(c(mean(draws[, "mu"] < 0), mean(new < 0)), 3)
# ```

# %%
draws = as_matrix(kept)
set_seed(1)
new = rnorm(nrow(draws), draws[:, "mu"], draws[:, "tau"])
print_(round(exp(quantile(new, c(0.025, 0.5, 0.975))), 2))
print_(round(c(mean(draws[:, "mu"] < 0), mean(new < 0)), 3))

# %% [markdown]
# The interval for the risk ratio, 0.11 to 2.0, is wider than the classical 0.15 to 1.55, because it
# allows for a larger $\tau$. That the vaccine helps on average is almost certain, at 99.9%. That it
# helps in one new setting has a probability of only 86%.
