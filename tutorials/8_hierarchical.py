# %% [markdown]
# # 8. A hierarchical model
#
# A nursery tests ten lots of seed. From one lot it sows just four seeds, and all four sprout. Is that
# lot better than one where 52 of 60 sprout? To judge each lot alone is to trust tiny samples, and to
# pool them all is to deny that lots differ. A hierarchical model lets the data choose a course between
# the two. The counts are invented for this lesson.

# %%
from rstyle import *

# %% [markdown]
# ## The data
#
# The most extreme rates come from the smallest samples, which is just what chance alone would do.
#
# ```r
# sown <- c(4, 5, 8, 10, 12, 20, 25, 40, 60, 80)
# sprouted <- c(4, 1, 7, 5, 9, 11, 19, 22, 52, 54)
# raw <- sprouted / sown
# pooled <- sum(sprouted) / sum(sown)
# round(raw, 2)
# pooled
# plot(sown, raw, ylim = c(0, 1), pch = 19,
#      xlab = "seeds sown", ylab = "share that sprouted")
# abline(h = pooled, lty = 2)
# ```

# %%
sown = c(4, 5, 8, 10, 12, 20, 25, 40, 60, 80)
sprouted = c(4, 1, 7, 5, 9, 11, 19, 22, 52, 54)
raw = sprouted / sown
pooled = sum(sprouted) / sum(sown)
print_(round(raw, 2))
print_(pooled)
plot(sown, raw, ylim=c(0, 1), pch=19,
     xlab="seeds sown", ylab="share that sprouted")
abline(h=pooled, lty=2)

# %% [markdown]
# ## A prior that is learnt
#
# Lot $j$ has its own rate $\theta_j$, and the rates come from one population:
#
# $$y_j \sim \mathrm{Binomial}(n_j, \theta_j), \qquad \theta_j \sim \mathrm{Beta}(k m, \, k (1 - m)).$$
#
# Here $m$ is the population's mean, and $k$ says how alike the lots are: the population counts for as
# much as $k$ seeds. These two *hyperparameters* are unknown as well. We give flat priors, from 0 to 1,
# to $m$ and to the spread $w = 1 / \sqrt{k + 1}$. At $w = 0$ all lots are the same, and at $w = 1$ each
# is either perfect or dead.
#
# Each $\theta_j$ can be integrated out. With $a = k m$ and $b = k (1 - m)$, a lot contributes the factor
# $B(a + y_j, \, b + n_j - y_j) / B(a, b)$ to the likelihood. That leaves two unknowns, few enough for a
# grid.
#
# ```r
# log_lik <- function(m, w) {
#   k <- 1 / w^2 - 1
#   a <- k * m
#   b <- k * (1 - m)
#   sum(lbeta(a + sprouted, b + sown - sprouted) - lbeta(a, b))
# }
# steps <- (1:80 - 0.5) / 80
# heights <- outer(steps, steps, Vectorize(log_lik))
# posterior <- exp(heights - max(heights))
# contour(steps, steps, posterior,
#         levels = c(0.01, 0.1, 0.3, 0.6, 0.9),
#         xlim = c(0.4, 0.9), ylim = c(0, 0.7),
#         xlab = "mean m", ylab = "spread w")
# ```

# %%
def log_lik(m, w):
    k = 1 / w**2 - 1
    a = k * m
    b = k * (1 - m)
    return sum(
        lbeta(a + sprouted, b + sown - sprouted) - lbeta(a, b))


steps = (seq(1, 80) - 0.5) / 80
heights = outer(steps, steps, Vectorize(log_lik))
posterior = exp(heights - max(heights))
contour(steps, steps, posterior,
        levels=c(0.01, 0.1, 0.3, 0.6, 0.9),
        xlim=c(0.4, 0.9), ylim=c(0, 0.7),
        xlab="mean m", ylab="spread w")

