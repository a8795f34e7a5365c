# %% [markdown]
# # 3. Answers by simulation
#
# Once you can draw from a posterior, every question about it becomes a question about a long vector:
# a probability is a share, an interval is a pair of quantiles, and a change of scale is plain
# arithmetic. We try this where the exact answers are known, and then go on to problems where they are
# harder to get.

# %%
from rstyle import *

# %% [markdown]
# ## Ten million draws
#
# Two backers among ten voters, with Jeffreys' prior, give the posterior Beta(2.5, 8.5). We keep the
# draws on two scales: the proportion $x$, and the $z$ of tutorial 2, on which the prior is flat.
#
# ```r
# to_z <- function(x) 2 / pi * asin(sqrt(x))
# to_x <- function(z) sin(pi / 2 * z)^2
# set.seed(12345678)
# support <- rbeta(1e7, 2.5, 8.5)
# z <- to_z(support)
#
# bins <- seq(0, 1, by = 0.02)
# hist(support, bins, freq = FALSE)
# hist(z, bins, freq = FALSE, axes = FALSE,
#      xlab = "support, spaced by z")
# ticks <- seq(0, 1, by = 0.1)
# axis(1, at = to_z(ticks), labels = ticks)
# axis(2)
# ```

# %%
to_z = lambda x: 2 / pi * asin(sqrt(x))
to_x = lambda z: sin(pi / 2 * z) ** 2
set_seed(12345678)
support = rbeta(1e7, 2.5, 8.5)
z = to_z(support)

bins = seq(0, 1, by=0.02)
hist(support, bins, freq=False)
hist(z, bins, freq=False, axes=False,
     xlab="support, spaced by z")
ticks = seq(0, 1, by=0.1)
axis(1, at=to_z(ticks), labels=ticks)
axis(2)

# %% [markdown]
# A change of scale keeps the draws in order, so the median is the same whichever scale we find it on.
# The mean is not.
#
# ```r
# c(median(support), to_x(median(z)))
# c(mean(support), to_x(mean(z)))
# ```

# %%
print_(c(median(support), to_x(median(z))))
print_(c(mean(support), to_x(mean(z))))

# %% [markdown]
# ## Intervals
#
# The central interval is a pair of sample quantiles. Ten million draws match the exact values to about
# four decimals; each further decimal would take a hundred times as many.
#
# ```r
# tails <- c(0.025, 0.975)
# quantile(support, tails)
# qbeta(tails, 2.5, 8.5)
# ```

# %%
tails = c(0.025, 0.975)
print_(quantile(support, tails))
print_(qbeta(tails, 2.5, 8.5))

# %% [markdown]
# For the shortest 95% interval, sort the draws. An interval that leaves out 5% of them starts among the
# lowest 5% and ends at the matching place among the highest 5%, so we try every such pair. As before,
# the answer depends on the scale.
#
# `which_min` counts from 0, as Python's indexing does, so the two fit together just as they do in R.
#
# ```r
# shortest <- function(sorted) {
#   choices <- length(sorted) %/% 20 + 1
#   starts <- head(sorted, choices)
#   ends <- tail(sorted, choices)
#   best <- which.min(ends - starts)
#   c(starts[best], ends[best])
# }
# in_order <- sort(support)
# shortest(in_order)
# to_x(shortest(to_z(in_order)))
# ```

# %%
def shortest(sorted):
    choices = length(sorted) // 20 + 1
    starts = head(sorted, choices)
    ends = tail(sorted, choices)
    best = which_min(ends - starts)
    return c(starts[best], ends[best])


in_order = sort(support)
print_(shortest(in_order))
print_(to_x(shortest(to_z(in_order))))

# %% [markdown]
# ## The mode
#
# The mode is the hardest summary to get from draws, because a density is flat at its peak. The exact
# value here is $1.5 / 9 = 0.1667$. One estimate is the highest point of a smoothed histogram, the
# *kernel density estimate*.
#
# ```r
# smooth <- density(support)
# peak <- smooth$x[which.max(smooth$y)]
# peak
# plot(smooth, main = "Kernel density estimate")
# abline(v = peak, lty = 2)
# ```

# %%
smooth = density(support)
peak = smooth.x[which_max(smooth.y)]
print_(peak)
plot(smooth, main="Kernel density estimate")
abline(v=peak, lty=2)

# %% [markdown]
# Another is the *half-sample mode*: keep the half of the draws that lie closest together, then the
# closest half of those, and so on. Both estimates are good to only two decimals.
#
# ```r
# kept <- in_order
# while (length(kept) > 2) {
#   half <- (length(kept) + 1) %/% 2
#   widths <- tail(kept, 1 - half) - head(kept, 1 - half)
#   first <- which.min(widths)
#   kept <- kept[first:(first + half - 1)]
# }
# mean(kept)
# ```

