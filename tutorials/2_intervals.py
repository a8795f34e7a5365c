# %% [markdown]
# # 2. Priors and intervals
#
# A flat prior sounds like no assumption at all, but flat on which scale? This tutorial finds a natural
# scale for a proportion, and then compares several ways to report a range for it. The data are again
# two backers among ten voters.

# %%
from rstyle import *

# %% [markdown]
# ## A scale with even noise
#
# The observed share $y / n$ has standard deviation $\sqrt{x (1 - x) / n}$, so a poll tells 0.01 from
# 0.06 more easily than 0.45 from 0.50. Stretching the ends of the axis evens this out:
#
# $$z = \frac{2}{\pi} \arcsin \sqrt{x}.$$
#
# This is the *variance-stabilising* transformation. In simulated polls of 100 people, the noise in the
# share changes with $x$, while the noise on the new scale hardly does.
#
# ```r
# to_z <- function(x) 2 / pi * asin(sqrt(x))
# to_x <- function(z) sin(pi / 2 * z)^2
# set.seed(1)
# for (truth in c(0.05, 0.2, 0.5)) {
#   share <- rbinom(1e4, 100, truth) / 100
#   cat(sprintf("x = %.2f: sd %.3f, and %.3f on the z scale\n",
#               truth, sd(share), sd(to_z(share))))
# }
# ```

# %%
to_z = lambda x: 2 / pi * asin(sqrt(x))
to_x = lambda z: sin(pi / 2 * z) ** 2
set_seed(1)
for truth in c(0.05, 0.2, 0.5):
    share = rbinom(1e4, 100, truth) / 100
    cat(sprintf("x = %.2f: sd %.3f, and %.3f on the z scale\n",
                truth, sd(share), sd(to_z(share))))

# %% [markdown]
# A prior that is flat in $z$ is *Jeffreys' prior*. In terms of $x$ it is Beta(0.5, 0.5), whose
# distribution function is $z$ itself. Another common scale is the *logit*, the logarithm of the odds
# $x / (1 - x)$. It stretches the ends all the way to infinity, so a prior that is flat in it has no
# finite area.
#
# ```r
# marks <- c(0.01, 0.1, 0.25, 0.5, 0.9)
# to_z(marks)
# pbeta(marks, 0.5, 0.5)
# qlogis(marks)
# ```

# %%
marks = c(0.01, 0.1, 0.25, 0.5, 0.9)
print_(to_z(marks))
print_(pbeta(marks, 0.5, 0.5))
print_(qlogis(marks))

# %% [markdown]
# ## The posterior under Jeffreys' prior
#
# Where the prior is flat, the posterior has the shape of the likelihood. So we draw the likelihood
# against $z$, and label the axis with the matching values of $x$. The peak is at the observed 0.2.
#
# ```r
# curve(dbinom(2, 10, to_x(x)), 0, 1, xaxt = "n",
#       xlab = "x, spaced by z", ylab = "likelihood")
# ticks <- seq(0, 1, by = 0.1)
# axis(1, at = to_z(ticks), labels = ticks)
# ```

# %%
curve(lambda x: dbinom(2, 10, to_x(x)), 0, 1, xaxt="n",
      xlab="x, spaced by z", ylab="likelihood")
ticks = seq(0, 1, by=0.1)
axis(1, at=to_z(ticks), labels=ticks)

# %% [markdown]
# As a distribution of $x$, this posterior is Beta(2.5, 8.5). It gives a majority a probability of 2.6%,
# where the flat prior's Beta(3, 9) gave 3.3%.
#
# ```r
# pbeta(0.5, c(2.5, 3), c(8.5, 9), lower.tail = FALSE)
# ```

# %%
print_(pbeta(0.5, c(2.5, 3), c(8.5, 9), lower_tail=False))

# %% [markdown]
# ## Confidence intervals and credible intervals
#
# A 95% *confidence interval* is a promise about a method: whatever $x$ is, at least 95% of polls give
# an interval that contains it. The promise says nothing about the one interval in your hand.
#
# ```r
# binom.test(2, 10, p = 0.5)
# ```

# %%
print_(binom_test(2, 10, p=0.5))

# %% [markdown]
# A 95% *credible interval* does speak of the interval in your hand: it holds 95% of the posterior. The
# *central* one leaves out 2.5% on each side. Here it is, and then the posterior median.
#
# ```r
# posterior_q <- function(p) qbeta(p, 2.5, 8.5)
# central <- posterior_q(c(0.025, 0.975))
# central
# posterior_q(0.5)
# ```

# %%
posterior_q = lambda p: qbeta(p, 2.5, 8.5)
central = posterior_q(c(0.025, 0.975))
print_(central)
print_(posterior_q(0.5))

