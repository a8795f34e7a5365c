# %% [markdown]
# # 12. Meta-analysis
#
# Does the BCG vaccine prevent tuberculosis? Thirteen trials asked, and they disagree. A
# *meta-analysis* weighs them together, to learn the average effect, how much the effect varies, and
# what to expect next time. We do it classically, then with Bayes' theorem, and last by several Markov
# chains at once.
#
# The trials were collected by Colditz and others (1994). R's `library` becomes an import. To run the R
# column, install the packages metafor, coda and future.apply; in Python they are part of rstyle.
#
# ```r
# library(metafor)
# library(coda)
# library(future.apply)
# ```

# %%
from rstyle import *
from rstyle.packages.coda import *
from rstyle.packages.metafor import *
from rstyle.packages.metafor import dat_bcg
from rstyle.parallel import *

# %% [markdown]
# ## One number from each trial
#
# Each trial counted those who fell ill and those who did not, among the vaccinated (`tpos`, `tneg`)
# and the controls (`cpos`, `cneg`). The *risk ratio* is the share of the vaccinated who fell ill, over
# that of the controls, so a ratio below 1 favours the vaccine. Its logarithm is nearer to normal.
# `escalc` adds that as `yi`, and its sampling variance as `vi`. Trials that saw many cases have small
# variances.
#
# ```r
# trials <- escalc("RR", tpos, tneg, cpos, cneg, data = dat.bcg,
#                  slab = paste(author, year))
# trials[c("year", "tpos", "tneg", "cpos", "cneg", "yi", "vi")]
# ```

# %%
trials = escalc("RR", "tpos", "tneg", "cpos", "cneg",
                data=dat_bcg, slab="paste(author, year)")
print_(
    trials[["year", "tpos", "tneg", "cpos", "cneg", "yi", "vi"]])

# %% [markdown]
# ## One effect, or many?
#
# If all the trials measured one and the same effect, the best estimate would be their mean, weighted
# by $1 / v_i$. That gives a risk ratio of 0.65, with a narrow interval. But the statistic $Q$, the
# weighted sum of squares about that mean, should then be near its 12 degrees of freedom. It is 152.
# The trials differ by far more than chance, so the narrow interval is not to be believed.
#
# ```r
# common <- rma(yi, vi, data = trials, method = "EE")
# predict(common, transf = exp, digits = 2)
# common$QE
# ```

# %%
common = rma("yi", "vi", data=trials, method="EE")
print_(predict(common, transf=exp, digits=2))
print_(common.QE)

# %% [markdown]
# The *random-effects* model is hierarchical, like that of tutorial 8. Each trial has its own true
# effect $\theta_i$, and these vary about a mean $\mu$ with standard deviation $\tau$:
#
# $$y_i \sim \mathrm{Normal}(\theta_i, v_i), \qquad \theta_i \sim \mathrm{Normal}(\mu, \tau^2).$$
#
# The estimate of $\tau$ is 0.56, and $I^2$ says that 92% of the variation among the results is real,
# and not sampling noise. The estimate of $\mu$ is −0.71.
#
# ```r
# fit <- rma(yi, vi, data = trials)
# fit
# predict(fit, transf = exp, digits = 2)
# ```

# %%
fit = rma("yi", "vi", data=trials)
print_(fit)
print_(predict(fit, transf=exp, digits=2))

# %% [markdown]
# So in a typical setting the vaccine halves the risk: the ratio is 0.49, with a confidence interval of
# 0.34 to 0.70. The *prediction interval*, 0.15 to 1.55, is for the true effect in one new setting, and
# it reaches past 1: in some places the vaccine may not help at all. Report both.
#
# ## Two pictures
#
# A *forest plot* shows every trial with its interval, and the mean as a diamond. Larger squares have
# more weight.
#
# A *funnel plot* puts precise trials at the top. With one common effect, 95% of the points would fall
# inside the triangle. A gap at the lower right would hint that small trials with disappointing results
# went unpublished. Here even the precise trials fall outside on both sides, which is the variation
# that we have just measured.
#
# ```r
# forest(fit, atransf = exp, at = log(c(0.05, 0.25, 1, 4)),
#        xlim = c(-9, 5), cex = 0.8)
# funnel(fit)
# ```

# %%
forest(fit, atransf=exp, at=log(c(0.05, 0.25, 1, 4)),
       xlim=c(-9, 5), cex=0.8)
funnel(fit)

# %% [markdown]
# ## Admitting that $\tau$ is uncertain
#
# Those intervals treat the estimate of $\tau$ as exact, though it rests on only thirteen trials. A
# Bayesian analysis averages over all its plausible values. With flat priors on $\mu$ and $\tau$,
# `bayesmeta` does so by numerical integration. R's package of that name does the same job.
#
# Here are the posterior's 2.5%, 50% and 97.5% points. The middle of $\mu$ has stayed where it was, but
# its interval is wider than the classical −1.07 to −0.36, as $\tau$ could be anything from 0.4 to 1.1.

