# %% [markdown]
# # Solutions to 2. Priors and intervals
#
# First, what we need from the tutorial.
#
# ```r
# to_z <- function(x) 2 / pi * asin(sqrt(x))
# shortest <- function(a, b, ruler) {
#   ends <- function(p) qbeta(p + c(0, 0.95), a, b)
#   width <- function(p) diff(ruler(ends(p)))
#   ends(optimize(width, c(0, 0.05), tol = 1e-8)$minimum)
# }
# counts <- 0:10
# bounds <- sapply(counts, function(y)
#   shortest(y + 0.5, 10 - y + 0.5, to_z))
# intervals <- data.frame(counts, lower = bounds[1, ],
#                         upper = bounds[2, ])
# ```

# %%
from rstyle import *

to_z = lambda x: 2 / pi * asin(sqrt(x))


def shortest(a, b, ruler):
    ends = lambda p: qbeta(p + c(0, 0.95), a, b)
    width = lambda p: diff(ruler(ends(p)))
    return ends(optimize(width, c(0, 0.05), tol=1e-8).minimum)


counts = seq(0, 10)
bounds = sapply(counts, lambda y:
    shortest(y + 0.5, 10 - y + 0.5, to_z))
intervals = data_frame(counts, lower=bounds[0, :],
                       upper=bounds[1, :])

# %% [markdown]
# ## Exercise 1
#
# The posterior is Beta(0.5, 10.5).
#
# ```r
# round(qbeta(c(0.025, 0.975), 0.5, 10.5), 5)
# round(shortest(0.5, 10.5, to_z), 5)
# ```

# %%
print_(round(qbeta(c(0.025, 0.975), 0.5, 10.5), 5))
print_(round(shortest(0.5, 10.5, to_z), 5))

# %% [markdown]
# Report the shortest, 0 to 0.17. The central interval, 0.00005 to 0.22, leaves out the values nearest
# to 0, which are those that explain the data best. As the density falls all the way from 0, the
# shortest interval is the same in $x$ and in $z$.
#
# ## Exercise 2
#
# Collect the eleven confidence intervals, and find their coverage as before.
#
# ```r
# exact <- sapply(counts, function(y) binom.test(y, 10)$conf.int)
# covers <- Vectorize(function(x) {
#   hit <- exact[1, ] <= x & x <= exact[2, ]
#   sum(dbinom(counts, 10, x) * hit)
# })
# plot(covers, 0.001, 0.999, n = 999, ylim = c(0.94, 1),
#      xlab = "true x", ylab = "coverage")
# abline(h = 0.95, col = "red")
# round(min(covers(seq(0.001, 0.999, by = 0.001))), 3)
# credible <- intervals$upper - intervals$lower
# round((exact[2, ] - exact[1, ]) / credible, 2)
# ```

# %%
exact = sapply(counts, lambda y: binom_test(y, 10).conf_int)


@Vectorize
def covers(x):
    hit = (exact[0, :] <= x) & (x <= exact[1, :])
    return sum(dbinom(counts, 10, x) * hit)


plot(covers, 0.001, 0.999, n=999, ylim=c(0.94, 1),
     xlab="true x", ylab="coverage")
abline(h=0.95, col="red")
print_(round(min(covers(seq(0.001, 0.999, by=0.001))), 3))
credible = intervals.upper - intervals.lower
print_(round((exact[1, :] - exact[0, :]) / credible, 2))

# %% [markdown]
# The coverage never falls below 96%, and is mostly well above that. The price is width: these
# intervals are at least 13% wider than the credible ones, and 81% wider when all ten answers agree.
