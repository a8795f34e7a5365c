# %% [markdown]
# # 4. The Poisson and gamma distributions
#
# Clicks of a Geiger counter, calls to a help desk and misprints on a page are counts with no fixed
# number of trials. The Poisson distribution describes such a count, and the gamma distribution
# describes what the count tells us about its rate.

# %%
from rstyle import *

# %% [markdown]
# ## Counts
#
# When events happen independently and $x$ of them are expected, the probability of seeing $y$ is
#
# $$p(y \mid x) = \frac{x^y e^{-x}}{y!}.$$
#
# The bars come from `dpois` with $x = 5$, and the dots from the formula.
#
# ```r
# count <- 0:15
# middles <- barplot(dpois(count, lambda = 5), names.arg = count,
#                    ylim = c(0, 0.2), xlab = "count")
# points(middles, 5^count * exp(-5) / factorial(count), pch = 19)
# ```

# %%
count = seq(0, 15)
middles = barplot(dpois(count, lambda_=5), names_arg=count,
                  ylim=c(0, 0.2), xlab="count")
points(middles, 5**count * exp(-5) / factorial(count), pch=19)

# %% [markdown]
# `ppois(4, 5)` is the probability of $y \le 4$, with 4 included. It is short of one half, so the median,
# the first count at which the total reaches one half, is 5.
#
# ```r
# c(ppois(4, 5), sum(dpois(0:4, 5)))
# qpois(0.5, 5)
# set.seed(1)
# rpois(10, 5)
# ```

# %%
print_(c(ppois(4, 5), sum(dpois(seq(0, 4), 5))))
print_(qpois(0.5, 5))
set_seed(1)
print_(rpois(10, 5))

# %% [markdown]
# ## Rates
#
# Read as a function of $x$, the same formula is a density. Gamma($a$) has a density proportional to
# $x^{a - 1} e^{-x}$, and both its mean and its variance are $a$. Here are the probability that a
# Gamma(5) variable is at most 4, its median, and a few draws.
#
# ```r
# pgamma(4, shape = 5)
# qgamma(0.5, shape = 5)
# rgamma(5, shape = 5)
# ```

# %%
print_(pgamma(4, shape=5))
print_(qgamma(0.5, shape=5))
print_(rgamma(5, shape=5))

# %% [markdown]
# A Poisson count has standard deviation $\sqrt{x}$, and the scale on which its noise is even is
# $z = \sqrt{x}$. Jeffreys' prior is flat in $z$, which makes it proportional to $1 / \sqrt{x}$. After a
# count of $y$, the posterior is therefore Gamma($y + 0.5$).
#
# Say that we count 5. The density of $x$ peaks at 4.5, but the density of $z$ peaks where $x = 5$, the
# value of greatest likelihood. A mode depends on the scale, and so does a shortest interval. Below are
# the central 95% interval, the shortest in $x$, and the shortest in $z$.
#
# ```r
# ends <- function(p) qgamma(p + c(0, 0.95), 5 + 0.5)
# shortest <- function(ruler) {
#   width <- function(p) diff(ruler(ends(p)))
#   ends(optimize(width, c(0, 0.05), tol = 1e-8)$minimum)
# }
# ends(0.025)
# shortest(function(x) x)
# shortest(sqrt)
# curve(dgamma(x, 5.5), 0, 16, ylab = "posterior density")
# abline(v = ends(0.025), lty = 2)
# ```

# %%
ends = lambda p: qgamma(p + c(0, 0.95), 5 + 0.5)


def shortest(ruler):
    width = lambda p: diff(ruler(ends(p)))
    return ends(optimize(width, c(0, 0.05), tol=1e-8).minimum)


print_(ends(0.025))
print_(shortest(lambda x: x))
print_(shortest(sqrt))
curve(lambda x: dgamma(x, 5.5), 0, 16, ylab="posterior density")
abline(v=ends(0.025), lty=2)