# %%
from rstyle.packages.bayesmeta import bayesmeta

exact = bayesmeta(trials, tau_prior="uniform")
probs = c(0.025, 0.5, 0.975)
print_(round(rbind(mu=exact.qposterior(mu_p=probs),
                   tau=exact.qposterior(tau_p=probs)), 2))

# %% [markdown]
# ## A Gibbs sampler
#
# Integration serves for this model, but not for many of its extensions. So let us draw from the same
# posterior with a Markov chain, while we have the exact answer to check against. A *Gibbs sampler*
# draws each unknown in turn, given all the others. Unlike the Metropolis rule of tutorial 9, it
# refuses nothing and has no stride to tune. With $k$ trials:
#
# - each $\theta_i$ is normal, about a mean of $y_i$ and $\mu$ that is weighted by their precisions;
# - $\mu$ is normal, about the mean of the $\theta_i$, with variance $\tau^2 / k$;
# - $\tau^2$ is the sum of squares of $\theta_i - \mu$, divided by a $\chi^2_{k - 1}$ draw.
#
# `mcmc` marks the result as a chain, for coda's functions.
#
# ```r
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
# ```

# %%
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

# %% [markdown]
# ## Four chains in parallel
#
# One chain can look settled while it is stuck. So run several, from starts that are far apart, and see
# whether they meet. They need nothing from each other, so each can have a core of its own. `plan` says
# how many workers to use, and `future_lapply` is `lapply` on those workers. With `future_seed`, each
# chain has its own random stream, so the draws are the same on any number of cores, and the
# same as R's. A job as short as this one gains nothing from the workers, but a long one does.
#
# We start with a small $\tau$ on purpose. It ties every $\theta_i$ to $\mu$, so the chains take some
# steps to break free.
#
# ```r
# plan(multisession, workers = 2)
# set.seed(12)
# chains <- mcmc.list(future_lapply(
#   c(-3, -1, 1, 3), gibbs, tau = 0.01, future.seed = TRUE))
# plan(sequential)
# early <- window(chains, end = 50)
# traceplot(early[, "mu"], main = "mu, the first 50 steps")
# ```

# %%
plan(multisession, workers=2)
set_seed(12)
chains = mcmc_list(future_lapply(
    c(-3, -1, 1, 3), gibbs, tau=0.01, future_seed=True))
plan(sequential)
early = window(chains, end=50)
traceplot(early[:, "mu"], main="mu, the first 50 steps")

# %% [markdown]
# ## Have they converged?
#
# Gelman and Rubin's *potential scale reduction factor*, or $\hat{R}$, compares the spread of all the
# chains together with the spread within each. It falls to 1 as they come to agree, and a cautious rule
# asks for less than 1.01. The first 20 steps fail, with 1.16 for $\mu$. With the first 500 dropped as
# burn-in, the rest pass.
#
# ```r
# gelman.diag(window(chains, end = 20), autoburnin = FALSE)
# kept <- window(chains, start = 501)
# gelman.diag(kept, autoburnin = FALSE)
# plot(kept)
# ```

# %%
print_(gelman_diag(window(chains, end=20), autoburnin=False))
kept = window(chains, start=501)
print_(gelman_diag(kept, autoburnin=False))
plot(kept)

# %% [markdown]
# Chains that agree may still be too short. Each draw resembles the last, so our 6,000 are worth
# fewer independent ones. That *effective size* is in the thousands for both unknowns, which is plenty
# for two figures. The quantiles are within 0.03 of those that `bayesmeta` found.
#
# No such check can prove convergence, since all the chains may have missed the same region. But a
# failed check does prove that the draws are not yet fit for use.
#
# ```r
# round(effectiveSize(kept))
# round(summary(kept)$quantiles, 2)
# ```

# %%
print_(round(effectiveSize(kept)))
print_(round(summary(kept).quantiles, 2))

# %% [markdown]
# ## Exercises
#
# 1. Why do the trials differ? The column `ablat` is each site's distance from the equator, in degrees.
#    Add it to the model with `mods="~ ablat"`. How much of $\tau^2$ does it account for, and what risk
#    ratios do you predict at 15 and at 50 degrees? Does this show that latitude is the cause?
# 2. For each draw in `as_matrix(kept)`, draw the true effect in a new setting. Compare its 95%
#    interval with the classical prediction interval. What is the probability that the vaccine lowers
#    the risk on average, and what that it does so in the new setting?
