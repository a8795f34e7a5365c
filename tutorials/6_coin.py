# %% [markdown]
# # 6. Updating a coin, toss by toss
#
# A coin of unknown fairness comes up tails, heads, heads. The estimate "two thirds" is the same as it
# would be after 200 heads in 300 tosses, so it hides how little we know. Here we keep a whole
# distribution for $\theta$, the chance of heads, and revise it after every toss.

# %%
from rstyle import *

# %% [markdown]
# ## One step of learning
#
# Let the density $f(\theta)$ be what we believe so far. A toss has likelihood $L(\theta) = \theta$ if it
# is heads, and $L(\theta) = 1 - \theta$ if it is tails. By Bayes' theorem the new belief is
#
# $$\frac{L(\theta) f(\theta)}{Z}, \qquad Z = \int_0^1 L(\theta) f(\theta) \, d\theta.$$
#
# The *evidence* $Z$ brings the area back to 1. It is also the probability that we gave to this outcome
# before we saw it. In code, learning takes a function and returns a new one.
#
# ```r
# heads <- function(theta) theta
# tails <- function(theta) 1 - theta
# evidence <- function(belief, toss)
#   integrate(function(t) toss(t) * belief(t), 0, 1)$value
# learn <- function(belief, toss) {
#   z <- evidence(belief, toss)
#   function(theta) toss(theta) * belief(theta) / z
# }
# ```

# %%
heads = lambda theta: theta
tails = lambda theta: 1 - theta
evidence = lambda belief, toss: (
    integrate(lambda t: toss(t) * belief(t), 0, 1).value)


def learn(belief, toss):
    z = evidence(belief, toss)
    return lambda theta: toss(theta) * belief(theta) / z


# %% [markdown]
# ## Three tosses
#
# We start from the flat density, $f(\theta) = 1$. Each posterior is the prior for the next toss.
#
# | toss | evidence | belief afterwards |
# |---|---|---|
# | tails | $1/2$ | $2 - 2\theta$ |
# | heads | $1/3$ | $6\theta - 6\theta^2$ |
# | heads | $1/2$ | $12\theta^2 - 12\theta^3$ |
#
# ```r
# flat <- function(theta) dunif(theta)
# after_t <- learn(flat, tails)
# after_th <- learn(after_t, heads)
# after_thh <- learn(after_th, heads)
# evidence(flat, tails)
# evidence(after_t, heads)
# evidence(after_th, heads)
#
# draw <- function(belief, title)
#   curve(belief, 0, 1, ylim = c(0, 2.5), main = title,
#         xlab = expression(theta), ylab = "density")
# par(mfrow = c(2, 2))
# draw(flat, "Before any toss")
# draw(after_t, "T")
# draw(after_th, "T, H")
# draw(after_thh, "T, H, H")
# par(mfrow = c(1, 1))
# ```

# %%
flat = lambda theta: dunif(theta)
after_t = learn(flat, tails)
after_th = learn(after_t, heads)
after_thh = learn(after_th, heads)
print_(evidence(flat, tails))
print_(evidence(after_t, heads))
print_(evidence(after_th, heads))

draw = lambda belief, title: (
    curve(belief, 0, 1, ylim=c(0, 2.5), main=title,
          xlab=expression("theta"), ylab="density"))
par(mfrow=c(2, 2))
draw(flat, "Before any toss")
draw(after_t, "T")
draw(after_th, "T, H")
draw(after_thh, "T, H, H")
par(mfrow=c(1, 1))

# %% [markdown]
# One toss already says something. Before it, $\theta < 0.1$ and $\theta > 0.9$ each had a probability
# of 10%. After one tail, they have 19% and 1%.
#
# ```r
# integrate(after_t, 0, 0.1)$value
# integrate(after_t, 0.9, 1)$value
# ```

# %%
print_(integrate(after_t, 0, 0.1).value)
print_(integrate(after_t, 0.9, 1).value)

# %% [markdown]
# ## The order makes no difference
#
# The final belief is a product of likelihoods, scaled to have area 1, and a product does not depend on
# the order of its factors. Heads, heads, tails leads to the same polynomial.
#
# ```r
# after_hht <- learn(learn(learn(flat, heads), heads), tails)
# theta <- c(0.1, 0.3, 0.5, 0.7, 0.9)
# after_thh(theta)
# after_hht(theta)
# 12 * theta^2 - 12 * theta^3
# ```

# %%
after_hht = learn(learn(learn(flat, heads), heads), tails)
theta = c(0.1, 0.3, 0.5, 0.7, 0.9)
print_(after_thh(theta))
print_(after_hht(theta))
print_(12 * theta**2 - 12 * theta**3)