# %%
kept = in_order
while length(kept) > 2:
    half = (length(kept) + 1) // 2
    widths = tail(kept, 1 - half) - head(kept, 1 - half)
    first = which_min(widths)
    kept = kept[first : first + half]
print_(mean(kept))

# %% [markdown]
# In R, the package modeest offers this as `mlv(support, method = "hsm")`. rstyle has it built in.

# %%
print_(mlv(support, method="hsm"))

# %% [markdown]
# ## Predicting the next poll
#
# If we ask ten more people, how many will be backers? Two things are uncertain: the true support, and
# who happens to be asked. So draw a support from the posterior, and then a poll given that support.
# The result is the *predictive distribution*. It is wider than the binomial with $x = 0.2$, shown by
# the dots, which forgets the first uncertainty.
#
# ```r
# set.seed(1)
# plausible <- rbeta(1e5, 2.5, 8.5)
# backers <- rbinom(1e5, size = 10, prob = plausible)
# table(backers)
# middles <- barplot(table(backers) / 1e5, ylim = c(0, 0.32),
#                    xlab = "backers in the next poll")
# points(middles, dbinom(0:10, 10, 0.2), pch = 19)
# ```

# %%
set_seed(1)
plausible = rbeta(1e5, 2.5, 8.5)
backers = rbinom(1e5, size=10, prob=plausible)
print_(table(backers))
middles = barplot(table(backers) / 1e5, ylim=c(0, 0.32),
                  xlab="backers in the next poll")
points(middles, dbinom(seq(0, 10), 10, 0.2), pch=19)

# %% [markdown]
# For a single trial, the predictive probability is the posterior mean, $a / (a + b)$. A shogi player
# has won 29 games out of 29. If games are independent and the player's strength is steady, the chance
# of winning the next is $30 / 31$ under the flat prior and $29.5 / 30$ under Jeffreys'.
#
# ```r
# win_next <- function(a, b)
#   integrate(function(x) x * dbeta(x, a, b), 0, 1)$value
# c(win_next(30, 1), win_next(29.5, 0.5))
# ```

# %%
def win_next(a, b):
    return integrate(lambda x: x * dbeta(x, a, b), 0, 1).value


print_(c(win_next(30, 1), win_next(29.5, 0.5)))

# %% [markdown]
# ## An odds ratio
#
# Suppose that a study finds this:
#
# | | ill | well |
# |---|--:|--:|
# | smokers | 12 | 6 |
# | others | 5 | 12 |
#
# The odds of illness are 12/6 in one group and 5/12 in the other, and their ratio is 4.8. How sure is
# that figure? Draw each group's risk from its own posterior, and work out the ratio for every pair.
#
# ```r
# odds <- function(risk) risk / (1 - risk)
# set.seed(1)
# smokers <- rbeta(1e6, 12 + 0.5, 6 + 0.5)
# others <- rbeta(1e6, 5 + 0.5, 12 + 0.5)
# ratio <- odds(smokers) / odds(others)
# quantile(ratio, c(0.025, 0.5, 0.975))
# mean(ratio > 1)
# ```

# %%
odds = lambda risk: risk / (1 - risk)
set_seed(1)
smokers = rbeta(1e6, 12 + 0.5, 6 + 0.5)
others = rbeta(1e6, 5 + 0.5, 12 + 0.5)
ratio = odds(smokers) / odds(others)
print_(quantile(ratio, c(0.025, 0.5, 0.975)))
print_(mean(ratio > 1))

# %% [markdown]
# The ratio's posterior is so skewed that its mean or mode would mislead. Its logarithm is nearly
# symmetric, and merely changes sign if the groups swap places. That is the scale on which to look for
# a shortest interval.
#
# ```r
# hist(ratio, breaks = 500, freq = FALSE, xlim = c(0, 40))
# hist(log(ratio), breaks = 60, freq = FALSE)
# exp(shortest(sort(log(ratio))))
# ```

# %%
hist(ratio, breaks=500, freq=False, xlim=c(0, 40))
hist(log(ratio), breaks=60, freq=False)
print_(exp(shortest(sort(log(ratio)))))

# %% [markdown]
# ## Exercises
#
# 1. From `smokers` and `others`, find the median and a central 95% interval for the *relative risk*
#    (the ratio of the two risks) and for their difference. Why is the probability that the relative
#    risk exceeds 1 exactly the one found above?
# 2. Estimate the median and the mode of Beta(2.5, 8.5) from 10,000 draws, 200 times over, with
#    `replicate(200, lambda: ...)`. How many times larger is the standard deviation of the mode?