# %% [markdown]
# ## Seeing nothing, over a background
#
# A detector is expected to record 3 events from noise alone, plus an unknown number from a signal. It
# records none. How strong could the signal be?
#
# The total rate $x$ is at least 3, so the posterior is Gamma(0.5) with everything below 3 cut away. It
# falls steadily from there, so the shortest interval starts at 3 and ends where 5% of the remaining
# area is left. The total is below 5.72, and the signal below 2.72.
#
# ```r
# noise <- 3
# area <- pgamma(noise, 0.5, lower.tail = FALSE)
# limit <- qgamma(0.05 * area, 0.5, lower.tail = FALSE)
# c(limit, limit - noise)
# curve(dgamma(x + noise, 0.5) / area, 0, 5,
#       xlab = "signal", ylab = "posterior density")
# abline(v = limit - noise, lty = 2)
# ```

# %%
noise = 3
area = pgamma(noise, 0.5, lower_tail=False)
limit = qgamma(0.05 * area, 0.5, lower_tail=False)
print_(c(limit, limit - noise))
curve(lambda x: dgamma(x + noise, 0.5) / area, 0, 5,
      xlab="signal", ylab="posterior density")
abline(v=limit - noise, lty=2)

# %% [markdown]
# ## Two counts make a proportion
#
# Suppose that a pollster asks whoever passes in an hour, and meets 2 backers and 8 opponents. These are
# two Poisson counts, with posteriors Gamma(2.5) and Gamma(8.5) for their rates. The backers' share of
# the total rate turns out to be Beta(2.5, 8.5), just as if the number asked had been fixed at ten.
#
# ```r
# set.seed(1)
# backers <- rgamma(1e6, 2 + 0.5)
# opponents <- rgamma(1e6, 8 + 0.5)
# share <- backers / (backers + opponents)
# hist(share, breaks = seq(0, 1, by = 0.02), freq = FALSE)
# curve(dbeta(x, 2.5, 8.5), add = TRUE, col = "red", lwd = 2)
# ```

# %%
set_seed(1)
backers = rgamma(1e6, 2 + 0.5)
opponents = rgamma(1e6, 8 + 0.5)
share = backers / (backers + opponents)
hist(share, breaks=seq(0, 1, by=0.02), freq=False)
curve(lambda x: dbeta(x, 2.5, 8.5), add=True, col="red", lwd=2)

# %% [markdown]
# ## More than two answers
#
# The trick extends to *multinomial* data: draw one gamma variable for each answer, and divide by their
# sum. Of 100 teachers, 29 favour a reform, 45 oppose it and 26 are undecided. Among all teachers, the
# opponents outnumber those in favour with a probability of 97%.
#
# The undecided cancel out of that comparison, so a beta distribution gives the exact value. They do
# matter for the size of the lead. The three shares together have a *Dirichlet* distribution, which
# `rdirichlet`, in `rstyle.packages.MCMCpack`, draws in one call.
#
# ```r
# favour <- rgamma(1e6, 29 + 0.5)
# oppose <- rgamma(1e6, 45 + 0.5)
# undecided <- rgamma(1e6, 26 + 0.5)
# lead <- (oppose - favour) / (favour + oppose + undecided)
# c(mean(lead > 0), pbeta(0.5, 29.5, 45.5))
# quantile(lead, c(0.025, 0.5, 0.975))
# ```

# %%
favour = rgamma(1e6, 29 + 0.5)
oppose = rgamma(1e6, 45 + 0.5)
undecided = rgamma(1e6, 26 + 0.5)
lead = (oppose - favour) / (favour + oppose + undecided)
print_(c(mean(lead > 0), pbeta(0.5, 29.5, 45.5)))
print_(quantile(lead, c(0.025, 0.5, 0.975)))

# %% [markdown]
# ## Exercises
#
# 1. Plot the 95% limit on the signal against the expected noise, from 0 to 10, when nothing is
#    recorded. What value does it approach? Compare that with the limit under a prior that is flat in $x$.
# 2. A junction had 14 accidents in the year before it got traffic lights, and 6 in the year after. Find
#    the probability that the rate fell, and a 95% interval for the ratio of the two rates. Compare your
#    interval with that of `poisson_test(c(6, 14))`.