# %% [markdown]
# Subtracting the greatest height before `exp` keeps the numbers from underflowing. Little of the
# posterior is near $w = 0$, so the lots do seem to differ.
#
# ## Drawing from the top down
#
# First pick cells of the grid, each with its posterior probability. A matrix is read column by column,
# so `m` runs through the steps quickly and `w` slowly. `sample` numbers the cells from 1, as in R, so
# Python subtracts 1 to use them as positions.
#
# ```r
# set.seed(8)
# cell <- sample(80^2, 1e4, replace = TRUE, prob = posterior)
# m <- rep(steps, times = 80)[cell]
# w <- rep(steps, each = 80)[cell]
# k <- 1 / w^2 - 1
# round(quantile(m, c(0.025, 0.5, 0.975)), 2)
# round(quantile(k, c(0.025, 0.5, 0.975)), 1)
# ```

# %%
set_seed(8)
cell = sample(80**2, 1e4, replace=True, prob=posterior)
m = rep(steps, times=80)[cell - 1]
w = rep(steps, each=80)[cell - 1]
k = 1 / w**2 - 1
print_(round(quantile(m, c(0.025, 0.5, 0.975)), 2))
print_(round(quantile(k, c(0.025, 0.5, 0.975)), 1))

# %% [markdown]
# Given $m$ and $k$, each lot is the problem of tutorial 1: a beta prior and a binomial count. We draw
# every lot's rate once for each draw of the hyperparameters, which carries their uncertainty along.
# The result has a column for each lot.
#
# ```r
# draw_lot <- function(y, n)
#   rbeta(1e4, k * m + y, k * (1 - m) + n - y)
# theta <- mapply(draw_lot, sprouted, sown)
# estimate <- colMeans(theta)
# lower <- apply(theta, 2, quantile, 0.025)
# upper <- apply(theta, 2, quantile, 0.975)
# round(data.frame(sown, raw, estimate, lower, upper), 2)
# ```

# %%
draw_lot = lambda y, n: (
    rbeta(1e4, k * m + y, k * (1 - m) + n - y))
theta = mapply(draw_lot, sprouted, sown)
estimate = colMeans(theta)
lower = apply(theta, 2, quantile, 0.025)
upper = apply(theta, 2, quantile, 0.975)
print_(round(data_frame(sown, raw, estimate, lower, upper), 2))

# %% [markdown]
# ## Shrinkage
#
# Each estimate has moved from the raw rate towards the middle, by about $k / (k + n_j)$ of the way. Small
# lots move far and large ones hardly at all. Nobody chose how far: the spread among the lots did.
#
# ```r
# lot <- 1:10
# plot(lot, raw, ylim = c(0, 1), xaxt = "n",
#      xlab = "seeds sown", ylab = "rate of sprouting")
# axis(1, at = lot, labels = sown)
# segments(lot, lower, lot, upper, col = "red")
# points(lot, estimate, pch = 19, col = "red")
# abline(h = mean(m), lty = 2)
# legend("bottomright", c("raw", "posterior, with 95%"),
#        pch = c(1, 19), col = c("black", "red"))
# ```

# %%
lot = seq(1, 10)
plot(lot, raw, ylim=c(0, 1), xaxt="n",
     xlab="seeds sown", ylab="rate of sprouting")
axis(1, at=lot, labels=sown)
segments(lot, lower, lot, upper, col="red")
points(lot, estimate, pch=19, col="red")
abline(h=mean(m), lty=2)
legend("bottomright", c("raw", "posterior, with 95%"),
       pch=c(1, 19), col=c("black", "red"))

# %% [markdown]
# Now we can answer the opening question: the lot with four out of four is probably *not* better than
# the ninth, with 52 of 60. We can also say what to expect of a lot that has not been tested at all,
# which ten separate analyses could never do.
#
# ```r
# mean(theta[, 1] > theta[, 9])
# untested <- draw_lot(0, 0)
# round(quantile(untested, c(0.025, 0.5, 0.975)), 2)
# ```

# %%
print_(mean(theta[:, 0] > theta[:, 8]))
untested = draw_lot(0, 0)
print_(round(quantile(untested, c(0.025, 0.5, 0.975)), 2))

# %% [markdown]
# ## Exercises
#
# 1. For each lot, find the probability that it is the best of the ten. Start from
#    `apply(theta, 1, which_max)`, and remember that `which_max` counts from 0.
# 2. Replace `sprouted` by `round(0.7 * sown)`, so that all lots look alike, and run everything again.
#    What happens to the posterior of $w$, and to the interval for the smallest lot? Why?