# %% [markdown]
# So only the totals matter, and we may learn from all the tosses in one step. With $h$ heads and $t$
# tails the likelihood is $\theta^h (1 - \theta)^t$. From a flat start, the evidence is the beta function
# $B(h + 1, t + 1)$, and the posterior is Beta($h + 1$, $t + 1$). For four heads and two tails, the
# evidence is 1/105.
#
# ```r
# six_tosses <- function(theta) theta^4 * (1 - theta)^2
# after_six <- learn(flat, six_tosses)
# c(evidence(flat, six_tosses), beta(5, 3), 1 / 105)
# after_six(theta)
# dbeta(theta, 5, 3)
# ```

# %%
six_tosses = lambda theta: theta**4 * (1 - theta) ** 2
after_six = learn(flat, six_tosses)
print_(c(evidence(flat, six_tosses), beta(5, 3), 1 / 105))
print_(after_six(theta))
print_(dbeta(theta, 5, 3))

# %% [markdown]
# ## Checking with exact fractions
#
# `integrate` works numerically. But all our beliefs are polynomials, and Python can integrate those with
# no rounding at all: the area under $\theta^k$ from 0 to $b$ is $b^{k + 1} / (k + 1)$. We write a
# polynomial as the list of its coefficients, constant first. This block has no twin in base R, which
# has no fractions.

# %%
from fractions import Fraction


def check(result, polynomial, start="0", end="1"):
    a, b = Fraction(start), Fraction(end)
    exact = sum(coefficient * (b**k - a**k) / k
                for k, coefficient in enumerate(polynomial, 1))
    assert abs(result - float(exact)) < 1e-14
    print(f"{result:.12f} is {exact}")


check(evidence(flat, tails), [1, -1])
check(evidence(after_t, heads), [0, 2, -2])
check(evidence(after_th, heads), [0, 0, 6, -6])
check(integrate(after_thh, 0, 1).value, [0, 0, 12, -12])
check(integrate(after_t, 0, 0.1).value, [2, -2], end="0.1")
check(integrate(after_t, 0.9, 1).value, [2, -2], start="0.9")
check(evidence(flat, six_tosses), [0, 0, 0, 0, 1, -2, 1])

# %% [markdown]
# ## Starting with an opinion
#
# Most coins are roughly fair, and a prior can say so. Beta(2, 2) is $6\theta - 6\theta^2$, the belief
# that we reached above after a tail and a head, so choosing it is like having seen those two tosses. A
# beta prior always leads to a beta posterior, here Beta(6, 4): the family is *conjugate* to coin tosses.
#
# Three tosses and six both put the peak at 2/3, but six make it narrower. The opinion draws it back to
# 5/8.
#
# ```r
# opinion <- function(theta) dbeta(theta, 2, 2)
# with_opinion <- learn(opinion, six_tosses)
# with_opinion(theta)
# dbeta(theta, 6, 4)
#
# compare <- function() {
#   curve(after_thh, 0, 1, ylim = c(0, 3), lty = 2,
#         xlab = expression(theta), ylab = "density")
#   curve(after_six, add = TRUE)
#   curve(with_opinion, add = TRUE, col = "red")
#   legend("topleft", c("2 of 3", "4 of 6", "4 of 6, opinion"),
#          lty = c(2, 1, 1), col = c("black", "black", "red"))
# }
# compare()
# ```

# %%
opinion = lambda theta: dbeta(theta, 2, 2)
with_opinion = learn(opinion, six_tosses)
print_(with_opinion(theta))
print_(dbeta(theta, 6, 4))


def compare():
    curve(after_thh, 0, 1, ylim=c(0, 3), lty=2,
          xlab=expression("theta"), ylab="density")
    curve(after_six, add=True)
    curve(with_opinion, add=True, col="red")
    legend("topleft", c("2 of 3", "4 of 6", "4 of 6, opinion"),
           lty=c(2, 1, 1), col=c("black", "black", "red"))


compare()

# %% [markdown]
# ## Saving a figure
#
# Between `svg` and `dev.off`, plots go to a file. This writes `coin.svg` in the working directory.
#
# ```r
# svg("coin.svg", width = 6, height = 4.5)
# compare()
# invisible(dev.off())
# cat("Saved coin.svg in the working directory.\n")
# ```

# %%
svg("coin.svg", width=6, height=4.5)
compare()
dev_off()
cat("Saved coin.svg in the working directory.\n")

# %% [markdown]
# ## Exercises
#
# 1. Multiply the three evidences in the table. Show that the product is the evidence for all three
#    tosses taken in one step. How does it compare with the probability of tails, heads, heads from a coin
#    that is known to be fair, and which account do the data favour?
# 2. A conjuror's coin is surely loaded, but you do not know which way. Write a prior with two humps by
#    averaging the Beta(8, 2) and Beta(2, 8) densities. Draw the belief after each of four heads in a
#    row. How much probability is left below $\theta = 0.5$?