# %% [markdown]
# The same two steps settle a survey in which 45 of 100 teachers oppose a reform. Between 36% and 55% of
# all teachers oppose it, and the probability that most of them do is 16%.
#
# ```r
# qbeta(c(0.025, 0.975), 45 + 0.5, 55 + 0.5)
# pbeta(0.5, 45 + 0.5, 55 + 0.5, lower.tail = FALSE)
# ```

# %%
print_(qbeta(c(0.025, 0.975), 45 + 0.5, 55 + 0.5))
print_(pbeta(0.5, 45 + 0.5, 55 + 0.5, lower_tail=False))

# %% [markdown]
# ## The shortest interval
#
# We need not split the 5% evenly. Leave out $p$ on the left and $0.05 - p$ on the right, and let
# `optimize` find the $p$ that makes the interval shortest. The result is also called the *highest
# posterior density* interval, as every point inside is denser than every point outside.
#
# Length depends on the ruler, so the shortest interval in $x$ is not the shortest in $z$.
#
# ```r
# shortest <- function(a, b, ruler) {
#   ends <- function(p) qbeta(p + c(0, 0.95), a, b)
#   width <- function(p) diff(ruler(ends(p)))
#   ends(optimize(width, c(0, 0.05), tol = 1e-8)$minimum)
# }
# in_x <- shortest(2.5, 8.5, function(x) x)
# in_z <- shortest(2.5, 8.5, to_z)
# in_x
# in_z
# ```

# %%
def shortest(a, b, ruler):
    ends = lambda p: qbeta(p + c(0, 0.95), a, b)
    width = lambda p: diff(ruler(ends(p)))
    return ends(optimize(width, c(0, 0.05), tol=1e-8).minimum)


in_x = shortest(2.5, 8.5, lambda x: x)
in_z = shortest(2.5, 8.5, to_z)
print_(in_x)
print_(in_z)

# %% [markdown]
# The density is equally high at the two ends of the red interval.
#
# ```r
# curve(dbeta(x, 2.5, 8.5), 0, 0.8, ylab = "posterior density")
# abline(v = central, lty = 2)
# lines(in_x, dbeta(in_x, 2.5, 8.5), type = "o", col = "red")
# legend("topright", c("central", "shortest"),
#        col = c("black", "red"), lty = c(2, 1))
# ```

# %%
curve(lambda x: dbeta(x, 2.5, 8.5), 0, 0.8,
      ylab="posterior density")
abline(v=central, lty=2)
lines(in_x, dbeta(in_x, 2.5, 8.5), type="o", col="red")
legend("topright", c("central", "shortest"),
       col=c("black", "red"), lty=c(2, 1))

# %% [markdown]
# ## How often does a credible interval contain the truth?
#
# We can judge a Bayesian method as a frequentist would. A poll of ten has eleven possible results, each
# with its interval. For a given true $x$, the *coverage* is the total probability of those results
# whose intervals contain $x$.
#
# In Python, `&` binds more tightly than `<=`, so the comparisons need their brackets.
#
# ```r
# counts <- 0:10
# bounds <- sapply(counts, function(y)
#   shortest(y + 0.5, 10 - y + 0.5, to_z))
# intervals <- data.frame(counts, lower = bounds[1, ],
#                         upper = bounds[2, ])
# round(intervals, 3)
# coverage <- function(x) {
#   hit <- intervals$lower <= x & x <= intervals$upper
#   sum(dbinom(counts, 10, x) * hit)
# }
# plot(Vectorize(coverage), 0.001, 0.999, n = 999,
#      xlab = "true x", ylab = "coverage")
# abline(h = 0.95, col = "red")
# ```

# %%
counts = seq(0, 10)
bounds = sapply(counts, lambda y:
    shortest(y + 0.5, 10 - y + 0.5, to_z))
intervals = data_frame(counts, lower=bounds[0, :],
                       upper=bounds[1, :])
print_(round(intervals, 3))


def coverage(x):
    hit = (intervals.lower <= x) & (x <= intervals.upper)
    return sum(dbinom(counts, 10, x) * hit)


plot(Vectorize(coverage), 0.001, 0.999, n=999,
     xlab="true x", ylab="coverage")
abline(h=0.95, col="red")

# %% [markdown]
# The coverage is above 95% for some $x$ and below it for others. A credible interval makes its promise
# on average: when $x$ is drawn from the prior, the coverage is 95%.
#
# ```r
# from_prior <- to_x(ppoints(2000))
# round(mean(sapply(from_prior, coverage)), 3)
# ```

# %%
from_prior = to_x(ppoints(2000))
print_(round(mean(sapply(from_prior, coverage)), 3))

# %% [markdown]
# ## Exercises
#
# 1. None of ten voters backs the candidate. Find the central and the shortest 95% intervals under
#    Jeffreys' prior. Which of them would you report, and why?
# 2. Draw the coverage of the intervals that `binom_test(y, 10).conf_int` gives. Does it ever fall below
#    95%? Compare their widths with those in `intervals` to see what that guarantee costs.
