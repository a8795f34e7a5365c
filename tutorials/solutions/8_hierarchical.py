# %% [markdown]
# # Solutions to 8. A hierarchical model
#
# First, what we need from the tutorial.
#
# ```r
# sown <- c(4, 5, 8, 10, 12, 20, 25, 40, 60, 80)
# sprouted <- c(4, 1, 7, 5, 9, 11, 19, 22, 52, 54)
# log_lik <- function(m, w) {
#   k <- 1 / w^2 - 1
#   a <- k * m
#   b <- k * (1 - m)
#   sum(lbeta(a + sprouted, b + sown - sprouted) - lbeta(a, b))
# }
# steps <- (1:80 - 0.5) / 80
# heights <- outer(steps, steps, Vectorize(log_lik))
# posterior <- exp(heights - max(heights))
# set.seed(8)
# cell <- sample(80^2, 1e4, replace = TRUE, prob = posterior)
# m <- rep(steps, times = 80)[cell]
# w <- rep(steps, each = 80)[cell]
# k <- 1 / w^2 - 1
# draw_lot <- function(y, n)
#   rbeta(1e4, k * m + y, k * (1 - m) + n - y)
# theta <- mapply(draw_lot, sprouted, sown)
# ```

# %%
from rstyle import *

sown = c(4, 5, 8, 10, 12, 20, 25, 40, 60, 80)
sprouted = c(4, 1, 7, 5, 9, 11, 19, 22, 52, 54)


def log_lik(m, w):
    k = 1 / w**2 - 1
    a = k * m
    b = k * (1 - m)
    return sum(
        lbeta(a + sprouted, b + sown - sprouted) - lbeta(a, b))


steps = (seq(1, 80) - 0.5) / 80
heights = outer(steps, steps, Vectorize(log_lik))
posterior = exp(heights - max(heights))
set_seed(8)
cell = sample(80**2, 1e4, replace=True, prob=posterior)
m = rep(steps, times=80)[cell - 1]
w = rep(steps, each=80)[cell - 1]
k = 1 / w**2 - 1
draw_lot = lambda y, n: (
    rbeta(1e4, k * m + y, k * (1 - m) + n - y))
theta = mapply(draw_lot, sprouted, sown)

# %% [markdown]
# ## Exercise 1
#
# Each row of `theta` is one possible world. Find the best lot in each, and count.
#
# ```r
# winner <- apply(theta, 1, which.max)
# best <- tabulate(winner, 10) / 1e4
# data.frame(sown, sprouted, best = round(best, 2))
# ```

# %%
winner = apply(theta, 1, which_max) + 1
best = tabulate(winner, 10) / 1e4
print_(data_frame(sown, sprouted, best=round(best, 2)))

# %% [markdown]
# The ninth lot is the likeliest to be best, at 46%. The first, with its perfect record, has 25%: we
# know so little about it that it may well be excellent.
#
# ## Exercise 2
#
# `log_lik` and `draw_lot` read the variables as they now are, so we repeat only the steps that call
# them.
#
# ```r
# probs <- c(0.025, 0.5, 0.975)
# before <- rbind(w = quantile(w, probs),
#                 smallest = quantile(theta[, 1], probs))
# sprouted <- round(0.7 * sown)
# heights <- outer(steps, steps, Vectorize(log_lik))
# posterior <- exp(heights - max(heights))
# set.seed(8)
# cell <- sample(80^2, 1e4, replace = TRUE, prob = posterior)
# m <- rep(steps, times = 80)[cell]
# w <- rep(steps, each = 80)[cell]
# k <- 1 / w^2 - 1
# after <- rbind(w = quantile(w, probs),
#                smallest = quantile(draw_lot(3, 4), probs))
# round(before, 2)
# round(after, 2)
# ```

# %%
probs = c(0.025, 0.5, 0.975)
before = rbind(w=quantile(w, probs),
               smallest=quantile(theta[:, 0], probs))
sprouted = round(0.7 * sown)
heights = outer(steps, steps, Vectorize(log_lik))
posterior = exp(heights - max(heights))
set_seed(8)
cell = sample(80**2, 1e4, replace=True, prob=posterior)
m = rep(steps, times=80)[cell - 1]
w = rep(steps, each=80)[cell - 1]
k = 1 / w**2 - 1
after = rbind(w=quantile(w, probs),
              smallest=quantile(draw_lot(3, 4), probs))
print_(round(before, 2))
print_(round(after, 2))

# %% [markdown]
# The posterior of $w$ piles up near 0, and the interval for the smallest lot, now three out of four,
# is less than half as wide. The lots look alike, so the model pools them almost fully, and that lot
# borrows the evidence of the other 260 seeds.
